package frozen

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

const shellLanguage = "bash"

// Options are the user's choices for one bot.
type Options struct {
	// With lists further files and folders that the bot needs.
	With        []string
	IsSandboxed bool
	// Database is the full path of the file that will hold the bot. It is never frozen itself.
	Database string
}

// Freeze copies the files that a command needs. It also returns their full paths.
func Freeze(ctx context.Context, given bot.Command, options Options) (*Bot, []string, error) {
	current, err := os.Getwd()
	if err != nil {
		return nil, nil, fmt.Errorf("find the current folder: %w", err)
	}
	g := &gatherer{Options: options, current: current, env: given.Env, files: map[string]File{}}
	source := g.openSource(ctx, given.Args[0])
	if err := g.gather(ctx, given, source); err != nil {
		return nil, nil, err
	}
	frozen, err := g.assemble(given, source)
	if err != nil {
		return nil, nil, err
	}
	if source != nil {
		if err := frozen.checkStandsAlone(ctx, source); err != nil {
			return nil, nil, err
		}
	}
	return frozen, slices.Sorted(maps.Keys(g.files)), nil
}

// openSource returns nil if a command's first word is a program.
func (g *gatherer) openSource(ctx context.Context, word string) *toolchain.Project {
	if isFolder(word) && toolchain.IsProgram(word) {
		return nil
	}
	source, err := toolchain.Open(ctx, word, g.IsSandboxed, g.env...)
	if err != nil {
		return nil
	}
	return source
}

func (g *gatherer) gather(ctx context.Context, given bot.Command, source *toolchain.Project) error {
	var named []string
	for _, word := range given.Args[1:] {
		named = append(named, pathsIn(word)...)
	}
	for _, variable := range given.Env {
		// A folder elsewhere, such as JAVA_HOME, belongs to the machine.
		isInstalled := func(path string) bool {
			return filepath.IsAbs(path) && isFolder(path) && !project.IsWithin(path, g.current)
		}
		named = append(named, slices.DeleteFunc(pathsIn(variable), isInstalled)...)
	}
	if source != nil {
		if err := g.takeProject(source); err != nil {
			return err
		}
	} else if program, isOwn := ownProgram(given, named); isOwn {
		named = append(named, program)
	}
	for _, path := range g.With {
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("--with: %w", err)
		}
	}
	for _, path := range slices.Concat(named, g.With) {
		if err := g.takeNamed(ctx, g.absolute(path)); err != nil {
			return err
		}
	}
	if g.IsSandboxed {
		// A stranger's text must not choose among the user's files, and a sandbox would hide them anyway.
		return nil
	}
	if source == nil || source.Language.Name == shellLanguage {
		return g.takeStartedCode(ctx)
	}
	const mayBeCode = false
	return g.takeMentioned(ctx, mayBeCode)
}

// takeStartedCode is for a command or a shell script, which may start code in any language.
func (g *gatherer) takeStartedCode(ctx context.Context) error {
	for _, path := range slices.Sorted(maps.Keys(g.files)) {
		if err := g.takeImports(ctx, path); err != nil {
			return err
		}
	}
	const mayBeCode = true
	return g.takeMentioned(ctx, mayBeCode)
}

// pathsIn returns the files and folders that a word names, as in data.bin, --weights=data.bin or lib:classes.
func pathsIn(word string) []string {
	exists := func(path string) bool {
		isEveryones := filepath.IsAbs(path) && project.IsSharedFolder(path)
		return isFile(path) || (isFolder(path) && !isEveryones)
	}
	if exists(word) {
		return []string{word}
	}
	if _, value, isSetting := strings.Cut(word, "="); isSetting {
		word = value
	}
	paths := filepath.SplitList(word)
	for i, path := range paths {
		// In Java's class path, a star stands for a folder's libraries.
		if dir, name := filepath.Split(path); name == "*" && dir != "" {
			paths[i] = dir
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return !exists(path) })
}

// ownProgram tells a bot's own program from an interpreter, which stays where it is installed. An interpreter is found
// on the PATH, or seems installed and has arguments, or is a binary that is given code.
func ownProgram(given bot.Command, named []string) (path string, isOwn bool) {
	located, err := given.Locate()
	if err != nil {
		return "", false
	}
	word := given.Args[0]
	isOnPath := filepath.Base(word) == word && !isFile(word)
	isGivenCode := slices.ContainsFunc(named, func(path string) bool {
		return isFile(path) && (toolchain.IsSource(path) || fingerprint.LooksLikeCode(path))
	})
	_, notInstalled := bot.Command{Args: []string{filepath.Base(word)}}.Locate()
	hasSystemsName := notInstalled == nil && !isFile(filepath.Base(word))
	seemsInstalled := hasSystemsName || (filepath.IsAbs(word) && isInSystemFolder(word))
	isInterpreter := isOnPath || (seemsInstalled && len(given.Args) > 1) || (isGivenCode && !isScript(located.Path))
	return located.Path, !isInterpreter
}

func isScript(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, len("#!"))
	_, _ = file.Read(start) // A file that is shorter is no script.
	return bytes.Equal(start, []byte("#!"))
}

func (g *gatherer) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(g.current, path)
}

// checkStandsAlone makes sure that the copy gives the same source as the original did, and nothing from outside.
func (b *Bot) checkStandsAlone(ctx context.Context, original *toolchain.Project) error {
	dir, err := b.writeIntoCache(ctx)
	if err != nil {
		return err
	}
	command := b.commandIn(dir)
	copied, err := toolchain.Open(ctx, command.Args[0], b.IsSandboxed, command.Env...)
	if err != nil {
		return fmt.Errorf("a copy of its files does not work: %w", err)
	}
	for _, name := range copied.Snapshot.Paths() {
		if path := copied.Snapshot.Original(name); !project.IsWithin(path, dir) {
			return fmt.Errorf("a copy of it would still read %s; name that by a relative path, "+
				"or give the variable that leads to it in the BOT, as in \"PYTHONPATH=lib bot.py\"", path)
		}
	}
	if len(copied.Snapshot.Files) < len(original.Snapshot.Files) {
		return fmt.Errorf("in a copy, only %d of its %d source files are found; if it is a link, give the file itself",
			len(copied.Snapshot.Files), len(original.Snapshot.Files))
	}
	return nil
}
