// Package replaydir lists, verifies and imports the replays of a folder.
package replaydir

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
	"github.com/periscope-referee/periscope/replays"
)

const (
	// maxNames limits the files in a folder, whether they are replays or not.
	maxNames = 1_000_000
	// seriesPlan is the file that marks a series folder.
	seriesPlan = "series.json"
)

// An Entry is a replay that has not been read yet.
type Entry = rerun.Entry

// IsFolder is false for a path that cannot be looked at, since reading it as a file will say why.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// List yields the games of a series, or the replays of another folder in the order of their names. An error ends the
// list, and a folder with no replays is one.
func List(dir string) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		if isSeries(dir) {
			listSeries(dir, yield)
			return
		}
		paths, err := replayFiles(dir)
		if err != nil {
			yield(Entry{}, err)
			return
		}
		for _, path := range paths {
			if !yield(File(path), nil) {
				return
			}
		}
	}
}

// File returns the entry of one replay file.
func File(path string) Entry {
	load := func() (*replays.Replay, error) {
		replay, err := imported.ReadFile(path)
		if err != nil {
			return nil, errors.Unwrap(err) // The wrapper only adds the path.
		}
		return replay, nil
	}
	return Entry{Label: path, Load: load}
}

// listSeries yields the games in the order in which they ended.
func listSeries(dir string, yield func(Entry, error) bool) {
	listed := 0
	for game, err := range series.Games(os.DirFS(dir)) {
		if err != nil {
			yield(Entry{}, err)
			return
		}
		// The first release stored only the result of a game whose replay it did not keep.
		if !game.HasReplay() {
			continue
		}
		listed++
		if !yield(Entry{Label: fmt.Sprintf("%s game %d", dir, game.Number), Load: game.Replay}, nil) {
			return
		}
	}
	if listed == 0 {
		yield(Entry{}, errors.New("the series has no game that can be opened"))
	}
}

func replayFiles(dir string) ([]string, error) {
	paths, err := filesIn(dir)
	if store.IsArena(dir) {
		return nil, errors.New("the folder is an arena; `referee arena games --out DIR` writes the replays of its games")
	}
	if err == nil && len(paths) == 0 {
		return nil, errors.New("the folder has no replay: no file's name ends in .json or .json.gz")
	}
	return paths, err
}

// isSeries is not misled by a replay that has the name of a series' plan.
func isSeries(dir string) bool {
	plan := filepath.Join(dir, seriesPlan)
	info, err := os.Stat(plan)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	_, err = replays.ReadFile(plan)
	return err != nil
}

func filesIn(dir string) ([]string, error) {
	names, err := readNames(dir, maxNames)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, name := range names {
		path := filepath.Join(dir, name)
		if isReplayName(name) && !isSpecial(path) {
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func readNames(dir string, limit int) ([]string, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(limit + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if len(names) > limit {
		return nil, fmt.Errorf("the folder has more than the limit of %d files", limit)
	}
	slices.Sort(names)
	return names, nil
}

// isReplayName leaves out hidden files, such as the draft of a replay that is being written.
func isReplayName(name string) bool {
	name = strings.ToLower(name)
	return !strings.HasPrefix(name, ".") && (strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".json.gz"))
}

// isSpecial is true of a folder, and of such things as a named pipe, which would block for ever on being opened.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
