package players

import (
	"context"
	"errors"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bridge"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// ResolveForDebugger is like [Resolve], but builds for a debugger. It refuses a bot that the referee itself would run.
func ResolveForDebugger(ctx context.Context, league *leagues.League, text string) (bot.Command, error) {
	if _, isBoss := bossName(text); isBoss {
		return bot.Command{}, errors.New("a boss is part of the referee, and cannot be debugged")
	}
	if IsInArena(text) {
		return bot.Command{}, errors.New("debug a frozen bot from its files, which `referee arena export` writes out")
	}
	if command, err := bot.Split(text); err == nil && bridge.IsWanted(command) {
		return bot.Command{}, errors.New("under a debugger the input comes from a file, so the bot cannot use {port}")
	}
	prepared, err := prepare(ctx, league, text, toolchain.NewForDebugger())
	return prepared.Command, err
}
