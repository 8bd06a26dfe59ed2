// Package debugger runs a bot under a debugger. The game's input comes from a file, which leaves the keyboard to the
// debugger.
package debugger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

// The debuggers that are known.
const (
	gdb = "gdb"
	pdb = "pdb"
)

// Names lists the debuggers.
func Names() []string { return []string{gdb, pdb} }

// A Target is a bot, and the game that it is to be taken through.
type Target struct {
	Command bot.Command
	Input   string
	// Stop, if set, is the turn that the user wants to look at.
	Stop *Stop
}

// A Stop is the start of a turn.
type Stop struct {
	// Label names the turn for people.
	Label string
	// OwnTurn counts the bot's turns from 1, and is 0 for placing or joining.
	OwnTurn int
	// Offset is where the turn starts in the input, in bytes.
	Offset int
}

// A Terminal is where the user talks to the debugger.
type Terminal struct {
	Keyboard io.Reader
	Screen   io.Writer
	Errors   io.Writer
}

// Run waits for one of the [Names] to end, and returns its exit status.
func Run(ctx context.Context, name string, target Target, terminal Terminal) (int, error) {
	// Ctrl-C is the debugger's, which stops the bot with it. An ignored signal would be inherited, so it is caught.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	dir, err := os.MkdirTemp("", "periscope-debug-")
	if err != nil {
		return 0, fmt.Errorf("make a folder for the bot's input: %w", err)
	}
	defer os.RemoveAll(dir)
	command, err := prepare(name, target, dir)
	if err != nil {
		return 0, err
	}

	cmd := program.Command(ctx, command.Path, command.Args)
	cmd.Env = slices.Concat(os.Environ(), command.Env)
	cmd.Stdin = terminal.Keyboard
	cmd.Stdout = terminal.Screen
	cmd.Stderr = terminal.Errors
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exit.ExitCode(), nil
	}
	if err != nil {
		return 0, fmt.Errorf("run the bot under %s: %w", name, err)
	}
	return 0, nil
}

// prepare writes what the debugger needs into a folder, and returns the command that starts it.
func prepare(name string, target Target, dir string) (bot.Command, error) {
	inputPath := filepath.Join(dir, "input.txt")
	if err := os.WriteFile(inputPath, []byte(target.Input), 0o600); err != nil {
		return bot.Command{}, fmt.Errorf("write the bot's input: %w", err)
	}
	if name == pdb {
		return underPDB(target, dir, inputPath)
	}
	return underGDB(target, dir, inputPath)
}
