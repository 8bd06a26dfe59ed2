// Package frozen keeps a bot for good: a copy of its files, and the command that starts it among them.
//
// A frozen bot is only files and words, and holds nothing that a language's support worked out. So a later release can
// build it in its own way. Arenas have stored this form, so every later release must be able to read it.
package frozen

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// copyPlaceholder stands in a recipe's words for the folder that holds the copy.
const copyPlaceholder = "{frozen}"

// A Bot is all that it takes to play one version again.
type Bot struct {
	Recipe
	// Files are by their slash-separated paths within the copy.
	Files map[string]File
}

// A File is one of a bot's.
type File struct {
	Content      []byte
	IsExecutable bool
}

// A Recipe says how a bot is started.
type Recipe struct {
	// Boss is the name of a built-in bot. Such a bot has nothing else but its Env.
	Boss string `json:"boss,omitempty"`
	// Args start with the program, the source file or the project's folder.
	Args []string `json:"args,omitempty"`
	Env  []string `json:"env,omitempty"`
	// Dir is the bot's current folder. It lies outside the copy only if the bot has no files.
	Dir string `json:"dir,omitempty"`
	// Home is the project's top folder within the copy, or empty.
	Home string `json:"home,omitempty"`
	// IsSandboxed is set for a stranger's bot, which never runs outside a sandbox.
	IsSandboxed bool `json:"sandboxed,omitempty"`
}

// Paths lists the files, sorted.
func (b *Bot) Paths() []string { return slices.Sorted(maps.Keys(b.Files)) }

// IsOnlyCommand is true if the command named no file, so that what it runs can still change.
func (b *Bot) IsOnlyCommand() bool { return b.Boss == "" && len(b.Files) == 0 }

// Hash is the same for two bots only if they have the same files and are started alike.
func (b *Bot) Hash() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q %q %q\n", b.Boss, b.Args, b.Env, b.Dir, b.Home)
	for _, name := range b.Paths() {
		file := b.Files[name]
		fmt.Fprintf(sum, "%q %t %x\n", name, file.IsExecutable, sha256.Sum256(file.Content))
	}
	const bytesKept = 16
	return fmt.Sprintf("%x", sum.Sum(nil)[:bytesKept])
}

// Thaw makes sure that the cache has the copy as it was frozen, and returns the command as a user would have typed it.
func (b *Bot) Thaw(ctx context.Context) (bot.Command, error) {
	dir, err := b.writeIntoCache(ctx)
	if err != nil {
		return bot.Command{}, err
	}
	_, err = b.restoreIn(dir)
	return b.commandIn(dir), err
}

func (b *Bot) writeIntoCache(ctx context.Context) (string, error) {
	dir, err := cache.Folder(ctx, []byte("frozen "+b.Hash()), func(dir string) error {
		files := maps.Clone(b.Files)
		if b.Home != "" {
			files[path.Join(b.Home, project.HomeMark)] = File{}
		}
		if err := writeFiles(dir, files); err != nil {
			return err
		}
		if current, isInCopy := strings.CutPrefix(b.Dir, copyPlaceholder); isInCopy && filepath.IsLocal("."+current) {
			return os.MkdirAll(filepath.Join(dir, current), 0o777)
		}
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("write the frozen files into the cache: %w", err)
	}
	return dir, nil
}

func (b *Bot) commandIn(dir string) bot.Command {
	fillIn := strings.NewReplacer(copyPlaceholder, dir).Replace
	command := bot.Command{Dir: filepath.Clean(fillIn(b.Dir))}
	for _, word := range b.Args {
		command.Args = append(command.Args, fillIn(word))
	}
	for _, variable := range b.Env {
		command.Env = append(command.Env, fillIn(variable))
	}
	return command
}

func writeFiles(dir string, files map[string]File) error {
	contents := map[string][]byte{}
	for name, file := range files {
		contents[name] = file.Content
	}
	if err := cache.WriteTree(dir, contents); err != nil {
		return err
	}
	for name, file := range files {
		if !file.IsExecutable {
			continue
		}
		if err := os.Chmod(filepath.Join(dir, filepath.FromSlash(name)), 0o755); err != nil {
			return err
		}
	}
	return nil
}
