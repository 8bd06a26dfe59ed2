package debugger

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

// gdbStop defines the command to-turn. A program reads its input ahead, so gdb counts calls and not lines.
const gdbStop = `define to-turn
  tbreak $arg0
  ignore $bpnum %[1]d
  run
end
document to-turn
Run the bot up to %[2]s: to-turn FUNCTION, for a function that it calls once a turn.
end
echo To reach %[2]s, type: to-turn FUNCTION, for a function that the bot calls once a turn.\n
`

const gdbHint = `echo The bot reads the recorded input. Set breakpoints, and type: run\n
`

func underGDB(target Target, dir, inputPath string) (bot.Command, error) {
	if isPython(target.Command) {
		return bot.Command{}, errors.New("gdb would show Python itself, and not the bot; use --debug pdb")
	}
	path, err := program.Find(gdb)
	if err != nil {
		return bot.Command{}, errors.New("gdb is not installed, or not on the PATH")
	}
	script, err := gdbScript(target, inputPath)
	if err != nil {
		return bot.Command{}, err
	}
	scriptPath := filepath.Join(dir, "start.gdb")
	if err := os.WriteFile(scriptPath, []byte(script), 0o600); err != nil {
		return bot.Command{}, fmt.Errorf("write the commands for gdb: %w", err)
	}
	// A build is made in a folder that is then renamed, so gdb must be told that the source lies beside the program.
	sources := filepath.Dir(target.Command.Path)
	args := []string{gdb, "-quiet", "-directory", sources, "-command", scriptPath, target.Command.Path}
	return bot.Command{Path: path, Args: args, Env: target.Command.Env}, nil
}

func gdbScript(target Target, inputPath string) (string, error) {
	// The line is read by the shell that gdb starts the program with.
	words := []string{"set args"}
	for _, arg := range target.Command.Args[1:] {
		words = append(words, bot.Quote(arg))
	}
	words = append(words, "<", bot.Quote(inputPath))
	setArgs := strings.Join(words, " ")
	if strings.ContainsAny(setArgs, "\r\n") {
		return "", errors.New("gdb cannot pass on an argument that has a line ending")
	}
	if target.Stop == nil {
		return setArgs + "\n" + gdbHint, nil
	}
	earlierCalls := max(target.Stop.OwnTurn-1, 0)
	return setArgs + "\n" + fmt.Sprintf(gdbStop, earlierCalls, target.Stop.Label), nil
}
