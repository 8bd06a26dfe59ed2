package catalog

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/bot"
	"github.com/periscope-referee/periscope/referee/internal/match"
	"github.com/periscope-referee/periscope/replays"
)

// BossCommand is the referee's own command that runs a boss.
const BossCommand = "boss"

// Players turns what the user gave for each seat, a command line or boss:NAME, into bots that can be started.
func Players(league *leagues.League, bots []string) ([]match.Player, error) {
	var players []match.Player
	for seat, text := range bots {
		command, err := resolve(league, text)
		if err != nil {
			return nil, fmt.Errorf("the bot in seat %d cannot start: %w", seat, err)
		}
		players = append(players, match.Player{Player: replays.Player{Name: shortName(text), Command: text}, Run: command})
	}
	return players, nil
}

func resolve(league *leagues.League, text string) (bot.Command, error) {
	name, isBoss := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "boss:")
	if !isBoss {
		return bot.ParseCommand(text)
	}
	if bosses := Of(league.Game).Bosses(); !slices.Contains(bosses, name) {
		return bot.Command{}, fmt.Errorf("there is no boss:%s; this game has boss:%s", name, strings.Join(bosses, ", boss:"))
	}
	self, err := os.Executable()
	return bot.Command{Path: self, Args: []string{self, BossCommand, name}}, err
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
