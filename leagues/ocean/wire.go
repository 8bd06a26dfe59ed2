package ocean

import (
	"fmt"
	"strconv"

	"github.com/periscope-referee/periscope/maps"
)

// openingInput is what a seat reads before it places its submarine.
func openingInput(sea maps.Map, seat int) string {
	return fmt.Sprintf("%d %d %d\n%v", maps.Size, maps.Size, seat, sea)
}

// turnInput is the three lines that the seat to move reads. The outcomes are those of the opponent's last turn.
func (e *Engine) turnInput(s *State, opponent []Outcome) string {
	sub := &s.Subs[s.Seat()]
	text := appendNumbers(strconv.AppendInt(make([]byte, 0, 128), int64(sub.At.X()), 10),
		sub.At.Y(), sub.Life, s.Subs[1-s.Seat()].Life)
	for _, device := range Devices() {
		text = appendNumbers(text, e.Missing(sub, device))
	}
	text = append(append(append(text, '\n'), sub.Echo.String()...), '\n')
	return string(append(appendRevealed(text, opponent), '\n'))
}

// appendRevealed writes what the other seat learns of a turn.
func appendRevealed(text []byte, outcomes []Outcome) []byte {
	start := len(text)
	for i := range outcomes {
		o := &outcomes[i]
		if o.Verdict != Runs {
			continue
		}
		if len(text) > start {
			text = append(text, '|')
		}
		text = append(text, o.Order.Verb.String()...)
		switch o.Order.Verb {
		case Move:
			text = append(append(text, ' '), o.Order.Direction.String()...)
		case Surface:
			text = appendNumbers(text, o.Cell.Sector())
		case Torpedo, Trigger:
			text = appendNumbers(text, o.Order.X, o.Order.Y)
		case Sonar:
			text = appendNumbers(text, o.Order.N)
		}
	}
	if len(text) == start {
		return append(text, "NA"...)
	}
	return text
}

// appendNumbers writes each number after a space.
func appendNumbers(text []byte, numbers ...int) []byte {
	for _, n := range numbers {
		text = strconv.AppendInt(append(text, ' '), int64(n), 10)
	}
	return text
}
