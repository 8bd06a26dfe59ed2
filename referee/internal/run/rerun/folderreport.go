package rerun

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// What can become of one replay in a folder.
const (
	statusUnchanged = "unchanged"
	statusChanged   = "changed"
	// statusSkipped means that the player took no part in the match.
	statusSkipped = "skipped"
	// statusFailed means that the replay could not be read, or that the seat is not clear.
	statusFailed = "failed"
)

// A FolderReport sums up the reruns of a folder. It prints as text and encodes as JSON.
type FolderReport struct {
	// These count the replays by their status.
	Unchanged int            `json:"unchanged"`
	Changed   int            `json:"changed"`
	Skipped   int            `json:"skipped"`
	Failed    int            `json:"failed"`
	Replays   []ReplayReport `json:"replays"`
}

// A ReplayReport is what became of one replay.
type ReplayReport struct {
	File   string `json:"file"`
	Status string `json:"status"`
	// Reason says why there is no Report.
	Reason string  `json:"reason,omitempty"`
	Report *Report `json:"report,omitempty"`
}

func (f *FolderReport) add(replay ReplayReport) {
	f.Replays = append(f.Replays, replay)
	switch replay.Status {
	case statusUnchanged:
		f.Unchanged++
	case statusChanged:
		f.Changed++
	case statusSkipped:
		f.Skipped++
	case statusFailed:
		f.Failed++
	}
}

// Err is what the exit status says of a report. A replay that could not be rerun is a failure even with no check.
func (f *FolderReport) Err(isCheck bool) error {
	if f.Failed > 0 {
		return fmt.Errorf("%d of %d replays could not be rerun", f.Failed, len(f.Replays))
	}
	if isCheck && f.Changed > 0 {
		return fmt.Errorf("the bot differs from the record in %d of %d replays", f.Changed, f.Changed+f.Unchanged)
	}
	return nil
}

func (f *FolderReport) String() string { return f.Render(termtext.NoColour) }

// Render lists only the replays that need a look, and then sums up.
func (f *FolderReport) Render(palette termtext.Palette) string {
	var text strings.Builder
	answers := 0
	for _, replay := range f.Replays {
		text.WriteString(replay.render(palette))
		if replay.Report != nil {
			answers += replay.Report.Same
		}
	}
	fmt.Fprintf(&text, "Answers that match the record: %d\n", answers)
	fmt.Fprintf(&text, "Replays: %d unchanged, %d changed", f.Unchanged, f.Changed)
	if f.Skipped > 0 {
		fmt.Fprintf(&text, ", %d without this player", f.Skipped)
	}
	if f.Failed > 0 {
		fmt.Fprintf(&text, ", %d that could not be rerun", f.Failed)
	}
	text.WriteString("\n")
	return text.String()
}

func (r ReplayReport) render(palette termtext.Palette) string {
	label := termtext.Line(r.File) + ": "
	switch r.Status {
	case statusFailed:
		return label + palette.Paint(r.Reason, termtext.Bad) + "\n"
	case statusChanged:
		verdict := fmt.Sprintf("seat %d differs on %s", r.Report.Seat, r.Report.Difference.TurnNumber)
		return label + palette.Paint(verdict, termtext.Warning) + "\n" + r.Report.Difference.answers()
	}
	return ""
}
