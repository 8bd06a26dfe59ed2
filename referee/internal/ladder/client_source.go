package ladder

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// bundleStem names a bundle, in which a Java bot's main class is Player.
const bundleStem = "Player"

// A sourceFile is the one file that a ladder takes.
type sourceFile struct {
	name string
	text string
}

// readSubmission takes a source file or a project's folder, and bundles a bot that has several files.
func readSubmission(ctx context.Context, given string) (sourceFile, error) {
	file, err := readProject(ctx, given)
	if info, statErr := os.Stat(given); err == nil || statErr != nil || info.IsDir() {
		return file, err
	}
	// The ladder may know a language that this machine does not, and its own build says best what is wrong with a file.
	text, readErr := textfile.ReadSource(given)
	if readErr == nil && !errors.Is(err, toolchain.ErrNoSource) {
		notice.Sayf(ctx, "%s is sent alone, with no other file of its project: %v", given, err)
	}
	return sourceFile{name: filepath.Base(given), text: text}, readErr
}

func readProject(ctx context.Context, given string) (sourceFile, error) {
	project, err := players.OpenSource(ctx, given)
	if err != nil {
		return sourceFile{}, err
	}
	snapshot := project.Snapshot
	entry := snapshot.Entry()
	if len(snapshot.Files) == 1 {
		// As it is, the file keeps its line numbers in the ladder's errors.
		text, err := textfile.ReadSource(snapshot.Original(entry))
		return sourceFile{name: path.Base(entry), text: text}, err
	}
	text, err := project.Bundle(ctx)
	// A ladder takes ten times as much as CodinGame does.
	if _, isOnlyLong := errors.AsType[*toolchain.BundleSizeError](err); err != nil && !isOnlyLong {
		return sourceFile{}, err
	}
	notice.Sayf(ctx, "the %d files of %s are sent as one bundle", len(snapshot.Files), given)
	return sourceFile{name: bundleStem + project.Language.Extensions[0], text: text}, nil
}
