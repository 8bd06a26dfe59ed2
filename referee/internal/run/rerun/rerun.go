// Package rerun feeds a bot what one seat of a replay received, and compares its answers with the record.
package rerun

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/replays"
)

// A Request is a rerun as the user asked for it.
type Request struct {
	// Bot is the text of a BOT.
	Bot  string
	Seat SeatChoice
	// Turn, if set, is asked about even if earlier answers differ.
	Turn *TurnChoice
	// IsCheck makes a changed answer a failure.
	IsCheck bool
	// Timeout, if set, is how long an answer is waited for. Zero means for ever.
	Timeout *time.Duration
}

// Run builds the bot and feeds it one replay. The bot's stderr goes to the given writer.
func (r Request) Run(ctx context.Context, replay *replays.Replay, stderr io.Writer) (*Report, error) {
	script, err := r.Script(replay)
	if err != nil {
		return nil, err
	}
	command, err := r.build(ctx, replay)
	if err != nil {
		return nil, err
	}
	command.Stderr = stderr
	launcher := bot.NewLauncher()
	defer launcher.Close()

	// A plain rerun waits for ever, since someone may be holding the bot in a debugger.
	var timeout time.Duration
	if r.Timeout != nil || r.IsCheck || r.Turn != nil {
		timeout = r.timeoutFor(replay)
	}
	return script.run(ctx, launcher, command, timeout)
}

func (r Request) build(ctx context.Context, replay *replays.Replay) (bot.Command, error) {
	player, err := players.Resolve(ctx, &replay.League, r.Bot, nil)
	if err != nil {
		return bot.Command{}, fmt.Errorf("the bot cannot start: %w", err)
	}
	return player.Run, nil
}

// timeoutFor is by default so long that only a bot that is stuck reaches it.
func (r Request) timeoutFor(replay *replays.Replay) time.Duration {
	if r.Timeout != nil {
		return *r.Timeout
	}
	limits := match.Relaxed(replay.League.Time)
	return time.Duration(max(limits.FirstTurnMS+limits.StartupMS, limits.TurnMS)) * time.Millisecond
}

// run starts the bot with the replay's league and no clock. Unless a turn was chosen, it stops at the first difference,
// since the recorded input would no longer fit the bot's moves.
func (s *Script) run(
	ctx context.Context, launcher *bot.Launcher, command bot.Command, timeout time.Duration,
) (*Report, error) {
	command, err := s.withRules(command)
	if err != nil {
		return nil, err
	}
	stderr := &log{to: command.Stderr}
	if command.Stderr != nil {
		command.Stderr = stderr
		defer stderr.endLine()
	}
	if len(s.turns) > 0 {
		stderr.beginTurn(s.turns[0].TurnNumber) // The bot may write as soon as it starts.
	}
	running, err := launcher.Launch([]bot.Command{command}, leagues.TimeLimits{Clock: "none"})
	if err != nil {
		return nil, fmt.Errorf("the bot cannot start: %w", err)
	}
	defer running.Close()

	feed := feeder{script: s, bot: running, timeout: timeout, comparer: comparer{replay: s.replay}}
	report := &Report{Seat: s.seat, Player: s.replay.Players[s.seat].Name}
	for i, turn := range s.turns {
		if i > 0 {
			stderr.beginTurn(turn.TurnNumber)
		}
		result, err := feed.play(ctx, turn)
		if err != nil {
			return nil, fmt.Errorf("waiting for the answer to %s: %w", turn.TurnNumber, err)
		}
		if goesOn := report.add(result, s.chosen); !goesOn {
			break
		}
	}
	return report, nil
}

func (s *Script) withRules(command bot.Command) (bot.Command, error) {
	rules, err := match.RulesVariable(&s.replay.League)
	if err != nil {
		return bot.Command{}, err
	}
	command.Env = append(slices.Clip(command.Env), rules)
	return command, nil
}
