package frozen

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// The limits on one frozen bot.
const (
	maxFiles = 5000
	maxMiB   = 256
)

var (
	errTooMany  = fmt.Errorf("a frozen bot has at most %d files", maxFiles)
	errTooLarge = fmt.Errorf("a frozen bot has at most %d MiB", maxMiB)
)

// A gatherer finds the files of one bot. All its paths are absolute.
type gatherer struct {
	Options
	// current is the folder from which the user starts the bot.
	current string
	env     []string
	files   map[string]File
	bytes   int64
	// places are the folders that the bot's code lies in.
	places []string
}

func (g *gatherer) takeFile(path string) error {
	if _, isTaken := g.files[path]; isTaken {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	g.bytes += info.Size()
	switch {
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", path)
	case len(g.files) == maxFiles:
		return fmt.Errorf("%w, and %s is one more", errTooMany, path)
	case g.bytes > maxMiB<<20:
		return fmt.Errorf("%w, and %s takes it beyond that", errTooLarge, path)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	g.files[path] = File{Content: content, IsExecutable: info.Mode()&0o111 != 0}
	return nil
}

// takeProject takes a source file or a project's folder, with all that it imports.
func (g *gatherer) takeProject(source *toolchain.Project) error {
	paths := slices.Clone(source.Manifests)
	for _, name := range source.Snapshot.Paths() {
		paths = append(paths, source.Snapshot.Original(name))
	}
	for _, path := range paths {
		if err := g.takeFile(path); err != nil {
			return err
		}
	}
	g.addPlace(filepath.Dir(source.Snapshot.Original(source.Snapshot.Entry())))
	return nil
}

// takeNamed takes a file or a folder that a command names. A script comes with its imports, if those can be found.
func (g *gatherer) takeNamed(ctx context.Context, path string) error {
	if isFolder(path) {
		return g.takeFolder(path)
	}
	if err := g.takeFile(path); err != nil {
		return err
	}
	g.addPlace(filepath.Dir(path))
	if err := g.takeImports(ctx, path); err != nil {
		return err
	}
	return g.takeRuntimeSettings(path)
}

// takeImports does nothing for a file that is no source, or that cannot be understood.
func (g *gatherer) takeImports(ctx context.Context, path string) error {
	source, err := toolchain.Open(ctx, path, g.IsSandboxed, g.env...)
	if err != nil {
		return nil
	}
	return g.takeProject(source)
}

// takeRuntimeSettings takes the files without which .NET does not start a program. No code mentions them.
func (g *gatherer) takeRuntimeSettings(program string) error {
	stem := strings.TrimSuffix(program, filepath.Ext(program))
	if !isFile(stem + ".runtimeconfig.json") {
		return nil
	}
	for _, ending := range []string{".runtimeconfig.json", ".deps.json", ".dll"} {
		if !isFile(stem + ending) {
			continue
		}
		if err := g.takeFile(stem + ending); err != nil {
			return err
		}
	}
	return nil
}

// takeFolder takes all but hidden files. Of the current folder, as in a class path of ".", it takes only the code,
// since replays and other things lie there too.
func (g *gatherer) takeFolder(dir string) error {
	wantsOnlyCode := project.IsWithin(g.current, dir)
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("list %s: %w", dir, err)
		}
		path := filepath.Join(dir, name)
		isLeftOut := name != "." && strings.HasPrefix(entry.Name(), ".")
		if isLeftOut && entry.IsDir() {
			return fs.SkipDir
		}
		isCode := filepath.Ext(name) == ".class" || fingerprint.LooksLikeCode(path)
		if isLeftOut || !isFile(path) || g.isOwnFile(path) || (wantsOnlyCode && !isCode) {
			return nil
		}
		return g.takeFile(path)
	})
}

func (g *gatherer) isOwnFile(path string) bool {
	return g.Database != "" && strings.HasPrefix(path, g.Database)
}

func (g *gatherer) addPlace(dir string) {
	if !slices.Contains(g.places, dir) {
		g.places = append(g.places, dir)
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
