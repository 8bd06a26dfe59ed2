//go:build amd64 || arm64

package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// These tests look at the commands that a sandbox makes, and so need no bubblewrap.

// tempDir returns a folder whose path holds no link.
func tempDir(t *testing.T) string {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	return dir
}

// writeFile creates an executable file, and the folders above it. It returns the path.
func writeFile(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o755))
	return path
}

func argsText(command bot.Command) string { return strings.Join(command.Args, " ") + " " }

func TestABotsCommandIsWrapped(t *testing.T) {
	dir := tempDir(t)
	program := writeFile(t, dir, "bot", "")
	box := &Sandbox{Options: Options{Limits: DefaultLimits()}, bwrap: "/path/to/bwrap"}
	inner := bot.Command{Path: program, Args: []string{"./bot", "-x"}, Env: []string{"DEPTH=3"}, Source: "bot.c"}
	command, err := box.Bot(t.Context(), inner, "/job/dir", "/job/dir/book")
	require.NoError(t, err)

	assert.Equal(t, "/path/to/bwrap", command.Path)
	assert.Equal(t, "bot.c", command.Source)
	want := &bot.Confinement{MemoryMiB: 768, Processes: 128, EnvPrefix: "PERISCOPE_INSIDE_", Inner: inner}
	assert.Equal(t, want, command.Confined)
	assert.Subset(t, command.Env, []string{"DEPTH=3", "HOME=/tmp", "GOMEMLIMIT=672MiB"})
	assert.Subset(t, command.Args, []string{"--die-with-parent", "--unshare-net", "--unshare-pid", "--unshare-user"})
	args := argsText(command)
	assert.Contains(t, args, " --cap-drop ALL ")
	assert.NotContains(t, args, " --cap-add ")
	assert.Contains(t, args, " --size 16777216 --tmpfs /tmp ")
	assert.Contains(t, args, " --dir /job --dir /job/dir --ro-bind /job/dir/book /job/dir/book ")
	assert.Contains(t, args, " --chdir /job/dir --remount-ro / ")
	assert.NotContains(t, args, " --bind ", "a bot can write to no folder of this machine's")
	assert.True(t, strings.HasSuffix(args, " -- /proc/self/fd/3 "+program+" -x "), args)
}

func TestABuildGetsItsFolderAndMoreRoom(t *testing.T) {
	box := &Sandbox{Options: Options{Limits: Limits{MemoryMiB: 64, Processes: 1000}}, ownUser: true}
	command, err := box.Build(t.Context(), bot.Command{Path: Referee, Args: []string{"referee", "kit"}}, "/job")
	require.NoError(t, err)

	assert.Equal(t, 2048, command.Confined.MemoryMiB)
	assert.Equal(t, 1000, command.Confined.Processes)
	args := argsText(command)
	assert.Contains(t, args, " --size 268435456 --tmpfs /tmp ")
	assert.Contains(t, args, " --bind /job /job --chdir /job ")
	assert.Contains(t, args, " --cap-add CAP_SETUID ")
	assert.NotContains(t, args, " --unshare-user ")
	assert.True(t, strings.HasSuffix(args, " -- /proc/self/fd/3 referee kit "), args)
}

func TestResourceLimitsFollowTheQuota(t *testing.T) {
	limits := resourceLimits(Limits{MemoryMiB: 100, Processes: 10}.forBot())
	want := map[int]uint64{
		unix.RLIMIT_NPROC:  10,
		unix.RLIMIT_NOFILE: 64,
		unix.RLIMIT_FSIZE:  16 << 20,
		unix.RLIMIT_DATA:   280 << 20,
		unix.RLIMIT_CORE:   0,
	}
	assert.Subset(t, limits, want)
}

func TestARuntimeIsToldItsShare(t *testing.T) {
	allowed := quota{memoryMiB: 300}
	wantedLines := map[string]string{
		"/jdk/java": "/jdk/java -Xmx204m -Xms32m -XX:MaxNewSize=17m -XX:ActiveProcessorCount=2 -XX:-UsePerfData Bot",
		"/jdk/javac": "/jdk/javac -J-Xmx204m -J-Xms32m -J-XX:MaxNewSize=17m -J-XX:ActiveProcessorCount=2 " +
			"-J-XX:-UsePerfData Bot",
		"/bin/node":    "/bin/node --max-old-space-size=187 --max-semi-space-size=5 Bot",
		"/bin/python3": "/bin/python3 Bot",
	}
	for path, want := range wantedLines {
		line := tool{path: path}.commandLine([]string{"name", "Bot"}, allowed)
		assert.Equal(t, want, strings.Join(line, " "))
	}
}

func TestOnlyAToolchainsOwnFolderIsMounted(t *testing.T) {
	dir := tempDir(t)
	home := filepath.Join(dir, "home")
	compiler := writeFile(t, dir, "toolchain/bin/compiler", "")
	writeFile(t, dir, "toolchain/lib/library", "")
	script := writeFile(t, home, "bin/script", "")
	writeFile(t, home, "lib/private", "")
	link := filepath.Join(home, "bin", "link")
	require.NoError(t, os.Symlink(script, link))
	notOnPath := writeFile(t, dir, "submission/bin/bot", "")
	writeFile(t, dir, "submission/lib/other", "")
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Dir(compiler)+":"+filepath.Dir(script))

	wantedTools := map[string]tool{
		compiler:  {path: compiler, roots: []string{filepath.Join(dir, "toolchain")}},
		script:    {path: script, roots: []string{script}},
		link:      {path: script, roots: []string{script}},
		notOnPath: {path: notOnPath, roots: []string{notOnPath}},
	}
	var box Sandbox
	for path, want := range wantedTools {
		assert.Equal(t, want, box.findTool(t.Context(), path), path)
	}

	hiding := Sandbox{Options: Options{Hidden: []string{filepath.Join(dir, "toolchain", "lib")}}}
	assert.Equal(t, []string{compiler}, hiding.findTool(t.Context(), compiler).roots, "it holds a hidden folder")
}

func TestKotlinsCompilerGetsItsOwnFolderAndAJVM(t *testing.T) {
	dir := tempDir(t)
	compiler := writeFile(t, dir, "kotlin/bin/kotlinc", "")
	writeFile(t, dir, "kotlin/lib/library", "")
	java := writeFile(t, dir, "jdk/bin/java", "")
	writeFile(t, dir, "jdk/lib/library", "")
	link := filepath.Join(dir, "kotlinc")
	require.NoError(t, os.Symlink(compiler, link))
	t.Setenv("HOME", dir)
	t.Setenv("PATH", dir+":"+filepath.Dir(java))

	want := tool{
		path:  compiler,
		roots: []string{filepath.Join(dir, "kotlin"), filepath.Join(dir, "jdk")},
		env:   []string{"JAVACMD=" + java},
	}
	var box Sandbox
	assert.Equal(t, want, box.findTool(t.Context(), link))
}

func TestOnlyAShimOnThePathIsAskedWhereItLeads(t *testing.T) {
	dir := tempDir(t)
	installation := filepath.Join(dir, "versions", "1")
	installed := writeFile(t, installation, "bin/go", "")
	writeFile(t, installation, "lib/library", "")
	script := "#!/bin/sh\necho " + bot.Quote(installation) + "\n"
	shim := writeFile(t, dir, "shims/go", script)
	lookalike := writeFile(t, dir, "submission/go", script)
	t.Setenv("PATH", filepath.Dir(shim))

	var box Sandbox
	assert.Equal(t, tool{path: installed, roots: []string{installation}}, box.findTool(t.Context(), shim))
	assert.Equal(t, tool{path: lookalike, roots: []string{lookalike}}, box.findTool(t.Context(), lookalike))
}

func TestWithoutBubblewrapTheErrorSaysWhatIsNeeded(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := New(t.Context(), Options{Limits: DefaultLimits()})
	assert.ErrorContains(t, err, "no sandbox: bwrap is not on the PATH. It needs Linux")
}
