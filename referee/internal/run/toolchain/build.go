package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/player-kit/starters"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/languages/jvm"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

// maxOutputMiB limits what a stranger's build may leave in the cache.
const maxOutputMiB = 32

// A builder makes bots of one language's snapshots.
type builder struct {
	*Language
	project.Support
	*Toolchain
	// ignoresCache has the compiler run even if the result is known.
	ignoresCache bool
	// label, if set, marks what is built in the cache.
	label string
}

func (t *Toolchain) builder(language *Language) builder {
	return builder{Language: language, Support: language.support(), Toolchain: t}
}

// prepare builds a snapshot, or finds it built, and returns the command that runs it.
func (b builder) prepare(ctx context.Context, original *project.Snapshot) (bot.Command, error) {
	snapshot, err := b.translate(ctx, original)
	if err != nil {
		return bot.Command{}, err
	}
	dir, err := b.build(ctx, snapshot)
	if err != nil {
		return bot.Command{}, err
	}

	var extras project.Extras
	if b.BeforeRun != nil {
		extras, err = b.BeforeRun(snapshot, dir)
		if err != nil {
			return bot.Command{}, blameSource(err)
		}
	}
	source := filepath.Join(dir, filepath.FromSlash(snapshot.Entry()))
	extras = withPlaceholders(extras, runPlaceholders(source, dir))
	command, err := b.runCommand(ctx, extras)
	if err != nil {
		return bot.Command{}, err
	}
	command.Source = source
	command.RenameFiles = extras.RenameFiles
	if b.box == nil {
		return b.withoutShim(ctx, command), nil
	}
	readable := slices.Concat([]string{dir}, extras.Readable, extras.Placeholders["{readline}"])
	return b.confineBuilt(ctx, command, readable)
}

func runPlaceholders(source, dir string) map[string][]string {
	return map[string][]string{"{source}": {source}, "{dir}": {dir}, "{program}": {filepath.Join(dir, programName())}}
}

// runCommand first adds to the extras those placeholders that any language may use, though most do not.
func (b builder) runCommand(ctx context.Context, extras project.Extras) (bot.Command, error) {
	if strings.Contains(b.Run, "{class}") && extras.Placeholders["{class}"] == nil {
		class := jvm.MainClass(extras.Placeholders["{dir}"][0])
		if class == "" {
			return bot.Command{}, buildErrorf("no class has a main method")
		}
		extras.Placeholders["{class}"] = []string{class}
	}
	if strings.Contains(b.Run, "{readline}") {
		script, err := readlineScript(ctx)
		if err != nil {
			return bot.Command{}, err
		}
		extras.Placeholders["{readline}"] = []string{script}
	}
	return b.command(b.Run, extras)
}

// readlineScript returns the path of a script that gives Node the globals of CodinGame's JavaScript.
func readlineScript(ctx context.Context) (string, error) {
	const name = "codingame.cjs"
	text, err := fs.ReadFile(starters.Files(), "javascript/"+name)
	if err != nil {
		return "", err
	}
	return cache.Stash(ctx, name, text)
}

// build writes a snapshot into the cache and compiles it there, unless that has been done. It returns the folder.
func (b builder) build(ctx context.Context, snapshot *project.Snapshot) (string, error) {
	plan, err := b.plan(ctx, snapshot)
	if err != nil {
		return "", err
	}
	files := maps.Clone(snapshot.Files)
	for path, text := range plan.Files {
		files[path] = []byte(text)
	}
	if plan.Command == "" {
		write := func(dir string) error { return cache.WriteTree(dir, files) }
		return cache.LabelledFolder(ctx, b.label, cache.KeyOf(files), write)
	}

	compilers, err := b.compilers(plan, snapshot.Units)
	if err != nil {
		return "", err
	}
	key, err := b.cacheKey(compilers...)
	if err != nil {
		return "", err
	}
	return cache.LabelledFolder(ctx, b.label, append(key, cache.KeyOf(files)...), func(dir string) error {
		if err := cache.WriteTree(dir, files); err != nil {
			return err
		}
		for _, compiler := range compilers {
			if err := b.compile(ctx, compiler, dir, plan.Readable); err != nil {
				return err
			}
		}
		return b.checkOutput(dir)
	})
}

// compilers returns a build's commands in order.
func (b builder) compilers(plan project.Build, units []string) ([]bot.Command, error) {
	own := project.Step{Command: plan.Command, Placeholders: plan.Placeholders}
	var commands []bot.Command
	for _, step := range slices.Concat(plan.Before, []project.Step{own}, plan.After) {
		command, err := b.compiler(step, plan.Env, units)
		if err != nil {
			return nil, err
		}
		commands = append(commands, command)
	}
	return commands, nil
}

// plan returns what the language adds to the build, with the command that is to run.
func (b builder) plan(ctx context.Context, snapshot *project.Snapshot) (project.Build, error) {
	if b.BeforeBuild == nil {
		return project.Build{Command: b.Build}, nil
	}
	compiler, err := b.tool(b.Build)
	if err != nil {
		return project.Build{}, err
	}
	plan, err := b.BeforeBuild(ctx, snapshot, compiler)
	if err != nil {
		return project.Build{}, blameSource(err)
	}
	plan.Command = cmp.Or(plan.Command, b.Build)
	return plan, nil
}

// blameSource turns an error at a place in the source into a failed build. Any other error is the machine's.
func blameSource(err error) error {
	if _, isInSource := errors.AsType[*project.SourceError](err); isInSource {
		return &BuildError{Words: err.Error()}
	}
	return err
}

// compiler returns the command that builds the units in the working folder.
func (b builder) compiler(step project.Step, env, units []string) (bot.Command, error) {
	var sources []string
	for _, unit := range units {
		// The dot keeps a name that starts with a dash from being read as a flag.
		sources = append(sources, "."+string(filepath.Separator)+filepath.FromSlash(unit))
	}
	usual := map[string][]string{"{source}": sources, "{program}": {programName()}, "{dir}": {"."}}
	extras := project.Extras{Placeholders: step.Placeholders, Env: env}
	return b.command(step.Command, withPlaceholders(extras, usual))
}

// cacheKey tells one compiler's results from those of any other command, version or sandbox setting.
func (b builder) cacheKey(compilers ...bot.Command) ([]byte, error) {
	var key []byte
	for _, compiler := range compilers {
		info, err := os.Stat(compiler.Path)
		if err != nil {
			return nil, fmt.Errorf("look at the compiler: %w", err)
		}
		key = fmt.Appendf(key, "%q %q %q %d %d %t\n",
			compiler.Path, compiler.Args, compiler.Env, info.Size(), info.ModTime().Unix(), b.box != nil)
	}
	return key, nil
}

func (b builder) compile(ctx context.Context, compiler bot.Command, dir string, readable []string) error {
	switch {
	case b.box == nil:
		return step{command: compiler, name: compiler.Args[0], dir: dir, limit: defaultBuildTime}.run(ctx)
	case b.Name == goLanguage:
		return b.compileGoConfined(ctx, compiler, dir)
	}
	return b.runConfined(ctx, b.box.Limits.BuildTime(), compiler, dir, readable...)
}

// checkOutput refuses a build that made nothing to run, or a confined one that made too much.
func (b builder) checkOutput(dir string) error {
	if strings.HasPrefix(b.Run, "{program}") && !isExecutable(filepath.Join(dir, programName())) {
		return buildErrorf("the build made no program; is the source a library?")
	}
	if size := sizeOfTree(dir); b.box != nil && size > maxOutputMiB<<20 {
		return buildErrorf("the build made %d MiB, and the limit is %d", size>>20, maxOutputMiB)
	}
	return nil
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (runtime.GOOS == "windows" || info.Mode()&0o111 != 0)
}

// sizeOfTree passes over whatever cannot be read.
func sizeOfTree(dir string) int64 {
	var size int64
	_ = filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Size()
		}
		return nil
	})
	return size
}

func programName() string {
	if runtime.GOOS == "windows" {
		return "bot.exe"
	}
	return "bot"
}
