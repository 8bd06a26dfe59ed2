package frozen

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// assemble lays the files out as they lie on disk, so that every relative path still leads where it did. The source is
// nil for a command.
func (g *gatherer) assemble(given bot.Command, source *toolchain.Project) (*Bot, error) {
	frozen := &Bot{Files: map[string]File{}}
	frozen.Recipe = Recipe{Args: slices.Clone(given.Args), Dir: g.current, IsSandboxed: g.IsSandboxed}
	home := homeOf(source)
	root, err := g.root(home)
	if err != nil {
		return nil, err
	}
	for path, file := range g.files {
		frozen.Files[slashedWithin(root, path)] = file
	}
	if len(g.files) > 0 {
		frozen.Dir = inCopy(root, g.current)
	}
	if home != "" {
		frozen.Home = slashedWithin(root, home)
	}

	frozen.Args[0] = g.firstWord(root, given, source != nil)
	// The bot's arguments are its own business, so only those that would lead out of the copy are changed. The referee
	// reads the variables itself, from another folder.
	for i, word := range frozen.Args[1:] {
		frozen.Args[i+1] = g.redirect(root, word, filepath.IsAbs)
	}
	for _, variable := range given.Env {
		frozen.Env = append(frozen.Env, g.redirect(root, variable, func(string) bool { return true }))
	}
	return frozen, nil
}

func homeOf(source *toolchain.Project) string {
	if source == nil {
		return ""
	}
	return project.HomeOf(source.Snapshot.Original(source.Snapshot.Entry()))
}

// root is the deepest folder that holds the files, the project's home and, if it is on their drive, the current folder.
func (g *gatherer) root(home string) (string, error) {
	var paths []string
	for path := range g.files {
		paths = append(paths, filepath.Dir(path))
	}
	if home != "" {
		paths = append(paths, home)
	}
	if len(paths) == 0 {
		return g.current, nil
	}
	root := paths[0]
	for _, path := range paths {
		root = project.CommonFolder(root, path)
		if !project.IsWithin(path, root) {
			return "", fmt.Errorf("%s is on another drive than the rest of the bot", path)
		}
	}
	if withCurrent := project.CommonFolder(root, g.current); project.IsWithin(g.current, withCurrent) {
		return withCurrent, nil
	}
	return root, nil
}

// firstWord leads to the copy of the source or the program. An interpreter is named so that any folder finds it.
func (g *gatherer) firstWord(root string, given bot.Command, isSource bool) string {
	word := given.Args[0]
	if isSource {
		return inCopy(root, g.absolute(word))
	}
	located, _ := given.Locate() // The bot has been started before.
	if _, isTaken := g.files[located.Path]; isTaken {
		return inCopy(root, located.Path)
	}
	if filepath.Base(word) == word && !isFile(word) {
		return word
	}
	return located.Path
}

// redirect makes the chosen paths in a word lead into the copy.
func (g *gatherer) redirect(root, word string, isChosen func(path string) bool) string {
	paths := pathsIn(word)
	prefix := ""
	if name, value, isSetting := strings.Cut(word, "="); isSetting && !slices.Contains(paths, word) {
		prefix = name + "="
		word = value
	}
	parts := filepath.SplitList(word)
	isChanged := false
	for i, part := range parts {
		if slices.Contains(paths, part) && isChosen(part) && g.holds(g.absolute(part)) {
			parts[i] = inCopy(root, g.absolute(part))
			isChanged = true
		}
	}
	if !isChanged {
		return prefix + word
	}
	return prefix + strings.Join(parts, string(filepath.ListSeparator))
}

// holds reports whether a file has been taken, or any file in a folder.
func (g *gatherer) holds(path string) bool {
	for taken := range g.files {
		if project.IsWithin(taken, path) {
			return true
		}
	}
	return false
}

// inCopy spells a path for a recipe. One that is outside the root stands for the root.
func inCopy(root, path string) string {
	if !project.IsWithin(path, root) || path == root {
		return copyPlaceholder
	}
	return copyPlaceholder + "/" + slashedWithin(root, path)
}

func slashedWithin(root, path string) string {
	within, _ := filepath.Rel(root, path) // The root holds the path.
	return filepath.ToSlash(within)
}
