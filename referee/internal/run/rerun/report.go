package rerun

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A Report says how far a bot repeated a recorded game. It prints as text and encodes as JSON.
type Report struct {
	// Seat and Player say whose input the bot was given.
	Seat   int    `json:"seat"`
	Player string `json:"player"`
	// Same counts the answers that had the recorded effect. Reworded counts those of them whose text differed.
	Same     int `json:"same"`
	Reworded int `json:"reworded"`
	// Changed is what a check fails on: any difference, except an answer where the recorded bot ran out of time.
	Changed bool `json:"changed"`
	// Difference is the first turn that went otherwise, or nil. DifferingTurns counts all that were seen.
	Difference     *Comparison `json:"difference,omitempty"`
	DifferingTurns int         `json:"differing_turns"`
	// Fault is set if the bot failed on a turn where the recorded one had failed too.
	Fault *Fault `json:"fault,omitempty"`
	// Asked is the chosen turn, if there is one and the bot got there. If it failed on the way, Stopped is that turn.
	Asked   *Comparison `json:"asked,omitempty"`
	Stopped *Comparison `json:"stopped,omitempty"`
}

// A Comparison is a bot's answer to one turn, beside the recorded one. In SubSim each may have several lines.
type Comparison struct {
	TurnNumber
	Input    string `json:"input"`
	Recorded string `json:"recorded"`
	Now      string `json:"now"`
	// IsSame is set if both have the same effect.
	IsSame bool `json:"same"`
}

// A Fault is a bot's failure, with its turn in both numberings.
type Fault struct {
	game.Fault
	OwnTurn int `json:"own_turn"`
}

// add takes the next turn's result, and says whether the rerun goes on.
func (r *Report) add(result turnResult, chosen *seatTurn) bool {
	if result.IsSame {
		r.addSame(result)
	} else {
		r.addDifference(result)
	}
	switch {
	case chosen == nil:
		return result.IsSame && result.fault == nil
	case chosen.TurnNumber == result.TurnNumber:
		r.Asked = &result.Comparison
		return false
	case result.fault != nil:
		r.Stopped = &result.Comparison
		return false
	}
	return true
}

func (r *Report) addSame(result turnResult) {
	r.Same += result.answers
	r.Reworded += result.reworded
	if result.fault != nil {
		r.Fault = &Fault{Fault: *result.fault, OwnTurn: result.OwnTurn}
		r.Fault.Seat = r.Seat
		r.Fault.Turn = result.Turn
	}
}

func (r *Report) addDifference(result turnResult) {
	r.DifferingTurns++
	r.Changed = r.Changed || !result.onlyLateInRecord
	if r.Difference == nil {
		r.Difference = &result.Comparison
	}
}

// Err is what the exit status says of a report.
func (r *Report) Err(isCheck bool) error {
	if isCheck && r.Changed {
		return fmt.Errorf("the bot differs from the record on %s", r.Difference.TurnNumber)
	}
	return nil
}

func (r *Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Seat %d, recorded as %s\n", r.Seat, termtext.Line(r.Player))
	fmt.Fprintf(&text, "Answers that match the record: %d", r.Same)
	if r.Reworded > 0 {
		fmt.Fprintf(&text, " (%d in effect only)", r.Reworded)
	}
	text.WriteString("\n")
	text.WriteString(r.outcome())
	return text.String()
}

func (r *Report) outcome() string {
	switch {
	case r.Asked != nil && r.Asked.IsSame:
		return r.earlierDifferences(r.Asked) + r.Asked.under("On %s the bot does as in the record.")
	case r.Asked != nil:
		return r.earlierDifferences(r.Asked) + r.Asked.under("On %s the bot differs from the record.")
	case r.Stopped != nil:
		return r.earlierDifferences(r.Stopped) + r.Stopped.under("The bot fails on %s, before the chosen turn.")
	case r.Difference != nil && !r.Changed:
		return r.Difference.under("The first difference is on %s.") +
			"The recorded bot ran out of time there, so this does not count as a change.\n"
	case r.Difference != nil:
		return r.Difference.under("The first difference is on %s.")
	case r.Fault != nil:
		number := TurnNumber{Turn: r.Fault.Turn, OwnTurn: r.Fault.OwnTurn}
		return fmt.Sprintf("The bot fails on %s, as in the record: it %s\n", number, termtext.Line(r.Fault.Text))
	}
	return "There is no difference.\n"
}

// earlierDifferences tells of the turns before the last one that differed.
func (r *Report) earlierDifferences(last *Comparison) string {
	count := r.DifferingTurns
	if !last.IsSame {
		count--
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("Earlier turns that differ: %d, starting with %s. The bot got the recorded input even so.\n",
		count, r.Difference.TurnNumber)
}

// under lists a comparison below a heading, whose %s stands for the turn.
func (c *Comparison) under(heading string) string {
	return fmt.Sprintf(heading+"\n", c.TurnNumber) + termtext.Block("  input     ", c.Input) + c.answers()
}

func (c *Comparison) answers() string {
	// The line endings keep an empty answer from vanishing.
	return termtext.Block("  recorded  ", c.Recorded+"\n") + termtext.Block("  now       ", c.Now+"\n")
}
