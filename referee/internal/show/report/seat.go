package report

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/show/expand"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// A SeatTranscript is a summary with all that one seat read and answered. It prints as text and encodes as JSON.
type SeatTranscript struct {
	*Summary
	Seat  int             `json:"seat"`
	Turns []expand.Answer `json:"turns"`
}

// TranscribeSeat describes a match as one seat took part in it.
func TranscribeSeat(replay *replays.Replay, seat int) (SeatTranscript, error) {
	answers, err := answersOfSeat(replay, seat)
	if err != nil {
		return SeatTranscript{}, err
	}
	return SeatTranscript{Summary: Summarize(replay), Seat: seat, Turns: answers}, nil
}

// answersOfSeat leaves out the events, which may tell what the seat did not know.
func answersOfSeat(replay *replays.Replay, seat int) ([]expand.Answer, error) {
	if seat < 0 || seat >= len(replay.Players) {
		return nil, fmt.Errorf("there is no seat %d; the match has seats 0 to %d", seat, len(replay.Players)-1)
	}
	if err := replay.Verify(); err != nil {
		return nil, fmt.Errorf("the replay does not verify, so what a seat knew cannot be worked out: %w", err)
	}
	all, err := expand.Answers(replay)
	if err != nil {
		return nil, err
	}
	own := []expand.Answer{}
	for _, answer := range all {
		if answer.Seat == seat {
			answer.Events = nil
			own = append(own, answer)
		}
	}
	return own, nil
}

func (t SeatTranscript) String() string { return t.Render(termtext.NoColour) }

// Render puts each input above its answer.
func (t SeatTranscript) Render(palette termtext.Palette) string {
	turns := textBuilder{palette: palette}
	turns.linef(turnsHeading)
	for _, answer := range t.Turns {
		writeAnswer(&turns, answer)
	}
	return t.heading(palette) + "\n" + turns.String() + "\n" + t.outcome(palette)
}

func writeAnswer(out *textBuilder, answer expand.Answer) {
	out.block(answerIndent+"input: ", answer.Input)
	writeTurn(out, answer.Turn)
}

// A SeatMoment is one turn as one seat knew it. It prints as text and encodes as JSON.
type SeatMoment struct {
	Turn      int               `json:"turn"`
	Seat      int               `json:"seat"`
	Knowledge termtext.Renderer `json:"knowledge"`
	// Turns are the seat's own answers in this turn.
	Turns []expand.Answer `json:"turns"`
}

// SeatMomentAt describes one turn as one seat knew it.
func SeatMomentAt(replay *replays.Replay, turn, seat int) (SeatMoment, error) {
	if err := checkTurn(replay, turn); err != nil {
		return SeatMoment{}, err
	}
	answers, err := answersOfSeat(replay, seat)
	if err != nil {
		return SeatMoment{}, err
	}
	positions, err := games.Of(replay.Game).Positions(replay)
	if err != nil {
		return SeatMoment{}, err
	}

	moment := SeatMoment{Turn: turn, Seat: seat, Turns: []expand.Answer{}}
	turnsToSkip := turn
	for position := range positions {
		if turnsToSkip == 0 {
			moment.Knowledge = position.Knowledge[seat]
			break
		}
		turnsToSkip--
	}
	for _, answer := range answers {
		if answer.Turn.Turn == turn {
			moment.Turns = append(moment.Turns, answer)
		}
	}
	return moment, nil
}

func (m SeatMoment) String() string { return m.Render(termtext.NoColour) }

// Render draws the board, and lists the seat's answers below it.
func (m SeatMoment) Render(palette termtext.Palette) string {
	turns := textBuilder{palette: palette}
	if len(m.Turns) == 0 {
		turns.linef("Seat %d gave no answer on turn %d.", m.Seat, m.Turn)
	} else {
		turns.linef(turnsHeading)
	}
	for _, answer := range m.Turns {
		writeAnswer(&turns, answer)
		turns.block(answerIndent+"stderr: ", answer.Stderr)
	}
	return m.Knowledge.Render(palette) + "\n" + turns.String()
}
