package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/shim"
)

// A Bot is ready to be started.
type Bot struct {
	bot.Command
	// Fingerprint identifies the bot's code. It may have to read large files.
	Fingerprint func() *fingerprint.Fingerprint
}

// A Toolchain prepares the bots of one run. It checks each language's tools, and looks behind each shim, only once.
// Only one goroutine may use it.
type Toolchain struct {
	// box is nil for code that is trusted.
	box *sandbox.Sandbox
	// working has the languages whose tools have been seen to work, by their commands.
	working map[string]bool
	// behindShim has what each program on the PATH really starts.
	behindShim map[string]shim.Target
	// isForDebugger has builds made without optimisation.
	isForDebugger bool
	// enclosure is set by [Toolchain.Within].
	enclosure *Enclosure
}

// New returns a toolchain that confines builds and bots to a sandbox, unless that is nil.
func New(box *sandbox.Sandbox) *Toolchain {
	return &Toolchain{box: box, working: map[string]bool{}, behindShim: map[string]shim.Target{}}
}

// IsConfined reports whether there is a sandbox.
func (t *Toolchain) IsConfined() bool { return t.box != nil }

// Prepare makes a command ready to start. If its first word is a source file or a project's folder, the bot is built
// and run from a snapshot of that, and the other words become its arguments.
func (t *Toolchain) Prepare(ctx context.Context, given bot.Command) (Bot, error) {
	path := given.Args[0]
	info, err := os.Stat(path)
	if err != nil {
		return t.prepareCommandLine(ctx, given)
	}
	if info.IsDir() && IsProgram(path) {
		// A bare name such as go means the program on the PATH, even if a folder has that name too.
		if len(given.Args) == 1 {
			notice.Sayf(ctx, "%[1]s is taken as the program of that name; for the folder, write ./%[1]s", path)
		}
		return t.prepareCommandLine(ctx, given)
	}
	if info.IsDir() {
		return t.prepareSource(ctx, given, nil)
	}

	language, err := languageOf(path)
	if err != nil {
		return Bot{}, err
	}
	if line, isScript := shebangOf(path); isScript {
		if t.enclosure != nil {
			// The sandbox would mount whatever file the line names.
			line = line.fromPath()
		}
		language = line.adapt(language)
	} else if err := checkSiteLanguage(path); language == nil && err != nil {
		return Bot{}, err
	}
	switch {
	case language == nil:
		return t.prepareCommandLine(ctx, given)
	case language.isUsersOwn && language.Build == "" && t.box == nil:
		return t.prepareInPlace(ctx, given, language)
	}
	return t.prepareSource(ctx, given, language)
}

// IsProgram reports whether a word can start a command.
func IsProgram(name string) bool {
	_, err := bot.Command{Args: []string{name}}.Locate()
	return err == nil
}

// prepareSource finds the language itself if it is given none.
func (t *Toolchain) prepareSource(ctx context.Context, given bot.Command, language *Language) (Bot, error) {
	source, err := Open(ctx, given.Args[0], t.IsConfined(), given.Env...)
	if err != nil {
		return Bot{}, err
	}
	if language != nil {
		source.Language = language
	}
	if t.isForDebugger {
		source.Language = source.Language.unoptimised()
	}
	return t.prepareProject(ctx, source, given)
}

// Prepare builds the project. The given command has the path as it was typed, and the bot's arguments and variables.
func (p *Project) Prepare(ctx context.Context, given bot.Command, box *sandbox.Sandbox) (Bot, error) {
	return New(box).prepareProject(ctx, p, given)
}

func (t *Toolchain) prepareProject(ctx context.Context, p *Project, given bot.Command) (Bot, error) {
	command, err := t.builder(p.Language).prepareChecked(ctx, p.Snapshot)
	if _, isBuildError := errors.AsType[*BuildError](err); isBuildError {
		return Bot{}, fmt.Errorf("%s: %w", given.Args[0], err)
	}
	if err != nil {
		return Bot{}, err
	}
	command.Args = append(command.Args, given.Args[1:]...)
	command.Env = append(command.Env, given.Env...)
	command.Folder = filepath.Dir(p.Snapshot.Original(p.Snapshot.Entry()))
	return Bot{Command: command, Fingerprint: p.fingerprint}, nil
}

func (p *Project) fingerprint() *fingerprint.Fingerprint {
	ownCommands := ""
	if p.Language.Custom {
		ownCommands = p.Language.Build + "\n" + p.Language.Run
	}
	interpreter := ""
	if p.Language.Build == "" {
		interpreter, _ = p.Language.tool(p.Language.Run) // it has been found before
	}
	return fingerprint.OfSnapshot(p.Snapshot, ownCommands, interpreter)
}

// A Submission is a source file that is not on disk.
type Submission struct {
	Language string
	// Name must not be a path.
	Name   string
	Source []byte
	// Label, if set, marks its builds in the cache, as for [cache.LabelledFolder].
	Label string
}

// PrepareSubmission is [Toolchain.Prepare] for a submitted file. In a language that has no build, the language's check
// is run instead.
func PrepareSubmission(ctx context.Context, submission Submission, box *sandbox.Sandbox) (bot.Command, error) {
	language, err := LanguageNamed(submission.Language)
	if err != nil {
		return bot.Command{}, err
	}
	if language.Build == "" {
		language.Build = language.Check
	}
	builder := New(box).builder(language)
	builder.label = submission.Label
	return builder.prepareChecked(ctx, project.OfOneFile(submission.Name, submission.Source))
}

// prepareInPlace is for a script in a language that the user has added. The referee cannot know which other files such
// a script reads, so it runs where it lies.
func (t *Toolchain) prepareInPlace(ctx context.Context, given bot.Command, language *Language) (Bot, error) {
	if err := t.builder(language).checkTools(ctx); err != nil {
		return Bot{}, err
	}
	source, err := filepath.Abs(given.Args[0])
	if err != nil {
		return Bot{}, err
	}
	extras := project.Extras{Placeholders: runPlaceholders(source, filepath.Dir(source))}
	command, err := t.builder(language).runCommand(ctx, extras)
	if err != nil {
		return Bot{}, err
	}
	command.Source = source
	command.Folder = filepath.Dir(source)
	command.Args = append(command.Args, given.Args[1:]...)
	command.Env = append(command.Env, given.Env...)
	identify := func() *fingerprint.Fingerprint { return fingerprint.OfCommand(command) }
	return Bot{Command: t.withoutShim(ctx, command), Fingerprint: identify}, nil
}

// prepareCommandLine runs a program as the user typed it.
func (t *Toolchain) prepareCommandLine(ctx context.Context, given bot.Command) (Bot, error) {
	command, err := given.Locate()
	if err != nil {
		return Bot{}, err
	}
	if line, _ := shebangOf(command.Path); line.hasCarriageReturn {
		return Bot{}, fmt.Errorf("%s has Windows line endings, which break its #! line; save it with LF endings",
			given.Args[0])
	}
	script := scriptAmong(command.Args)
	identify := func() *fingerprint.Fingerprint { return fingerprint.OfCommand(command, importsOf(ctx, script)...) }
	prepared := Bot{Fingerprint: identify}
	if t.box == nil {
		prepared.Command = t.withoutShim(ctx, command)
	} else {
		prepared.Command, err = t.confineCommandLine(ctx, command)
		if err != nil {
			return Bot{}, err
		}
	}
	prepared.Folder = filepath.Dir(cmp.Or(script, command.Path))
	return prepared, nil
}

// scriptAmong returns the full path of the first word that is a source file, or "".
func scriptAmong(words []string) string {
	for _, word := range words {
		if info, err := os.Stat(word); err != nil || !info.Mode().IsRegular() {
			continue
		}
		// The command can run without the languages, so a mistake in the user's file does not matter here.
		if IsSource(word) {
			path, _ := filepath.Abs(word)
			return path
		}
	}
	return ""
}

// importsOf lists the files that a script consists of. A command may do anything with a script, so one that cannot be
// understood is no error.
func importsOf(ctx context.Context, script string) []string {
	if script == "" {
		return nil
	}
	source, err := Open(context.WithoutCancel(ctx), script, false)
	if err != nil {
		return nil
	}
	var paths []string
	for _, path := range source.Snapshot.Paths() {
		paths = append(paths, source.Snapshot.Original(path))
	}
	return paths
}

// withoutShim saves each game the time that a version manager takes to start the real interpreter.
func (t *Toolchain) withoutShim(ctx context.Context, command bot.Command) bot.Command {
	// The command's own variables might steer the version manager.
	steers := func(variable string) bool { return strings.Contains(variable, "_VERSION=") }
	if slices.ContainsFunc(command.Env, steers) {
		return command
	}
	target, isKnown := t.behindShim[command.Path]
	if !isKnown {
		target = shim.Resolve(ctx, command.Path)
		t.behindShim[command.Path] = target
	}
	if target.Path != command.Path {
		command.Path = target.Path
		// An interpreter finds its libraries, and its virtual environment, by its own name.
		command.Args = slices.Concat([]string{target.Path}, command.Args[1:])
		command.Env = slices.Concat(target.Env, command.Env)
	}
	return command
}
