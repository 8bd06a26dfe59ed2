//go:build amd64 || arm64

package sandbox

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/keeper"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// These tests run shell scripts in a real sandbox.

func newSandbox(t *testing.T, options Options) *Sandbox {
	box, err := New(t.Context(), options)
	rig.SkipWithout(t, "a sandbox", err)
	return box
}

// sharedDir returns a folder that any user can write to, so that only the sandbox can be what prevents it.
func sharedDir(t *testing.T) string {
	dir := tempDir(t)
	require.NoError(t, os.Chmod(dir, 0o777))
	return dir
}

func shell(script string) bot.Command {
	return bot.Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}
}

// An outcome is what came of a confined command.
type outcome struct {
	output  string
	failure string
}

func run(t *testing.T, confined bot.Command) outcome {
	var output strings.Builder
	failure, err := bot.RunConfined(t.Context(), confined, &output)
	require.NoError(t, err)
	return outcome{output: output.String(), failure: failure}
}

func runAsBot(t *testing.T, box *Sandbox, script string, readable ...string) outcome {
	confined, err := box.Bot(t.Context(), shell(script), "/tmp", readable...)
	require.NoError(t, err)
	return run(t, confined)
}

func TestABotSeesOnlyWhatItIsGiven(t *testing.T) {
	dir := sharedDir(t)
	given := writeFile(t, dir, "given", "given\n")
	beside := writeFile(t, dir, "beside", "beside\n")
	mounted := writeFile(t, dir, "mount/open", "mounted\n")
	hiddenFile := writeFile(t, dir, "mount/hidden", "hidden file\n")
	inHiddenFolder := writeFile(t, dir, "mount/data/file", "hidden folder\n")
	box := newSandbox(t, Options{
		Limits: DefaultLimits(),
		Mounts: []string{filepath.Dir(mounted)},
		Hidden: []string{hiddenFile, filepath.Dir(inHiddenFolder)},
	})

	script := "cat 2>/dev/null"
	for _, path := range []string{given, beside, mounted, hiddenFile, inHiddenFolder} {
		script += " " + bot.Quote(path)
	}
	assert.Equal(t, "given\nmounted\n", runAsBot(t, box, script, given).output)
}

func TestOnlyABuildCanWriteToItsFolder(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	dir := sharedDir(t)
	written := filepath.Join(dir, "written")
	write := shell("echo text > written")

	asBot, err := box.Bot(t.Context(), write, dir, dir)
	require.NoError(t, err)
	assert.Contains(t, run(t, asBot).output, "Read-only file system")
	assert.NoFileExists(t, written)

	asBuild, err := box.Build(t.Context(), write, dir)
	require.NoError(t, err)
	assert.Equal(t, outcome{}, run(t, asBuild))
	assert.FileExists(t, written)
}

func TestScratchFilesLastForOneRun(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	assert.Equal(t, outcome{output: "note\n"}, runAsBot(t, box, "echo text > note; ls"))
	assert.Equal(t, outcome{}, runAsBot(t, box, "ls"))
}

func TestTheEnvironmentIsClean(t *testing.T) {
	t.Setenv("PERISCOPE_TEST_SECRET", "1")
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	environment := runAsBot(t, box, "env").output
	assert.Contains(t, environment, "HOME=/tmp\n")
	assert.NotContains(t, environment, "PERISCOPE_")
}

func TestTheKernelHoldsTheProgram(t *testing.T) {
	box := newSandbox(t, Options{Limits: Limits{MemoryMiB: 768, Processes: 50}})

	status := runAsBot(t, box, "cat /proc/self/status").output
	assert.Regexp(t, `\nSeccomp:\s+2\n`, status)
	assert.Regexp(t, `\nNoNewPrivs:\s+1\n`, status)
	assert.Regexp(t, `\nCapEff:\s+0+\n`, status)
	assert.Regexp(t, `\nUid:\s+[1-9]`, status)

	limits := runAsBot(t, box, "cat /proc/self/limits").output
	assert.Regexp(t, `\nMax processes\s+50\s+50\s`, limits)
	assert.Regexp(t, `\nMax stack size\s+8388608\s+8388608\s`, limits)
	assert.Regexp(t, `\nMax open files\s+64\s+64\s`, limits)
	assert.Regexp(t, `\nMax file size\s+16777216\s+16777216\s`, limits)

	for _, kind := range []string{"net", "pid", "ipc", "mnt"} {
		path := "/proc/self/ns/" + kind
		outside, err := os.Readlink(path)
		require.NoError(t, err)
		inside := runAsBot(t, box, "readlink "+path).output
		assert.Contains(t, inside, kind+":")
		assert.NotContains(t, inside, outside)
	}
}

func TestAFailureSaysHowTheProgramEnded(t *testing.T) {
	box := newSandbox(t, Options{Limits: Limits{MemoryMiB: 16, Processes: 16}})
	want := outcome{output: "wrong\n", failure: "exited with status 3"}
	assert.Equal(t, want, runAsBot(t, box, "echo wrong >&2; exit 3"))
	assert.Equal(t, "was killed by SIGTERM", runAsBot(t, box, "kill $$").failure)

	const hold32MB = "text=$(yes | head -c 32000000); sleep 60"
	assert.Equal(t, "was killed for using more than 16 MiB of memory", runAsBot(t, box, hold32MB).failure)
}

func TestAProgramThatCannotRunIsAnErrorAndNoFailure(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	missing := filepath.Join(t.TempDir(), "missing")
	confined, err := box.Bot(t.Context(), bot.Command{Path: missing, Args: []string{missing}}, "/tmp")
	require.NoError(t, err)

	_, err = bot.RunConfined(t.Context(), confined, io.Discard)
	assert.EqualError(t, err, "the sandbox did not start: run "+missing+": no such file or directory")
}

// A callOnWrite calls a function once a program has shown that it is running.
type callOnWrite func()

func (call callOnWrite) Write(chunk []byte) (int, error) {
	call()
	return len(chunk), nil
}

func TestASandboxThatIsKilledFromOutsideIsAnErrorAndNoFailure(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	confined, err := box.Bot(t.Context(), shell("echo running; sleep 3600"), "/tmp")
	require.NoError(t, err)

	killSandbox := func() {
		// The keeper comes first, and then the sandbox's outer process.
		assert.NoError(t, syscall.Kill(keeper.Descendants(os.Getpid())[1], syscall.SIGKILL))
	}
	_, err = bot.RunConfined(t.Context(), confined, callOnWrite(killSandbox))
	assert.EqualError(t, err, "the sandbox was killed by SIGKILL from outside")
}

func TestABotCannotPassItsEndOffAsTheSandboxs(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	assert.Contains(t, runAsBot(t, box, "kill -KILL 0").output, "not permitted")
	assert.Equal(t, "was killed by SIGKILL", runAsBot(t, box, "kill -KILL $$").failure)
}

func TestCancellingKillsTheProgram(t *testing.T) {
	box := newSandbox(t, Options{Limits: DefaultLimits()})
	confined, err := box.Bot(t.Context(), shell("echo running; sleep 3600"), "/tmp")
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = bot.RunConfined(ctx, confined, callOnWrite(cancel))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestABotsVariablesActOnlyOnTheBot(t *testing.T) {
	command := shell(`echo "has $LD_PRELOAD"`)
	command.Env = []string{"LD_PRELOAD=/missing.so"}
	confined, err := newSandbox(t, Options{Limits: DefaultLimits()}).Bot(t.Context(), command, "/tmp")
	require.NoError(t, err)
	output := run(t, confined).output
	assert.Contains(t, output, "has /missing.so")
	// Each program that is started with the variable complains of the missing library.
	assert.Equal(t, 1, strings.Count(output, "cannot be preloaded"), output)
}

func TestAZeroByteCannotStartAnotherVariable(t *testing.T) {
	command := shell("true")
	command.Env = []string{"A=1\x00LD_PRELOAD=/missing.so"}
	confined, err := newSandbox(t, Options{Limits: DefaultLimits()}).Bot(t.Context(), command, "/tmp")
	require.NoError(t, err)
	_, err = bot.RunConfined(t.Context(), confined, io.Discard)
	assert.ErrorContains(t, err, "zero byte")
}
