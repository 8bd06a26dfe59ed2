package players

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// BossCommand is the referee's own command that runs a boss.
const BossCommand = "boss"

func bossName(text string) (name string, isBoss bool) {
	return strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "boss:")
}

// BossOf returns the BOT of the boss that has the league's name, or else of the game's strongest.
func BossOf(league *leagues.League) string {
	bosses := games.Of(league.Game).Bosses
	if slices.Contains(bosses, league.Name) {
		return "boss:" + league.Name
	}
	return "boss:" + bosses[len(bosses)-1]
}

// CheckBoss makes sure that a league's game has a boss of this name.
func CheckBoss(league *leagues.League, name string) error {
	bosses := games.Of(league.Game).Bosses
	if !slices.Contains(bosses, name) {
		return fmt.Errorf("there is no boss:%s in league %s, which has boss:%s",
			name, league.Name, strings.Join(bosses, ", boss:"))
	}
	return nil
}

func prepareBoss(league *leagues.League, name string, env ...string) (toolchain.Bot, error) {
	if err := CheckBoss(league, name); err != nil {
		return toolchain.Bot{}, err
	}
	command, err := bot.Self(BossCommand, name)
	if err != nil {
		return toolchain.Bot{}, err
	}
	command.Env = env
	identify := func() *fingerprint.Fingerprint {
		return fingerprint.OfBoss(games.Of(league.Game).BossRevision, command.Path)
	}
	return toolchain.Bot{Command: command, Fingerprint: identify}, nil
}

// RunBoss makes this process play one match as a boss.
func RunBoss(name string, input io.Reader, output io.Writer) error {
	name = strings.TrimPrefix(name, "boss:")
	game := games.OfBoss(name)
	if game == nil {
		return fmt.Errorf("there is no boss:%s; choose %s", name, strings.Join(allBosses(), ", "))
	}
	league, err := AnnouncedLeague(game.DefaultLeague)
	if err != nil {
		return err
	}
	if err := CheckBoss(league, name); err != nil {
		return err
	}
	return game.RunBoss(name, league.Rules, input, output)
}

func allBosses() []string {
	var names []string
	for _, game := range games.All() {
		names = append(names, game.Bosses...)
	}
	return names
}

// AnnouncedLeague returns the league that the referee has told this process of. Other referees tell of none, and the
// fallback is then loaded.
func AnnouncedLeague(fallback string) (*leagues.League, error) {
	const variable = "PERISCOPE_RULES"
	announcement := os.Getenv(variable)
	if announcement == "" {
		return leagues.Load(fallback, leagues.Overrides{})
	}
	var league leagues.League
	if err := json.Unmarshal([]byte(announcement), &league); err != nil {
		return nil, fmt.Errorf("%s: %w", variable, err)
	}
	return &league, nil
}
