package bot

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

// A Command is a program to run as a bot.
type Command struct {
	// Path is the executable.
	Path string
	// Args is the whole command line, from the program's own name on.
	Args []string
	// Source is the file that an interpreter is to run, if that is known.
	Source string
	// Folder is where the user keeps the bot's source, if that is known.
	Folder string
	// Dir is the bot's current folder. If it is empty, that is the referee's.
	Dir string
	// Env is added to the referee's environment.
	Env []string
	// Stderr, if set, also gets all of the bot's stderr as it comes.
	Stderr io.Writer
	// RenameFiles, if set, rewrites the bot's stderr so that it names the user's files, and not copies of them.
	RenameFiles func(stderr string) string
	// OnExtraLine, if set, has the bot watched for more than one line a turn. It is called for the first in a game.
	OnExtraLine func(ExtraLine)
	// Guest marks the bot of a ladder's entrant. It is held to short answers, since they are stored for good. Its
	// faults name no flags, since an entrant cannot set them.
	Guest bool
	// Confined is set if the command starts a sandbox. Env is then its whole environment.
	Confined *Confinement
}

// A Confinement is the part of a sandbox that the referee enforces as the program runs.
//
// The sandbox gets the referee's executable as its file 3. It must print one byte before the program starts, and keep
// the program within its process group.
type Confinement struct {
	MemoryMiB int
	// Processes counts threads too.
	Processes int
	// EnvPrefix is put before the name of each variable, and the sandbox takes it off just before the program starts.
	// So a variable such as LD_PRELOAD cannot act on the programs that set the sandbox up.
	EnvPrefix string
	// Inner is the command that is confined.
	Inner Command
}

// Self returns a command that runs the referee's own executable.
func Self(args ...string) (Command, error) {
	self, err := os.Executable()
	if err != nil {
		return Command{}, fmt.Errorf("find the referee's own executable: %w", err)
	}
	return Command{Path: self, Args: append([]string{self}, args...)}, nil
}

// Locate returns the command with its Path filled in, unless that was known.
func (c Command) Locate() (Command, error) {
	if c.Path != "" {
		return c, nil
	}
	path, err := findExecutable(c.Args[0])
	if err != nil && c.mayBeSplitPath() {
		return c, fmt.Errorf("%w, and no file has the whole text as its name; "+
			"a path with spaces needs quotes of its own if arguments follow", err)
	}
	if err != nil {
		return c, err
	}
	c.Path = path
	return c, nil
}

// mayBeSplitPath reports whether the first two words could be one path, as in My Bots/bot.py. They are not if the
// second names a file or a flag.
func (c Command) mayBeSplitPath() bool {
	if len(c.Args) < 2 || isFile(c.Args[1]) || strings.HasPrefix(c.Args[1], "-") {
		return false
	}
	return filepath.Base(c.Args[1]) != c.Args[1]
}

func findExecutable(name string) (string, error) {
	path, err := program.Find(name)
	if _, isUnusable := errors.AsType[*program.UnusableError](err); err == nil || isUnusable {
		return path, err
	}
	if isFile(name) {
		// The file may be in this folder, or may not be executable. Starting it will tell.
		return filepath.Abs(name)
	}
	if _, err := os.Stat(name); err == nil {
		return "", fmt.Errorf("%s is a folder, not a program", name)
	}
	if filepath.Base(name) == name {
		return "", fmt.Errorf("%s is neither a file nor a program on the PATH", name)
	}
	return "", fmt.Errorf("%s does not exist", name)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// environ returns the bot's whole environment. Later values replace earlier ones.
func (c Command) environ() []string {
	var environ []string
	if c.Confined == nil {
		environ = os.Environ()
	}
	for _, entry := range c.Env {
		if c.Confined != nil {
			entry = c.Confined.EnvPrefix + entry
		}
		name, _, _ := strings.Cut(entry, "=")
		hasSameName := func(earlier string) bool { return strings.HasPrefix(earlier, name+"=") }
		environ = slices.DeleteFunc(environ, hasSameName)
		environ = append(environ, entry)
	}
	return environ
}
