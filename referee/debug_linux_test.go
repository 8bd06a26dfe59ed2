package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// In the recorded game, seat 0 starts at x = 7 and sails east. So on its turn 3, which is the replay's turn 5, x is 9.
const (
	eastward  = `recite "7 5" "MOVE E" "MOVE E" "MOVE E" "MOVE S"`
	surfacing = `recite "7 9" SURFACE SURFACE SURFACE`
)

const cBotToDebug = `#include <stdio.h>
static void play(int x) {
    int doubled = 2 * x;
    puts("MOVE E");
}
int main(int argc, char **argv) {
    char line[100];
    printf("argument: %s\n", argv[1]);
    for (int i = 0; i < 16; i++) fgets(line, sizeof line, stdin);
    puts("7 5");
    for (int x; fgets(line, sizeof line, stdin) && sscanf(line, "%d", &x) == 1;) {
        fgets(line, sizeof line, stdin);
        fgets(line, sizeof line, stdin);
        play(x);
    }
}
`

const pythonBotToDebug = `for _ in range(16):
    input()
print("7 5")
while True:
    x = int(input().split()[0])
    input()
    input()
    breakpoint()
    print("MOVE E", 1 // (10 - x))
`

// A debugRig is a folder with a recorded game and a bot.
type debugRig struct {
	t   *testing.T
	dir string
}

func newDebugRig(t *testing.T, name, source string, tools ...string) debugRig {
	for _, tool := range tools {
		rig.SkipWithout(t, tool, exec.Command(tool, "--version").Run())
	}
	// The space is for the quoting of paths.
	r := debugRig{t: t, dir: filepath.Join(t.TempDir(), "my bots")}
	require.NoError(t, os.MkdirAll(filepath.Join(r.dir, "tmp"), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(r.dir, name), []byte(source), 0o666))
	r.run("", "play", eastward, surfacing, "--seed", "1337", "--clock", "none", "--replay", "lost.json")
	return r
}

// run returns all that the referee prints, with the given text typed on its keyboard.
func (r debugRig) run(typed string, args ...string) string {
	ctx, cancel := context.WithTimeout(r.t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "referee", args...)
	cmd.Dir = r.dir
	cmd.Env = append(os.Environ(),
		"PERISCOPE_CACHE="+filepath.Join(r.dir, "cache"), "TMPDIR="+filepath.Join(r.dir, "tmp"))
	cmd.Stdin = strings.NewReader(typed)
	output, err := cmd.CombinedOutput()
	require.NoError(r.t, err, "%s", output)
	return string(output)
}

func (r debugRig) debug(typed string, args ...string) string {
	output := r.run(typed, append([]string{"replay", "rerun", "lost.json", "--seat", "0"}, args...)...)
	left, err := filepath.Glob(filepath.Join(r.dir, "tmp", "periscope-debug-*"))
	require.NoError(r.t, err)
	assert.Empty(r.t, left)
	return output
}

func TestGDBStopsOnTheChosenTurnWithSourceAndVariables(t *testing.T) {
	t.Parallel()
	r := newDebugRig(t, "bot.c", cBotToDebug, "gdb", "gcc")
	// Without its original, the source can only come from the build.
	typed := "shell rm bot.c\nto-turn play\nnext\nprint doubled\nkill\nquit\n"
	output := r.debug(typed, "bot.c 'a b'", "--turn", "5", "--debug", "gdb")

	assert.Contains(t, output, "To reach turn 5 (the bot's turn 3), type: to-turn FUNCTION")
	assert.Contains(t, output, "argument: a b\n")
	assert.Contains(t, output, "play (x=9)")
	assert.Contains(t, output, "int doubled = 2 * x;")
	assert.Contains(t, output, "$1 = 18")
}

func TestPDBHasTheKeyboardWhileTheBotReadsTheGame(t *testing.T) {
	t.Parallel()
	r := newDebugRig(t, "bot.py", pythonBotToDebug, "python3")

	output := r.debug("p 'read', x\ncontinue\np 'break', x\nquit\n", "bot.py", "--own-turn", "3", "--debug", "pdb")
	assert.Contains(t, output, "The bot has begun to read turn 5 (the bot's turn 3).")
	assert.Contains(t, output, "bot.py(6)<module>()")
	assert.Contains(t, output, "('read', 9)", "earlier breakpoints are passed over")
	assert.Contains(t, output, "('break', 9)")
	assert.NotContains(t, output, "Traceback")

	typed := "p 'first', x\n" + strings.Repeat("continue\n", 4) + "p 'crash', x\nquit\n"
	output = r.debug(typed, "python3 bot.py", "--debug", "pdb")
	assert.Contains(t, output, "('first', 7)")
	assert.Regexp(t, `(?s)ZeroDivisionError.*\('crash', 10\)`, output)
}
