package replaydir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// An Importer makes replays from the games of CodinGame in a folder.
type Importer struct {
	// League is nil if each game's is to be worked out.
	League *leagues.League
	// Out is the folder for the replays.
	Out string
	// Overwrite lets a game be imported again.
	Overwrite bool
}

// An Import says what became of one file.
type Import struct {
	File string `json:"file"`
	// Replay is the file that was written. A game that disagrees with its log has both that and an Error.
	Replay      string   `json:"replay,omitempty"`
	League      string   `json:"league,omitempty"`
	AlsoFitting []string `json:"also_fitting,omitempty"`
	// Skipped says why there was nothing to do.
	Skipped string `json:"skipped,omitempty"`
	Error   string `json:"error,omitempty"`
}

// Imports print as text and encode as JSON.
type Imports []Import

// ImportAll goes on past a file that cannot be imported.
func (im Importer) ImportAll(dir string) (Imports, error) {
	paths, err := replayFiles(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	var all Imports
	for _, path := range paths {
		done := Import{File: path}
		if err := im.importOne(&done); err != nil {
			done.Error = err.Error()
		}
		all = append(all, done)
	}
	return all, nil
}

func (im Importer) importOne(done *Import) error {
	if _, err := replays.ReadFile(done.File); err == nil {
		done.Skipped = "it is a replay already"
		return nil
	}
	target := filepath.Join(im.Out, "imported-"+filepath.Base(done.File))
	if _, err := os.Lstat(target); err == nil && !im.Overwrite {
		done.Skipped = target + " exists"
		return nil
	}
	game, err := imported.ImportFile(done.File, im.League)
	if err != nil {
		return errors.Unwrap(err) // The wrapper only adds the path.
	}
	if err := game.Replay.Overwrite(target); err != nil {
		return fmt.Errorf("write the replay: %w", err)
	}
	done.Replay = target
	done.League = game.Replay.League.Name
	done.AlsoFitting = game.AlsoFitting
	return game.Disagreement
}

// Err is nil if no file has failed.
func (all Imports) Err() error {
	return countFailures(all, "files", func(done Import) bool { return done.Error != "" })
}

func (all Imports) String() string { return all.Render(termtext.NoColour) }

// Render gives each file a line.
func (all Imports) Render(palette termtext.Palette) string {
	var text strings.Builder
	for _, done := range all {
		var parts []string
		if done.Replay != "" {
			parts = append(parts, termtext.Line("wrote "+done.Replay+", in league "+done.League))
		}
		if len(done.AlsoFitting) > 0 {
			parts = append(parts, "it fits "+strings.Join(done.AlsoFitting, " and ")+" too")
		}
		if done.Skipped != "" {
			parts = append(parts, termtext.Line("skipped, since "+done.Skipped))
		}
		if done.Error != "" {
			parts = append(parts, palette.Paint(done.Error, termtext.Bad))
		}
		text.WriteString(termtext.Line(done.File) + ": " + strings.Join(parts, "; ") + "\n")
	}
	return text.String()
}
