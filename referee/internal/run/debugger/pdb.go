package debugger

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/languages/python"
	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

// underPDB leaves the bot's command as it is. Python imports sitecustomize before any script, whatever starts that.
func underPDB(target Target, dir, inputPath string) (bot.Command, error) {
	command := target.Command
	if !isPython(command) {
		return bot.Command{}, fmt.Errorf("pdb needs a Python bot, and this one is run by %s",
			filepath.Base(command.Path))
	}
	hookPath := filepath.Join(dir, "sitecustomize.py")
	if err := os.WriteFile(hookPath, []byte(python.DebuggerHook()), 0o600); err != nil {
		return bot.Command{}, fmt.Errorf("write the module that starts pdb: %w", err)
	}

	searchPath := slices.Concat([]string{dir}, filepath.SplitList(pythonPathOf(command)))
	command.Env = append(slices.Clip(command.Env),
		"PYTHONPATH="+strings.Join(searchPath, string(filepath.ListSeparator)),
		"PERISCOPE_DEBUG_INPUT="+inputPath)
	if target.Stop != nil {
		command.Env = append(command.Env,
			"PERISCOPE_DEBUG_OFFSET="+strconv.Itoa(target.Stop.Offset),
			"PERISCOPE_DEBUG_TURN="+target.Stop.Label)
	}
	return command, nil
}

func isPython(command bot.Command) bool {
	return slices.Contains([]string{"python", "pypy", "py"}, program.Name(command.Path))
}

// pythonPathOf returns the PYTHONPATH that a command would have had.
func pythonPathOf(command bot.Command) string {
	for _, variable := range slices.Backward(command.Env) {
		if value, found := strings.CutPrefix(variable, "PYTHONPATH="); found {
			return value
		}
	}
	return os.Getenv("PYTHONPATH")
}
