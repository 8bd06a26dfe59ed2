package record

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/replays"
)

// This much of one bot's stderr is kept from one game, so that one bot cannot use up the room for everyone's logs.
const (
	maxStderrKiB   = 256
	maxStderrBytes = maxStderrKiB << 10
)

// A stderrLog is what the bots of one game wrote to stderr.
type stderrLog struct {
	// ByTurn is keyed by the index in the replay's turns, and ByFault by the index in its result's faults.
	ByTurn  map[int]string `json:"by_turn,omitempty"`
	ByFault map[int]string `json:"by_fault,omitempty"`
}

// stderrLogOf keeps the end of each seat's stderr, where the trouble usually is.
func stderrLogOf(replay *replays.Replay, keptBytes int) stderrLog {
	log := stderrLog{ByTurn: map[int]string{}, ByFault: map[int]string{}}
	bytesBySeat := make([]int, len(replay.Players))
	for i, turn := range slices.Backward(replay.Turns) {
		alreadyCut := bytesBySeat[turn.Seat] > keptBytes
		if turn.Stderr == "" || alreadyCut {
			continue
		}
		bytesBySeat[turn.Seat] += len(turn.Stderr)
		if bytesBySeat[turn.Seat] > keptBytes {
			log.ByTurn[i] = cutNotice()
		} else {
			log.ByTurn[i] = turn.Stderr
		}
	}
	for i, fault := range replay.Result.Faults {
		if fault.Stderr != "" {
			log.ByFault[i] = fault.Stderr
		}
	}
	return log
}

func cutNotice() string {
	return fmt.Sprintf("[periscope: stderr up to here cut; a stored match keeps its last %d KiB]\n", maxStderrKiB)
}

func (l stderrLog) isEmpty() bool {
	return len(l.ByTurn) == 0 && len(l.ByFault) == 0
}

// addTo puts the stderr of the seats that may be shown back into a replay.
func (l stderrLog) addTo(replay *replays.Replay, show func(seat int) bool) {
	for i := range replay.Turns {
		turn := &replay.Turns[i]
		if show(turn.Seat) {
			turn.Stderr = l.ByTurn[i]
		}
	}
	for i := range replay.Result.Faults {
		fault := &replay.Result.Faults[i]
		if show(fault.Seat) {
			fault.Stderr = l.ByFault[i]
		}
	}
}
