package frozen

import (
	"bytes"
	"context"
	"fmt"
	"index/suffixarray"
	"io/fs"
	"maps"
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
	if source, err := toolchain.Open(ctx, path, g.IsSandboxed, g.env...); err == nil {
		return g.takeProject(source)
	}
	return g.takeRuntimeSettings(path)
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

// takeMentioned takes the files near the bot whose names stand in what has been taken, such as a file of weights.
// A command's script may start other code in this way. A project's own code has been found already, so a source file
// that it mentions is only being talked about.
func (g *gatherer) takeMentioned(ctx context.Context, mayBeCode bool) error {
	candidates := project.FilesIn(g.current)
	for _, place := range g.places {
		candidates = append(candidates, project.FilesAround(place)...)
	}
	searched := map[string]bool{}
	for len(searched) < len(g.files) {
		text := g.indexOfNewFiles(searched)
		for _, path := range candidates {
			_, isTaken := g.files[path]
			if isTaken || !mentions(text, filepath.Base(path)) || !isFile(path) || g.isOwnFile(path) {
				continue
			}
			if err := g.takeIfData(ctx, path, mayBeCode); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *gatherer) takeIfData(ctx context.Context, path string, mayBeCode bool) error {
	isCode := toolchain.IsSource(path) || (filepath.Ext(path) == "" && fingerprint.LooksLikeCode(path))
	switch {
	case !isCode:
		return g.takeFile(path)
	case mayBeCode:
		return g.takeNamed(ctx, path)
	}
	return nil
}

// indexOfNewFiles makes the files searchable that have not been searched yet, and marks them as searched.
func (g *gatherer) indexOfNewFiles(searched map[string]bool) *suffixarray.Index {
	var contents [][]byte
	for _, path := range slices.Sorted(maps.Keys(g.files)) {
		if !searched[path] {
			contents = append(contents, g.files[path].Content)
		}
		searched[path] = true
	}
	return suffixarray.New(bytes.Join(contents, []byte{0}))
}

// mentions takes a name with no extension for a file's only if it ends a path or stands in quotes, since it may be any
// word.
func mentions(text *suffixarray.Index, name string) bool {
	spellings := []string{name}
	if filepath.Ext(name) == "" {
		spellings = []string{"/" + name, `"` + name + `"`, "'" + name + "'"}
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		return len(text.Lookup([]byte(spelling), 1)) > 0
	})
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
