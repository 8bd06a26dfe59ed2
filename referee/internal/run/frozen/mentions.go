package frozen

import (
	"bytes"
	"context"
	"index/suffixarray"
	"maps"
	"path/filepath"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// takeMentioned takes the files near the bot whose names stand in what has been taken, such as a file of weights.
// A script may start other code in this way. A project's own code has been found already, so a source file that it
// mentions is only being talked about.
func (g *gatherer) takeMentioned(ctx context.Context, mayBeCode bool) error {
	searched := map[string]bool{}
	for len(searched) < len(g.files) {
		var texts, programs [][]byte
		for _, path := range slices.Sorted(maps.Keys(g.files)) {
			content := g.files[path].Content
			switch {
			case searched[path]:
			case isText(content):
				texts = append(texts, content)
			default:
				programs = append(programs, content)
			}
			searched[path] = true
		}
		if err := g.takeMentionedIn(ctx, bytes.Join(texts, []byte("\n")), mayBeCode); err != nil {
			return err
		}
		// A program is full of the names of its own source files.
		if err := g.takeMentionedIn(ctx, bytes.Join(programs, nil), false); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) takeMentionedIn(ctx context.Context, text []byte, mayBeCode bool) error {
	if len(text) == 0 {
		return nil
	}
	index := suffixarray.New(text)
	for _, path := range g.candidates(text) {
		_, isTaken := g.files[path]
		if isTaken || !mentions(index, filepath.Base(path)) || !isFile(path) || g.isOwnFile(path) {
			continue
		}
		if err := g.takeIfWanted(ctx, path, mayBeCode); err != nil {
			return err
		}
	}
	return nil
}

// candidates are the files in the current folder and around the bot's code, and those to which a relative path in the
// text leads from there.
func (g *gatherer) candidates(text []byte) []string {
	candidates := project.FilesIn(g.current)
	for _, place := range g.places {
		candidates = append(candidates, project.FilesAround(place)...)
	}
	for _, path := range slices.DeleteFunc(pathsWrittenIn(text), filepath.IsAbs) {
		candidates = append(candidates, filepath.Join(g.current, path))
		for _, place := range g.places {
			candidates = append(candidates, filepath.Join(place, path))
		}
	}
	return candidates
}

func (g *gatherer) takeIfWanted(ctx context.Context, path string, mayBeCode bool) error {
	isCode := toolchain.IsSource(path) || (filepath.Ext(path) == "" && fingerprint.LooksLikeCode(path))
	switch {
	case !isCode:
		return g.takeFile(path)
	case mayBeCode:
		return g.takeNamed(ctx, path)
	}
	return nil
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
