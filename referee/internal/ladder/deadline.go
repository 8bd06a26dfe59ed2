package ladder

import (
	"fmt"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
)

// ParseDeadline reads a time that is in the given zone unless it has an offset. It returns the zero time for "never".
func ParseDeadline(text string, zone *time.Location) (time.Time, error) {
	if text == "never" {
		return time.Time{}, nil
	}
	joined := strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if deadline, err := time.ParseInLocation(layout, joined, zone); err == nil {
			return deadline, nil
		}
	}
	return time.Time{}, fmt.Errorf(`expected a time such as "2030-01-31 18:00", or never, found %q`, game.Excerpt(text))
}
