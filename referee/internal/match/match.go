// Package match plays one game between bots and records it. It knows no game's rules.
package match

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/bot"
	"github.com/periscope-referee/periscope/replays"
)

// A Player is a bot that is ready to be started.
type Player struct {
	replays.Player
	Run bot.Command
}

// A Spec is all that decides a match, but for the bots' answers.
type Spec struct {
	League *leagues.League
	Seed   int64
	// Map is a hand-made map, or empty for the seed's.
	Map     []string
	Players []Player
}

// Play plays a match to its end. A bot's fault is part of the result; an error means that there is no result.
func Play(ctx context.Context, launcher *bot.Launcher, spec Spec) (*replays.Replay, error) {
	var players []replays.Player
	for _, player := range spec.Players {
		players = append(players, player.Player)
	}
	replay, g, err := replays.New(spec.League, spec.Seed, spec.Map, players)
	if err != nil {
		return nil, err
	}
	replay.PlayedAt = time.Now().UTC().Truncate(time.Second)

	table, err := launch(launcher, spec)
	if err != nil {
		return nil, err
	}
	err = referee(ctx, g, table, replay)
	lastWords := table.Close()
	if err != nil {
		return nil, err
	}
	for seat, stderr := range lastWords {
		addToLastTurn(replay, seat, stderr)
	}
	replay.Result = g.Result()
	return replay, nil
}

func launch(launcher *bot.Launcher, spec Spec) (*bot.Table, error) {
	rules, err := RulesVariable(spec.League)
	if err != nil {
		return nil, err
	}
	var commands []bot.Command
	for _, player := range spec.Players {
		command := player.Run
		command.Env = append(slices.Clip(command.Env), rules)
		commands = append(commands, command)
	}
	table, err := launcher.Launch(commands, spec.League.Time)
	if failed, ok := errors.AsType[*bot.StartError](err); ok {
		return nil, fmt.Errorf("the bot %s cannot start: %w", bot.Quote(spec.Players[failed.Seat].Name), err)
	}
	return table, err
}

// RulesVariable is the environment entry that tells a bot its league, since the protocol carries no ranges or damage.
func RulesVariable(league *leagues.League) (string, error) {
	text, err := json.Marshal(league)
	return "PERISCOPE_RULES=" + string(text), err
}

func referee(ctx context.Context, g game.Game, table *bot.Table, replay *replays.Replay) error {
	send(table, g.Start())
	for waiting := g.Waiting(); len(waiting) > 0; waiting = g.Waiting() {
		reply, err := table.Answer(ctx, g.Turn(), waiting)
		if err != nil {
			return err
		}
		turn := replays.Turn{Turn: g.Turn(), Seat: waiting[0], Line: reply.Line, MS: bot.Milliseconds(reply.Took), Stderr: reply.Stderr}
		if reply.Overrun != "" {
			turn.Warnings = []game.Warning{{Code: replays.OverrunCode, Text: reply.Overrun}}
		}

		var step game.Step
		if reply.Fault != nil {
			turn.Forfeit, step = reply.Fault.Kind, g.Forfeit(*reply.Fault)
		} else {
			step = g.Answer(turn.Seat, reply.Line)
		}
		replay.Record(turn, step)
		send(table, step.Send)
	}
	return nil
}

func send(table *bot.Table, messages []game.Message) {
	for _, message := range messages {
		table.Send(message.Seat, message.Text)
	}
}

func addToLastTurn(replay *replays.Replay, seat int, stderr string) {
	for i := len(replay.Turns) - 1; i >= 0; i-- {
		if replay.Turns[i].Seat == seat {
			replay.Turns[i].Stderr += stderr
			return
		}
	}
}
