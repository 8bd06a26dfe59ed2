package toolchain

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// prepareChecked is prepare, with the blame put right: if the language's tools are broken, the error says so, and is
// no [*BuildError]. Nor can they then make a bot crash.
func (b builder) prepareChecked(ctx context.Context, snapshot *project.Snapshot) (bot.Command, error) {
	command, err := b.prepare(ctx, snapshot)
	if failed, isBuildError := errors.AsType[*BuildError](err); isBuildError {
		// The cache may hold an empty program from a time when the compiler still worked.
		b.ignoresCache = true
		return bot.Command{}, cmp.Or(b.checkTools(ctx), withEncodingAdvice(failed, snapshot))
	}
	if err != nil {
		return bot.Command{}, err
	}
	// A native program needs no tool as it runs, and has just shown that its compiler works.
	if strings.HasPrefix(b.Run, "{program}") {
		return command, nil
	}
	return command, b.checkTools(ctx)
}

// withEncodingAdvice adds what compilers say obscurely or not at all.
func withEncodingAdvice(failed *BuildError, snapshot *project.Snapshot) error {
	if strings.Contains(failed.Words, "save the file as UTF-8") {
		return failed
	}
	for _, unit := range snapshot.Units {
		if err := project.CheckUTF8(unit, snapshot.Text(unit)); err != nil {
			return buildErrorf("%s\n%v", failed.Words, err)
		}
	}
	return failed
}

// checkTools fails if the language's compiler or interpreter is missing or broken.
func (b builder) checkTools(ctx context.Context) error {
	b.label = "" // The empty program is nobody's.
	commands := b.Build + "\n" + b.Run
	if b.working[commands] && !b.ignoresCache {
		return nil
	}
	for _, line := range []string{b.Build, b.Run} {
		if _, err := b.tool(line); err != nil {
			return err
		}
	}
	var err error
	switch {
	case b.RuntimeTrial != "" && !b.Custom && !b.ignoresCache:
		err = b.runRuntimeTrial(ctx)
	case b.Empty != "":
		err = b.runEmptyProgram(ctx)
	default:
		err = b.checkUnknownTools(ctx)
	}
	b.working[commands] = err == nil
	if err == nil || ctx.Err() != nil {
		return err
	}
	where := "on this machine"
	if b.box != nil {
		where = "in the sandbox (further mounts may help)"
	}
	// The cause is not wrapped, because a BuildError would blame the bot.
	return project.ToolErrorf("the tools for %s do not work %s, even for an empty program: %v", b.Name, where, err)
}

func (b builder) runEmptyProgram(ctx context.Context) error {
	command, err := b.prepare(ctx, b.programOf(b.Empty))
	if err != nil {
		return err
	}
	return step{command: command, name: b.toolName(b.Run), limit: defaultBuildTime}.run(ctx)
}

func (b builder) runRuntimeTrial(ctx context.Context) error {
	command, err := b.command(b.RuntimeTrial, project.Extras{})
	if err != nil {
		return err
	}
	if b.box != nil {
		command, err = b.box.Bot(ctx, command, "/tmp")
		if err != nil {
			return err
		}
	}
	return step{command: command, name: b.toolName(b.RuntimeTrial), limit: defaultBuildTime}.run(ctx)
}

func (b builder) programOf(source string) *project.Snapshot {
	snapshot := project.OfOneFile("Empty"+b.Extensions[0], []byte(source+"\n"))
	if b.ignoresCache {
		snapshot.Files[".attempt"] = []byte(rand.Text())
	}
	return snapshot
}

// checkUnknownTools is for a language that the user has added without an empty program. An empty file may well be
// wrong in it. So a tool counts as broken only if it fails in the same words when it is just asked for its version.
func (b builder) checkUnknownTools(ctx context.Context) error {
	line := cmp.Or(b.Build, b.Run)
	if !strings.Contains(line, "{source}") {
		return nil
	}
	emptyFileErr := b.runEmptyProgram(ctx)
	if emptyFileErr == nil || ctx.Err() != nil {
		return emptyFileErr
	}
	for _, line := range []string{b.Build, b.Run} {
		versionErr := b.askVersion(ctx, line)
		if versionErr != nil && (versionErr.Error() == emptyFileErr.Error() || couldNotStart(versionErr)) {
			return versionErr
		}
	}
	if b.Build == "" && couldNotStart(emptyFileErr) {
		return emptyFileErr
	}
	return nil
}

func (b builder) askVersion(ctx context.Context, line string) error {
	path, err := b.tool(line)
	if path == "" {
		return err
	}
	name := b.toolName(line)
	command := bot.Command{Path: path, Args: []string{name, "--version"}}
	if b.box != nil {
		command, err = b.box.Bot(ctx, command, "/tmp")
		if err != nil {
			return err
		}
	}
	return step{command: command, name: name, limit: defaultBuildTime}.run(ctx)
}

// couldNotStart knows the statuses with which shells and loaders report a missing program or library.
func couldNotStart(err error) bool {
	failed, hasRun := errors.AsType[*BuildError](err)
	if !hasRun {
		return true
	}
	firstLine, _, _ := strings.Cut(failed.Words, "\n")
	return strings.HasSuffix(firstLine, " 126:") || strings.HasSuffix(firstLine, " 127:")
}

// toolName returns the first word of one of the language's lines, which have been split before.
func (b builder) toolName(line string) string {
	command, err := bot.Split(line)
	if err != nil {
		return b.Name
	}
	return command.Args[0]
}
