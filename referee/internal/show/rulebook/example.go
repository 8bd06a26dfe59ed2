package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// Reader is the seat whose side of an example is shown.
const Reader = 0

// An Example plays the start of a real game, and notes what the reader's bot reads and prints. So it cannot disagree
// with the rules.
type Example struct {
	state    game.Game
	passages []passage
	// err is the first objection of the game to a line.
	err error
}

// A passage is some lines that go one way.
type passage struct {
	isPrinted bool
	text      string
}

// NewExample starts on a game in which nobody has answered yet.
func NewExample(state game.Game) *Example {
	example := &Example{state: state}
	example.receive(state.Start())
	return example
}

// Answer plays a seat's line. It does nothing if the game is over, as it soon is under some rules.
func (e *Example) Answer(seat int, line string) {
	if !slices.Contains(e.state.Waiting(), seat) {
		return
	}
	if seat == Reader {
		e.note(passage{isPrinted: true, text: line + "\n"})
	}
	step := e.state.Answer(seat, line)
	e.receive(step.Send)
	if len(step.Warnings) > 0 && e.err == nil {
		e.err = fmt.Errorf("play the example's line %q: %s", line, step.Warnings[0].Text)
	}
}

func (e *Example) receive(messages []game.Message) {
	for _, message := range messages {
		if message.Seat == Reader {
			e.note(passage{text: message.Text})
		}
	}
}

func (e *Example) note(next passage) {
	last := len(e.passages) - 1
	if last >= 0 && e.passages[last].isPrinted == next.isPrinted {
		e.passages[last].text += next.text
		return
	}
	e.passages = append(e.passages, next)
}

// Markdown returns the exchange so far. It fails if the game has objected to a line.
func (e *Example) Markdown() (string, error) {
	if e.err != nil {
		return "", e.err
	}
	if len(e.state.Waiting()) == 0 && len(e.state.Result().Faults) > 0 {
		return "", fmt.Errorf("play the example: %s", e.state.Result().Faults[0].Text)
	}
	var markdown strings.Builder
	for _, passage := range e.passages {
		label := "You read:"
		if passage.isPrinted {
			label = "You print:"
		}
		fmt.Fprintf(&markdown, "%s\n\n```\n%s```\n\n", label, shorten(passage.text))
	}
	return markdown.String(), nil
}

// shorten leaves out the middle of a long passage, such as a list of a thousand obstacles.
func shorten(text string) string {
	const keptAtEachEnd = 15
	lines := slices.Collect(strings.Lines(text))
	omitted := len(lines) - 2*keptAtEachEnd
	if omitted < 2 {
		return text
	}
	gap := fmt.Sprintf("(%d more lines)\n", omitted)
	return strings.Join(slices.Replace(lines, keptAtEachEnd, keptAtEachEnd+omitted, gap), "")
}
