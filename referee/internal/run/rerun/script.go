package rerun

import (
	"strings"

	"github.com/periscope-referee/periscope/replays"
)

// A Script is what one seat of a replay received, turn by turn.
type Script struct {
	replay *replays.Replay
	seat   int
	// inputs has an input for each entry of the replay's Turns.
	inputs []string
	turns  []seatTurn
	// chosen is the turn that the user asked about, or nil.
	chosen *seatTurn
}

// Script finds the request's seat and turn in a replay.
func (r Request) Script(replay *replays.Replay) (*Script, error) {
	seat, err := r.Seat.find(replay, r.Bot)
	if err != nil {
		return nil, err
	}
	inputs, err := replay.Inputs()
	if err != nil {
		return nil, err
	}
	script := &Script{replay: replay, seat: seat, inputs: inputs, turns: turnsOf(replay, seat)}
	if r.Turn == nil {
		return script, nil
	}
	index, err := r.Turn.find(script.turns, seat)
	if err != nil {
		return nil, err
	}
	script.chosen = &script.turns[index]
	return script, nil
}

// Input returns what the seat received, up to and including any chosen turn.
func (s *Script) Input() string {
	if s.chosen == nil {
		return s.inputBefore(len(s.inputs))
	}
	return s.inputBefore(s.chosen.end)
}

// inputBefore returns what the seat received for the replay's Turns[:end].
func (s *Script) inputBefore(end int) string {
	var text strings.Builder
	for i, input := range s.inputs[:end] {
		if s.replay.Turns[i].Seat == s.seat {
			text.WriteString(input)
		}
	}
	return text.String()
}

func (s *Script) inputOf(turn seatTurn) string {
	var text strings.Builder
	for _, entry := range turn.entries {
		text.WriteString(s.inputs[entry])
	}
	return text.String()
}
