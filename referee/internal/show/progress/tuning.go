package progress

import (
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
)

// OfTuning says which part of the run is going, and how long the rest will take.
func OfTuning(now tune.Progress) State {
	describe := func() string {
		part := "tuning"
		if now.IsChecking {
			part = "checking"
		}
		return fmt.Sprintf("%s, about %s left", part, roughly(now.Left))
	}
	return State{Games: now.Games, Total: now.Total, Describe: describe}
}

// roughly uses the largest unit of which there are at least two.
func roughly(duration time.Duration) string {
	switch {
	case duration >= 2*time.Hour:
		return fmt.Sprintf("%.1f h", duration.Hours())
	case duration >= 2*time.Minute:
		return fmt.Sprintf("%.0f min", duration.Minutes())
	}
	return fmt.Sprintf("%.0f s", duration.Seconds())
}
