package viewer

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/replays"
)

// A Site is the pages of one match, one folder of replays, one series, one arena or one tuning run.
type Site struct {
	handler http.Handler
	// roots are the folders that the site holds open.
	roots []*os.Root
	// arena is nil for any other site.
	arena *arena.Arena
}

// ForReplay returns the site of a match that is in memory. It holds nothing open, and need not be closed.
func ForReplay(replay *replays.Replay) *Site {
	load := func() (imported.Game, error) { return imported.Game{Replay: replay}, nil }
	return &Site{handler: matchHandler(load)}
}

// Open returns the site of a replay file, a folder of replays, or the folder of a run. The caller must close it.
func Open(ctx context.Context, path string) (*Site, error) {
	if !isFolder(path) {
		return openFile(path)
	}
	if store.IsArena(path) {
		return OpenArena(ctx, path)
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	if series.IsFolder(root.FS()) {
		return openWithReplays(root, series.ReplayDir, seriesHandler)
	}
	if tune.IsFolder(root.FS()) {
		return openWithReplays(root, tune.ReplayDir, tuningHandler)
	}
	return &Site{handler: folderHandler(root, ""), roots: []*os.Root{root}}, nil
}

// OpenArena returns the site of an arena's folder. The caller must close it.
func OpenArena(ctx context.Context, dir string) (*Site, error) {
	opened, err := arena.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return &Site{handler: arenaHandler(opened), arena: opened}, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func openFile(path string) (*Site, error) {
	// Drawing the page once reports a bad replay now, before any browser opens.
	if _, err := pageOfFile(path); err != nil {
		return nil, err
	}
	load := func() (imported.Game, error) { return imported.Open(path) }
	return &Site{handler: matchHandler(load)}, nil
}

// openWithReplays is for a run that keeps replays in a subfolder. It hands root over to the site, or closes it if there
// is an error.
func openWithReplays(root *os.Root, replayDir string, serve func(root, replays *os.Root) http.Handler) (*Site, error) {
	// Some ways of copying a run drop its folder of replays if that is empty. So it is made again here.
	// The error is ignored: usually the folder exists, and otherwise OpenRoot reports the problem.
	_ = root.Mkdir(replayDir, 0o777)
	replayRoot, err := root.OpenRoot(replayDir)
	if err != nil {
		_ = root.Close()
		return nil, fmt.Errorf("open the run's replays: %w", err)
	}
	return &Site{handler: serve(root, replayRoot), roots: []*os.Root{root, replayRoot}}, nil
}

// Close releases the site's folders.
func (s *Site) Close() {
	for _, root := range s.roots {
		_ = root.Close() // No file was written, so nothing can be lost.
	}
	if s.arena != nil {
		s.arena.Close()
	}
}
