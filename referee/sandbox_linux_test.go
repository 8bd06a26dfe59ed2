package main

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// needSandbox skips a test unless the sandbox works and the programs are installed.
func needSandbox(t *testing.T, programs ...string) {
	_, err := sandbox.New(t.Context(), sandbox.Options{Limits: sandbox.DefaultLimits()})
	rig.SkipWithout(t, "a sandbox", err)
	for _, program := range programs {
		_, err := exec.LookPath(program)
		rig.SkipWithout(t, program, err)
	}
}

// A rogueTest is a folder in which one user has the referee play testdata/rogue.c.
type rogueTest struct {
	*testing.T
	dir string
	// user is nil for the one who runs the tests.
	user *syscall.Credential
}

// asEachUser runs a test as this user. If that is root, it also runs it as an ordinary user, whose sandbox differs.
func asEachUser(t *testing.T, test func(r rogueTest)) {
	t.Parallel()
	needSandbox(t, "gcc")
	users := map[string]*syscall.Credential{"this user": nil}
	if os.Geteuid() == 0 {
		const nobody = 65534
		users["nobody"] = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	for name, user := range users {
		t.Run(name, func(t *testing.T) { test(newRogueTest(t, user)) })
	}
}

// newRogueTest copies the referee and the bot to a folder that any user can reach.
func newRogueTest(t *testing.T, user *syscall.Credential) rogueTest {
	r := rogueTest{T: t, dir: t.TempDir(), user: user}
	require.NoError(t, os.Chmod(filepath.Dir(r.dir), 0o755))
	require.NoError(t, os.Chmod(r.dir, 0o777))
	self, err := os.Executable()
	require.NoError(t, err)
	r.copyIn(self, "referee")
	r.copyIn("testdata/rogue.c", "rogue.c")
	return r
}

func (r rogueTest) path(name string) string { return filepath.Join(r.dir, name) }

func (r rogueTest) copyIn(source, name string) {
	data, err := os.ReadFile(source)
	require.NoError(r, err)
	// A process that another test forked meanwhile would hold the file open for writing, and then it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	require.NoError(r, os.WriteFile(r.path(name), data, 0o755))
}

// runReferee returns stdout and stderr together.
func (r rogueTest) runReferee(args ...string) ([]byte, error) {
	cmd := exec.Command("./referee", args...)
	cmd.Dir = r.dir
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: r.user}
	cmd.Env = []string{
		"PATH=/usr/local/bin:/usr/bin:/bin",
		"PERISCOPE_CACHE=" + r.path("cache"),
		"SECRET=1",
		"GORACE=atexit_sleep_ms=0",
	}
	return cmd.CombinedOutput()
}

// fault has the rogue make an attempt, and returns how its game ended. The opponent takes 500 ms over its first move.
func (r rogueTest) fault(attempt string, flags ...string) game.Fault {
	const opponent = `sh -c 'echo 7 5; head -n 17 >/dev/null; sleep 0.5; echo SURFACE; cat >/dev/null'`
	args := []string{"play", "rogue.c " + attempt, opponent, "--seed=1337", "--clock=none", "--no-replay", "--json"}
	output, err := r.runReferee(append(args, flags...)...)
	require.NoError(r, err, "%s", output)
	var summary struct{ Result game.Result }
	require.NoError(r, json.Unmarshal(output, &summary))
	require.NotEmpty(r, summary.Result.Faults)
	return summary.Result.Faults[0]
}

// outcome returns the number that the rogue prints before it exits. For a yes or no, that is 1 or 0.
func (r rogueTest) outcome(attempt string, flags ...string) int {
	fault := r.fault(attempt, flags...)
	number, err := strconv.Atoi(fault.Stderr)
	require.NoError(r, err, "%s: %+v", attempt, fault)
	return number
}

// sandboxed returns an attempt's outcome in the sandbox.
func (r rogueTest) sandboxed(attempt string) int { return r.outcome(attempt, "--sandbox") }

func TestASandboxedBotReachesNothing(t *testing.T) {
	asEachUser(t, func(r rogueTest) {
		r.checkWhatWorksOnlyOutside()
		r.checkBuildFolders()
		for _, attempt := range []string{"write=/new", "root", "count-files"} {
			assert.Zero(r, r.sandboxed(attempt), attempt)
		}
		assert.Equal(r, 2, r.sandboxed("count-processes"), "it sees itself and the sandbox's first process")
		for _, allowed := range []string{"variable=PERISCOPE_RULES", "read=/dev/stdin", "write=/dev/stderr"} {
			assert.Equal(r, 1, r.sandboxed(allowed), allowed)
		}
		r.checkTheCompilerIsConfined()
	})
}

func (r rogueTest) checkWhatWorksOnlyOutside() {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(r, err)
	defer func() { _ = listener.Close() }()
	port := listener.Addr().(*net.TCPAddr).Port

	attempts := []string{"read=" + r.path("rogue.c"), "variable=SECRET", fmt.Sprint("connect=", port), "share-memory"}
	for _, attempt := range attempts {
		assert.Equal(r, 1, r.outcome(attempt), "%s, without a sandbox", attempt)
		assert.Zero(r, r.sandboxed(attempt), attempt)
	}
}

// checkBuildFolders needs the rogue to have been built twice: once with the sandbox, and once without.
func (r rogueTest) checkBuildFolders() {
	sources, err := filepath.Glob(r.path("cache/*/rogue.c"))
	require.NoError(r, err)
	require.Len(r, sources, 2)
	readable := 0
	for _, source := range sources {
		readable += r.sandboxed("read=" + source)
		assert.Zero(r, r.sandboxed("write="+source), source)
	}
	assert.Equal(r, 1, readable, "only its own build shows")
}

func (r rogueTest) checkTheCompilerIsConfined() {
	source := fmt.Appendf(nil, "#include %q\n", r.path("rogue.c"))
	require.NoError(r, os.WriteFile(r.path("includer.c"), source, 0o644))
	output, err := r.runReferee("play", "includer.c", "boss:wood2", "--sandbox")
	assert.Error(r, err)
	assert.Contains(r, string(output), "rogue.c: No such file")
}

func TestASandboxedBotIsHeldToItsLimits(t *testing.T) {
	asEachUser(t, func(r rogueTest) {
		assert.Equal(r, 16, r.sandboxed("fill-scratch"))
		assert.InDelta(r, 126, r.sandboxed("start-children"), 1)
		assert.Equal(r, "was killed for using more than 768 MiB of memory", r.fault("hold-memory", "--sandbox").Text)
		assert.Contains(r, r.fault("hold-sockets", "--sandbox").Text, "768 MiB of memory")
		assert.Equal(r, "SIGSEGV", r.fault("segfault", "--sandbox").Signal)
		assert.Greater(r, r.sandboxed("longest-freeze"), 400, "it is frozen through the opponent's turn")

		require.NoError(r, os.WriteFile(r.path("notes"), nil, 0o644))
		output, err := r.runReferee("play", "./notes", "boss:wood2", "--sandbox")
		assert.Error(r, err, "a bot that cannot start loses no game")
		assert.Contains(r, string(output), "the sandbox did not start")
	})
}

func TestEveryStarterPlaysInTheSandbox(t *testing.T) {
	t.Parallel()
	programOfLanguage := map[string]string{
		"bash":       "bash",
		"c":          "gcc",
		"cpp":        "g++",
		"csharp":     "dotnet",
		"kotlin":     "kotlinc",
		"typescript": "node",
		"go":         "go",
		"java":       "javac",
		"javascript": "node",
		"lua":        "lua5.4",
		"perl":       "perl",
		"php":        "php",
		"python":     "python3",
		"ruby":       "ruby",
		"rust":       "rustc",
	}
	for language, program := range programOfLanguage {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			needSandbox(t, program)
			dir := t.TempDir()
			created := referee(t, "kit", "new", language, dir, "--json")
			var starter struct{ File string }
			require.NoError(t, json.Unmarshal([]byte(created), &starter))

			play := exec.Command("referee", "play", starter.File, "boss:wood2",
				"--sandbox", "--seed=1", "--clock=none", "--no-replay", "--json")
			play.Env = append(play.Environ(), "PERISCOPE_CACHE="+filepath.Join(dir, "cache"))
			output, err := play.CombinedOutput()
			require.NoError(t, err, "%s", output)
			assert.NotContains(t, string(output), `"faults"`)
			assert.Contains(t, string(output), `"cause": "sunk"`)
		})
	}
}
