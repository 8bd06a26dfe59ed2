package frozen

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Names lists the files, sorted, without the folders that all of them lie in. A command's files keep their paths from
// its current folder, so that the command still fits them.
func (b *Bot) Names() []string {
	paths := b.Paths()
	prefix := sharedFolder(paths)
	if current, isInCopy := strings.CutPrefix(b.Dir+"/", copyPlaceholder+"/"); isInCopy && b.hasArguments() {
		prefix = sharedFolder(append(slices.Clone(paths), current))
	}
	for i := range paths {
		paths[i] = strings.TrimPrefix(paths[i], prefix)
	}
	return paths
}

func (b *Bot) hasArguments() bool { return len(b.Args) > 1 || len(b.Env) > 0 }

// sharedFolder returns the longest folder, with its closing slash, that all paths start with. It may be empty.
func sharedFolder(paths []string) string {
	if len(paths) == 0 {
		return ""
	}
	prefix, _ := path.Split(paths[0])
	liesOutside := func(other string) bool { return !strings.HasPrefix(other, prefix) }
	for slices.ContainsFunc(paths, liesOutside) {
		prefix, _ = path.Split(strings.TrimSuffix(prefix, "/"))
	}
	return prefix
}

// Export writes the files under their [Bot.Names] into a folder, which must be new or empty.
func (b *Bot) Export(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and was left as it is; name a new folder", dir)
	}
	paths := b.Paths()
	for i, name := range b.Names() {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%q cannot be the name of a file here", name)
		}
		target := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		file := b.Files[paths[i]]
		if err := os.WriteFile(target, file.Content, file.mode()); err != nil {
			return err
		}
	}
	return nil
}
