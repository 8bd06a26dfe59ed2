package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/bot"
	"github.com/periscope-referee/periscope/referee/internal/match"
	"github.com/periscope-referee/periscope/replays"
	"github.com/periscope-referee/periscope/schemas"
)

// matchFlags set up one match, alike for play and for other runners.
type matchFlags struct {
	league  leagueFlags
	seed    seedFlag
	mapFile string
	sandbox sandboxFlag
}

func (f *matchFlags) add(flags *pflag.FlagSet) {
	f.league.add(flags)
	f.sandbox.add(flags)
	flags.Var(&f.seed, "seed", "the seed of the map (default: a random one)")
	flags.StringVar(&f.mapFile, "map", "", "play on the hand-made map in `FILE`")
}

func (f *matchFlags) spec(ctx context.Context, bots []string) (spec match.Spec, err error) {
	if spec.League, err = f.league.load(); err != nil {
		return spec, err
	}
	if err := checkSeats(spec.League, len(bots)); err != nil {
		return spec, err
	}
	if f.mapFile != "" {
		if spec.Map, err = readMap(f.mapFile); err != nil {
			return spec, err
		}
	}
	spec.Seed = f.seed.get()
	spec.Players, err = f.sandbox.players(ctx, spec.League, bots)
	return spec, err
}

func checkSeats(league *leagues.League, bots int) error {
	fewest, most := league.Rules.Seats()
	wanted := fmt.Sprint(fewest)
	if most > fewest {
		wanted = fmt.Sprintf("%d to %d", fewest, most)
	}
	if bots > most {
		return usagef("league %s is for %s bots, not %d; put quotes around a command that has spaces", league.Name, wanted, bots)
	}
	if bots < fewest {
		return usagef("league %s is for %s bots, not %d", league.Name, wanted, bots)
	}
	return nil
}

func readMap(path string) ([]string, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	sea, err := maps.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return sea.Rows(), nil
}

// playOne plays a match. If its replay will be written, the schema is compiled meanwhile.
func playOne(ctx context.Context, spec match.Spec, willWrite bool) (*replays.Replay, error) {
	if willWrite {
		go schemas.Replay().Compile()
	}
	launcher := bot.NewLauncher()
	defer launcher.Close()
	replay, err := match.Play(ctx, launcher, spec)
	if err != nil && ctx.Err() != nil {
		return nil, errors.New("interrupted; the match has no result")
	}
	return replay, err
}
