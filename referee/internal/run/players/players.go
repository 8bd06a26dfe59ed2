// Package players turns the text of a BOT, as users type it, into a player that a match can start.
package players

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bridge"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/replays"
)

// ResolveAll is [Resolve] for several bots. Its error says which of them failed.
func ResolveAll(
	ctx context.Context, league *leagues.League, bots []string, box *sandbox.Sandbox,
) ([]match.Player, error) {
	tools := toolchain.New(box)
	var players []match.Player
	for _, text := range bots {
		player, err := resolve(ctx, league, text, tools)
		if err != nil {
			return nil, fmt.Errorf("the bot %s cannot start: %w", bot.Quote(player.Name), err)
		}
		players = append(players, player)
	}
	return players, nil
}

// Resolve takes a command line, boss:NAME, arena:NAME, a source file or a project's folder, and builds what needs
// building. If there is a sandbox, all but a boss go into it. The player has its name even if there is an error.
func Resolve(ctx context.Context, league *leagues.League, text string, box *sandbox.Sandbox) (match.Player, error) {
	return resolve(ctx, league, text, toolchain.New(box))
}

func resolve(
	ctx context.Context, league *leagues.League, text string, tools *toolchain.Toolchain,
) (match.Player, error) {
	if warning := bot.ClockWarning(league.Time); warning != "" {
		notice.Sayf(ctx, "%s", warning)
	}
	prepared, err := prepare(ctx, league, text, tools)
	return match.Player{
		Player:      replays.Player{Name: shortName(text), Command: text},
		Run:         prepared.Command,
		Fingerprint: prepared.Fingerprint,
	}, err
}

func prepare(
	ctx context.Context, league *leagues.League, text string, tools *toolchain.Toolchain,
) (toolchain.Bot, error) {
	if name, isBoss := bossName(text); isBoss {
		return prepareBoss(league, name)
	}
	if isHuman(text) {
		return toolchain.Bot{}, errors.New(
			"a person can take a seat only in `referee play`; write ./human for a file of that name")
	}
	command, err := bot.Split(text)
	if err != nil {
		return toolchain.Bot{}, err
	}
	if name, isBoss := bossName(command.Args[0]); isBoss && len(command.Args) == 1 {
		return prepareBoss(league, name, command.Env...)
	}
	if isInArena(command) {
		stored, err := loadFromArena(ctx, command, store.DefaultArena)
		if err != nil {
			return toolchain.Bot{}, err
		}
		return prepareFrozen(ctx, league, stored.Bot, tools)
	}
	prepared, err := prepareCommand(ctx, command, tools)
	if _, statErr := os.Stat(text); err != nil && statErr != nil {
		err = suggestArena(ctx, text, err)
	}
	return prepared, err
}

func prepareCommand(ctx context.Context, command bot.Command, tools *toolchain.Toolchain) (toolchain.Bot, error) {
	if bridge.IsWanted(command) {
		return bridged(ctx, command, tools)
	}
	return tools.Prepare(ctx, command)
}

// bridged prepares a bot that talks over TCP.
func bridged(ctx context.Context, command bot.Command, tools *toolchain.Toolchain) (toolchain.Bot, error) {
	if tools.IsConfined() {
		return toolchain.Bot{}, errors.New("a sandbox has no network, so the bot cannot connect to {port}")
	}
	prepared, err := tools.Prepare(ctx, command)
	if err != nil {
		return toolchain.Bot{}, err
	}
	prepared.Command, err = bridge.Wrap(prepared.Command)
	return prepared, err
}
