package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"referee": main, "recite": recite, "status": status})
}

// TestScripts uses the referee as a user does. Set UPDATE_SCRIPTS=1 to rewrite the expected files.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("..")
	require.NoError(t, err)
	// Under Wine there is no go command, and the scripts that need one are left out.
	goCache, _ := exec.Command("go", "env", "GOCACHE").Output()
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// No bot may lose on time because the machine is busy, nor pause as it exits under the race detector.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("PATIENT", "--clock=none")
			env.Setenv("REPO", repo)
			env.Values[scriptT{}] = env.T()
			env.Setenv("PERISCOPE_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("GOCACHE", strings.TrimSpace(string(goCache)))
			// Version managers find their toolchains through these.
			const passedOn = "PYENV_ROOT RUSTUP_HOME CARGO_HOME JAVA_HOME NVM_DIR DOTNET_ROOT HOME USERPROFILE"
			for name := range strings.FieldsSeq(passedOn) {
				if value, set := os.LookupEnv(name); set {
					env.Setenv(name, value)
				}
			}
			languages := filepath.Join(env.WorkDir, ".languages.yaml") // and never the developer's own
			env.Setenv("PERISCOPE_LANGUAGES", languages)
			return os.WriteFile(languages, nil, 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs": needs, "guide": guide, "barepath": barePath, "python": python,
		},
	})
}

// needs skips a script unless a command works. With PERISCOPE_TEST_ALL set, as in CI, it fails instead.
func needs(ts *testscript.TestScript, _ bool, command []string) {
	if err := execTool(ts, command); err != nil {
		if os.Getenv("PERISCOPE_TEST_ALL") != "" {
			ts.Fatalf("needs %s: %v", command[0], err)
		}
		ts.Value(scriptT{}).(testscript.T).Skip("needs " + command[0])
	}
}

// python runs Python, which has another name on Windows.
func python(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(execTool(ts, append([]string{"python3"}, args...)))
}

// execTool finds a program as the referee does, and runs it.
func execTool(ts *testscript.TestScript, command []string) error {
	path, err := program.Find(command[0])
	if err != nil {
		return err
	}
	return ts.Exec(path, command[1:]...)
}

type scriptT struct{}

// barePath leaves on the PATH only its first folder, which holds the scripts' own commands.
func barePath(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("PATH", filepath.SplitList(ts.Getenv("PATH"))[0])
}

// guide does to a starter what a step of the newcomer's guide says, with the guide's own Python. The step "fire"
// replaces two methods, "draw" adds drawings, and "split" moves the geometry into sea.py. "sooner" and "late" are from
// the arena's guide, and "parameters" is from the tuner's.
func guide(ts *testscript.TestScript, _ bool, args []string) {
	step := args[0]
	blocks := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(ts.ReadFile(args[1]), -1)
	path := ts.MkAbs(args[2])
	bot := ts.ReadFile(path)
	between := func(from, to string) string { return bot[strings.Index(bot, from):strings.Index(bot, to)] }

	switch step {
	case "fire":
		bot = strings.Replace(bot, between("    def observe", "    def sail"), blocks[0][1]+"\n", 1)
	case "draw":
		bot = regexp.MustCompile(`(?m)^.*the enemy may be on.*\n`).ReplaceAllLiteralString(bot, blocks[1][1])
		bot = strings.Replace(bot, "        x, y = max(targets", blocks[2][1]+"        x, y = max(targets", 1)
	case "sooner":
		bot = strings.Replace(bot, ">= 0.8", ">= 0.5", 1)
	case "late":
		bot = strings.Replace(bot, between("    def play", "    enemy: set"), blocks[0][1]+"\n", 1)
	case "parameters":
		bot = strings.Replace(bot, "\n\n\n@dataclass", "\n"+blocks[0][1]+"\n\n@dataclass", 1)
		bot = strings.Replace(bot, ">= 0.8", ">= SURE", 1)
		bot = strings.Replace(bot, "            return room, -WALL_WEIGHT * free_nearby\n", blocks[1][1], 1)
	default:
		constants := between("Cell = ", "DEVICES = ")
		functions := between("def step", "def device_to_charge")
		ts.Check(os.WriteFile(filepath.Join(filepath.Dir(path), "sea.py"), []byte(constants+functions), 0o666))
		bot = strings.NewReplacer(constants, blocks[3][1], functions, "").Replace(bot)
	}
	ts.Check(os.WriteFile(path, []byte(bot), 0o666))
}

// recite is a bot that gives its arguments as answers. One that starts with ! goes to stderr, and ? waits for ever.
// With nothing left to say, it exits with status 7.
func recite() {
	input := bufio.NewScanner(os.Stdin)
	unread := 16
	for _, answer := range os.Args[1:] {
		for ; unread > 0; unread-- {
			input.Scan()
		}
		if text, ok := strings.CutPrefix(answer, "!"); ok {
			fmt.Fprintln(os.Stderr, strings.ReplaceAll(os.ExpandEnv(text), "ESC", "\x1b"))
			continue
		}
		if answer == "?" {
			_, _ = io.Copy(io.Discard, os.Stdin)
		}
		fmt.Println(strings.ReplaceAll(answer, "ESC", "\x1b"))
		unread = 3
	}
	os.Exit(7)
}

// status runs the referee, and prints its exit status last.
func status() {
	fmt.Println("status", run())
}
