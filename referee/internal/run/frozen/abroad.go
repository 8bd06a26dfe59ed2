package frozen

import (
	"context"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// OwnProgram returns the file that the command starts, if that is one of the bot's own.
func (b *Bot) OwnProgram() (File, bool) {
	name, isInCopy := strings.CutPrefix(b.Args[0], copyPlaceholder+"/")
	file, isFile := b.Files[name]
	return file, isInCopy && isFile
}

// StartsInCopy reports whether the command's first word is among the bot's files, and so is nothing installed.
func (b *Bot) StartsInCopy() bool { return strings.HasPrefix(b.Args[0], copyPlaceholder) }

// Abroad returns the bot for another machine than the one that froze it, which may lack its current folder.
func (b *Bot) Abroad() *Bot {
	moved := *b
	if b.IsOnlyCommand() {
		moved.Dir = copyPlaceholder
	}
	return &moved
}

// ThawEnclosed is [Bot.Thaw] for a bot that a stranger may have written by hand. It makes sure that the bot's current
// folder is in the copy, and that it starts a file of its own or an installed program. It also returns the copy's
// folder.
func (b *Bot) ThawEnclosed(ctx context.Context) (bot.Command, string, error) {
	// With this mark, the search for a project's top folder cannot leave the copy.
	marked := *b
	marked.Files = map[string]File{project.HomeMark: {}}
	maps.Copy(marked.Files, b.Files)
	dir, err := marked.writeIntoCache(ctx)
	if err != nil {
		return bot.Command{}, "", err
	}
	if _, err := marked.restoreIn(dir); err != nil {
		return bot.Command{}, "", err
	}

	command := marked.commandIn(dir)
	if !project.IsWithin(command.Dir, dir) {
		return bot.Command{}, "", fmt.Errorf("its current folder %s is not among its own files", b.Dir)
	}
	if project.IsWithin(command.Args[0], dir) {
		// The system would follow a link on the way before it went back up, so no ".." may stay.
		command.Args[0] = filepath.Clean(command.Args[0])
		return command, dir, nil
	}
	program, isInstalled := InstalledProgram(command.Args[0])
	if !isInstalled {
		return bot.Command{}, "", fmt.Errorf("%s is neither one of its own files nor a program on the PATH", b.Args[0])
	}
	command.Args[0] = program
	return command, dir, nil
}

// InstalledProgram returns a full path, so that no file in the current folder can be taken for the program.
func InstalledProgram(word string) (path string, isInstalled bool) {
	programFolders := []string{"/bin", "/usr/bin", "/usr/local/bin"}
	name := filepath.Base(word)
	if word == filepath.Clean(word) && slices.Contains(programFolders, filepath.Dir(word)) {
		return word, isFile(word)
	}
	found, err := exec.LookPath(name)
	return found, err == nil && (word == name || word == found)
}
