package report

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// A list of turns has these columns. What belongs to an answer stands below it, after answerIndent.
const (
	turnsHeading = "Turn  Seat        ms  Answer"
	answerIndent = "                      "
	turnFormat   = "%4d  %4d  %8.2f  %s"
)

// A Transcript is a summary with every turn. It prints as text and encodes as JSON.
type Transcript struct {
	*Summary
	Turns []replays.Turn `json:"turns"`
}

// Transcribe describes a match turn by turn.
func Transcribe(replay *replays.Replay) Transcript {
	return Transcript{Summary: Summarize(replay), Turns: replay.Turns}
}

func (t Transcript) String() string { return t.Render(termtext.NoColour) }

// Render puts the turns between the summary's heading and its verdict.
func (t Transcript) Render(palette termtext.Palette) string {
	turns := textBuilder{palette: palette}
	turns.linef(turnsHeading)
	for _, turn := range t.Turns {
		writeTurn(&turns, turn)
	}
	return t.heading(palette) + "\n" + turns.String() + "\n" + t.outcome(palette)
}

// A Moment is one turn with the board after it. It prints as text and encodes as JSON.
type Moment struct {
	Turn  int               `json:"turn"`
	Board termtext.Renderer `json:"board"`
	// Turns are the replay's entries for this turn. There are several if more than one line was played in it.
	Turns []replays.Turn `json:"turns"`
}

// MomentAt describes one turn.
func MomentAt(replay *replays.Replay, turn int) (Moment, error) {
	if err := checkTurn(replay, turn); err != nil {
		return Moment{}, err
	}
	moment := Moment{Turn: turn, Board: games.Of(replay.Game).Board(replay, turn)}
	for _, entry := range replay.Turns {
		if entry.Turn == turn {
			moment.Turns = append(moment.Turns, entry)
		}
	}
	return moment, nil
}

func checkTurn(replay *replays.Replay, turn int) error {
	if turn < 0 || turn > replay.Result.Turn {
		return fmt.Errorf("there is no turn %d; the match ended on turn %d", turn, replay.Result.Turn)
	}
	return nil
}

func (m Moment) String() string { return m.Render(termtext.NoColour) }

// Render draws the board, and lists the turn's answers below it.
func (m Moment) Render(palette termtext.Palette) string {
	turns := textBuilder{palette: palette}
	turns.linef(turnsHeading)
	for _, turn := range m.Turns {
		writeTurn(&turns, turn)
		turns.block(answerIndent+"stderr: ", turn.Stderr)
	}
	return m.Board.Render(palette) + "\n" + turns.String()
}

// writeTurn adds an answer and its warnings to a list of turns.
func writeTurn(out *textBuilder, turn replays.Turn) {
	answer := turn.Line
	style := termtext.Plain
	if turn.Forfeit != "" {
		answer = "(" + string(turn.Forfeit) + ")"
		style = termtext.Bad
	}
	out.line(fmt.Sprintf(turnFormat, turn.Turn, turn.Seat, turn.MS, answer), style)
	for _, warning := range turn.Warnings {
		out.line(answerIndent+"warning: "+warning.Text, termtext.Warning)
	}
}
