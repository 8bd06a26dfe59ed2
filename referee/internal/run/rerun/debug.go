package rerun

import (
	"context"
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/run/debugger"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/replays"
)

// ForDebugger builds the bot for a debugger, and gives it the seat's whole input.
func (r Request) ForDebugger(ctx context.Context, replay *replays.Replay) (debugger.Target, error) {
	script, err := r.Script(replay)
	if err != nil {
		return debugger.Target{}, err
	}
	command, err := players.ResolveForDebugger(ctx, &replay.League, r.Bot)
	if err != nil {
		return debugger.Target{}, fmt.Errorf("the bot cannot start: %w", err)
	}
	command, err = script.withRules(command)
	if err != nil {
		return debugger.Target{}, err
	}
	target := debugger.Target{Command: command, Input: script.inputBefore(len(script.inputs))}
	if turn := script.chosen; turn != nil {
		target.Stop = &debugger.Stop{
			Label:   turn.String(),
			OwnTurn: turn.OwnTurn,
			Offset:  len(script.inputBefore(turn.start)),
		}
	}
	return target, nil
}
