package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/bot"
	"github.com/periscope-referee/periscope/referee/internal/match"
	"github.com/periscope-referee/periscope/referee/internal/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/toolchain"
	"github.com/periscope-referee/periscope/replays"
)

// BossCommand is the referee's own command that runs a boss.
const BossCommand = "boss"

// Players turns what the user gave for each seat into bots that can be started.
func Players(ctx context.Context, league *leagues.League, bots []string, box *sandbox.Sandbox) ([]match.Player, error) {
	var players []match.Player
	for _, text := range bots {
		player, err := Player(ctx, league, text, box)
		if err != nil {
			return nil, fmt.Errorf("the bot %s cannot start: %w", bot.Quote(player.Name), err)
		}
		players = append(players, player)
	}
	return players, nil
}

// Player takes a command line, a source file, which it builds if need be, or boss:NAME.
// If there is a sandbox, all but a boss go into it.
func Player(ctx context.Context, league *leagues.League, text string, box *sandbox.Sandbox) (match.Player, error) {
	command, err := resolve(ctx, league, text, box)
	return match.Player{Player: replays.Player{Name: shortName(text), Command: text}, Run: command}, err
}

func resolve(ctx context.Context, league *leagues.League, text string, box *sandbox.Sandbox) (bot.Command, error) {
	if name, isBoss := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "boss:"); isBoss {
		if bosses := Of(league.Game).Bosses(); !slices.Contains(bosses, name) {
			return bot.Command{}, fmt.Errorf("there is no boss:%s; this game has boss:%s", name, strings.Join(bosses, ", boss:"))
		}
		return bot.Self(BossCommand, name)
	}
	command, err := bot.Split(text)
	if err != nil {
		return bot.Command{}, err
	}
	return toolchain.Prepare(ctx, command, box)
}

// shortName keeps the end of a long command, where the bot's file usually is.
func shortName(command string) string {
	const most = 40
	name := []rune(strings.TrimSpace(command))
	if len(name) <= most {
		return string(name)
	}
	return "..." + string(name[len(name)-most+3:])
}
