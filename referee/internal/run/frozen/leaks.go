package frozen

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// pathPattern fits a path that has a separator and no spaces, such as /home/me/bot.py, C:\bots or ../data/w.txt.
const pathPattern = `(?:[A-Za-z]:|[\pL\pN_.+-]*)(?:[/\\]+[\pL\pN_.+-]+)+`

// systemFolders hold what is installed, which is never frozen.
const systemFolders = "/bin /dev /etc /lib /lib64 /opt /proc /sbin /sys /usr /Library /System"

func isText(content []byte) bool { return !bytes.Contains(content, []byte{0}) }

// pathsWrittenIn returns whatever looks like a path in a file. A program is passed over, since it is full of the paths
// of its own source.
func pathsWrittenIn(content []byte) []string {
	if !isText(content) {
		return nil
	}
	return regexp.MustCompile(pathPattern).FindAllString(string(content), -1)
}

// Leaks says, in sentences, where the bot names a file of this machine by its absolute path, and so reads the original.
func (b *Bot) Leaks() []string {
	const mostListed = 3
	var leaks []string
	note := func(place string, text []byte) {
		for _, path := range pathsWrittenIn(text) {
			leak := fmt.Sprintf("%s names %s by its absolute path, so a change there reaches the bot", place, path)
			if len(leaks) < mostListed && !slices.Contains(leaks, leak) && isUsersOwn(path) {
				leaks = append(leaks, leak)
			}
		}
	}
	if len(b.Args) > 0 {
		words := strings.Join(slices.Concat(b.Args[1:], b.Env), " ")
		note("the command", []byte(strings.ReplaceAll(words, copyPlaceholder, ".")))
	}
	paths := b.Paths()
	for i, name := range b.Names() {
		content := b.Files[paths[i]].Content
		if bytes.HasPrefix(content, []byte("#!")) {
			_, content, _ = bytes.Cut(content, []byte("\n")) // That line names an interpreter.
		}
		note(name, content)
	}
	return leaks
}

func isUsersOwn(path string) bool {
	if !filepath.IsAbs(path) || project.IsSharedFolder(path) {
		return false
	}
	return !isInSystemFolder(path) && (isFile(path) || isFolder(path))
}

func isInSystemFolder(path string) bool {
	return slices.ContainsFunc(strings.Fields(systemFolders), func(dir string) bool { return project.IsWithin(path, dir) })
}

// Restore undoes what the bot has done to its own files in the cache, and returns the paths of those.
func (b *Bot) Restore(ctx context.Context) ([]string, error) {
	dir, err := b.writeIntoCache(ctx)
	if err != nil {
		return nil, err
	}
	return b.restoreIn(dir)
}

func (b *Bot) restoreIn(dir string) ([]string, error) {
	var changed []string
	for _, name := range b.Paths() {
		path := filepath.Join(dir, filepath.FromSlash(name))
		file := b.Files[name]
		if now, err := os.ReadFile(path); err == nil && bytes.Equal(now, file.Content) {
			continue
		}
		changed = append(changed, name)
		write := func(draft string) error { return os.WriteFile(draft, file.Content, file.mode()) }
		if err := atomicfile.Build(path, write); err != nil {
			return nil, fmt.Errorf("restore the frozen %s: %w", name, err)
		}
	}
	return changed, nil
}
