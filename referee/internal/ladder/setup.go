package ladder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

const maxLeagues = 32

// setup loads the leagues, and makes sure that their bosses can be started.
func (s *Settings) setup(ctx context.Context) (store.Setup, error) {
	if len(s.Leagues) == 0 || len(s.Leagues) > maxLeagues {
		return store.Setup{}, fmt.Errorf("leagues: expected 1 to %d", maxLeagues)
	}
	var loaded []store.League
	for _, entry := range s.Leagues {
		league, err := loadLeague(ctx, entry, loaded)
		if err != nil {
			return store.Setup{}, fmt.Errorf("leagues: %w", err)
		}
		loaded = append(loaded, league)
	}
	return store.Setup{Leagues: loaded, Sandbox: s.Sandbox.Limits, Lease: s.lease()}, nil
}

// loadLeague takes one entry of the setting "leagues", which is LEAGUE or LEAGUE=BOT, and the leagues below it.
func loadLeague(ctx context.Context, entry string, below []store.League) (store.League, error) {
	name, boss, _ := strings.Cut(entry, "=")
	rules, err := leagues.Load(name, leagues.Overrides{Environ: os.Environ()})
	if err != nil {
		return store.League{}, err
	}
	if err := checkLeague(rules, below); err != nil {
		return store.League{}, fmt.Errorf("%s: %w", rules.Name, err)
	}
	if boss == "" {
		return store.League{Rules: rules, Boss: players.BossOf(rules)}, nil
	}
	if _, err := players.Resolve(ctx, rules, boss, nil); err != nil {
		return store.League{}, fmt.Errorf("%s: %w", rules.Name, err)
	}
	return store.League{Rules: rules, Boss: boss}, nil
}

// checkLeague refuses a league that a ladder cannot play, or that does not go with those below it.
func checkLeague(rules *leagues.League, below []store.League) error {
	hasSameName := func(other store.League) bool { return other.Rules.Name == rules.Name }
	if slices.ContainsFunc(below, hasSameName) {
		return errors.New("two leagues have this name")
	}
	if len(below) > 0 && below[0].Rules.Game != rules.Game {
		return fmt.Errorf("it is of the game %s, and the first league of %s", rules.Game, below[0].Rules.Game)
	}
	// Every match of a ladder is between two bots.
	if _, err := rules.Rules.NewGame(game.Setup{Seats: 2}); err != nil {
		return err
	}
	if rules.Time.Clock == "none" {
		return errors.New("with no clock, a bot could hold a worker for ever")
	}
	return nil
}

// compareLeagues says if they differ from those of the last start. It refuses to change the game by default, which
// can only mean that a setting was forgotten.
func (s *server) compareLeagues(ctx context.Context) error {
	last, err := s.store.Setup(ctx)
	if err != nil || len(last.Leagues) == 0 {
		return err
	}
	before := leagueNames(last)
	isOtherGame := last.Leagues[0].Rules.Game != s.setup.Leagues[0].Rules.Game
	if isOtherGame && !s.settings.hasChosenLeagues {
		return fmt.Errorf("this ladder was last served with the leagues %s, of another game than the default ones; "+
			"choose its leagues with --leagues or --config", before)
	}
	if before != leagueNames(s.setup) {
		printLine(s.out, "The leagues have changed. At the last start they were %s.", before)
	}
	return nil
}

func leagueNames(setup store.Setup) string {
	var names []string
	for _, league := range setup.Leagues {
		names = append(names, league.Rules.Name)
	}
	return strings.Join(names, ",")
}

// sandbox returns one in which bots cannot see the ladder's data, settings or key. It is nil if they are trusted.
func (s *Settings) sandbox(ctx context.Context, limits sandbox.Limits) (*sandbox.Sandbox, error) {
	if s.Trusted {
		return nil, nil
	}
	hidden := []string{s.Data}
	for _, file := range []string{s.File, s.TLSKey} {
		if file != "" {
			hidden = append(hidden, file)
		}
	}
	return toolchain.NewSandbox(ctx, sandbox.Options{Limits: limits, Mounts: s.Sandbox.Mounts, Hidden: hidden})
}
