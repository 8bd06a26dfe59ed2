package replaydir

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A Verification says whether one replay is what the rules make of its answers.
type Verification struct {
	File  string `json:"file"`
	Valid bool   `json:"valid"`
	Error string `json:"error,omitempty"`
}

// Verifications print as text and encode as JSON.
type Verifications []Verification

// Verify checks files, and the replays of folders. A folder that cannot be listed counts as one failure.
func Verify(paths []string) Verifications {
	var all Verifications
	for _, path := range paths {
		if !IsFolder(path) {
			all = append(all, verify(File(path)))
			continue
		}
		for entry, err := range List(path) {
			if err != nil {
				all = append(all, Verification{File: path, Error: err.Error()})
				break
			}
			all = append(all, verify(entry))
		}
	}
	return all
}

func verify(entry Entry) Verification {
	replay, err := entry.Load()
	if err == nil {
		err = replay.Verify()
	}
	if err != nil {
		return Verification{File: entry.Label, Error: err.Error()}
	}
	return Verification{File: entry.Label, Valid: true}
}

// Err is nil if every replay is valid.
func (all Verifications) Err() error {
	return countFailures(all, "replays", func(check Verification) bool { return !check.Valid })
}

// countFailures returns an error that says how many have failed, or nil if none has.
func countFailures[T any](all []T, noun string, hasFailed func(T) bool) error {
	failed := 0
	for _, each := range all {
		if hasFailed(each) {
			failed++
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d %s failed", failed, len(all), noun)
	}
	return nil
}

func (all Verifications) String() string { return all.Render(termtext.NoColour) }

// Render gives each replay a line.
func (all Verifications) Render(palette termtext.Palette) string {
	var text strings.Builder
	for _, check := range all {
		verdict := palette.Paint(check.Error, termtext.Bad)
		if check.Valid {
			verdict = palette.Paint("ok", termtext.Good)
		}
		text.WriteString(termtext.Line(check.File) + ": " + verdict + "\n")
	}
	return text.String()
}
