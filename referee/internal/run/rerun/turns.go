package rerun

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// A TurnNumber names a turn in both ways that people count.
type TurnNumber struct {
	// Turn is the replay's number.
	Turn int `json:"turn"`
	// OwnTurn counts only the turns on which the seat is asked, from 1. Placing and joining are 0 here too.
	OwnTurn int `json:"own_turn"`
}

func (n TurnNumber) String() string {
	return fmt.Sprintf("turn %d (the bot's turn %d)", n.Turn, n.OwnTurn)
}

// A seatTurn is a turn on which one seat was asked.
type seatTurn struct {
	TurnNumber
	// The replay's Turns[start:end] are the entries of all seats on this turn.
	start int
	end   int
	// entries are the indexes of the seat's own. Only SubSim has more than one.
	entries []int
}

// turnsOf lists the turns on which a seat was asked.
func turnsOf(replay *replays.Replay, seat int) []seatTurn {
	var turns []seatTurn
	ownTurn := 0
	for start := 0; start < len(replay.Turns); {
		turn := turnAt(replay, start, seat)
		start = turn.end
		if len(turn.entries) == 0 {
			continue
		}
		if turn.Turn > 0 {
			ownTurn++
		}
		turn.OwnTurn = ownTurn
		turns = append(turns, turn)
	}
	return turns
}

// turnAt gathers the turn that starts at an entry, without its own number.
func turnAt(replay *replays.Replay, start, seat int) seatTurn {
	turn := seatTurn{TurnNumber: TurnNumber{Turn: replay.Turns[start].Turn}, start: start, end: start}
	for _, entry := range replay.Turns[start:] {
		if entry.Turn != turn.Turn {
			break
		}
		// An operator's abort is filed under a seat, but asked nothing of it.
		if entry.Seat == seat && entry.Forfeit != game.Aborted {
			turn.entries = append(turn.entries, turn.end)
		}
		turn.end++
	}
	return turn
}

// A TurnChoice is a turn as the user gave it.
type TurnChoice struct {
	Number int
	// IsOwn is set if the number is the bot's own, and not the replay's.
	IsOwn bool
}

// find returns the index of the chosen turn among a seat's turns.
func (c TurnChoice) find(turns []seatTurn, seat int) (int, error) {
	if len(turns) == 0 {
		return 0, choiceErrorf("seat %d had no turn in this match", seat)
	}
	index, found := slices.BinarySearchFunc(turns, c.Number, func(turn seatTurn, number int) int {
		if c.IsOwn {
			return cmp.Compare(turn.OwnTurn, number)
		}
		return cmp.Compare(turn.Turn, number)
	})
	if found {
		return index, nil
	}

	problem := fmt.Sprintf("seat %d was not asked on turn %d", seat, c.Number)
	if c.IsOwn {
		problem = fmt.Sprintf("seat %d had no turn %d of its own", seat, c.Number)
	}
	switch index {
	case 0:
		return 0, choiceErrorf("%s; its first is %s", problem, turns[0].TurnNumber)
	case len(turns):
		return 0, choiceErrorf("%s; its last is %s", problem, turns[index-1].TurnNumber)
	}
	return 0, choiceErrorf("%s; the nearest are %s and %s", problem, turns[index-1].TurnNumber, turns[index].TurnNumber)
}
