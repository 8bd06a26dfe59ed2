package cli

import (
	"errors"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/leagues"
)

// leagueFlags choose a league and change it.
type leagueFlags struct {
	name      string
	overrides []leagues.Override
}

func (f *leagueFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.name, "league", leagues.Default, "a built-in league's `NAME` or level, or a league file")
	f.addOverrides(flags)
}

func (f *leagueFlags) addOverrides(flags *pflag.FlagSet) {
	flags.Func("set", "change one `KEY=VALUE` of the league, such as rules.life=3; may be repeated", func(text string) error {
		key, value, ok := strings.Cut(text, "=")
		if !ok {
			return errors.New("expected KEY=VALUE")
		}
		f.overrides = append(f.overrides, leagues.Override{Key: key, Value: value, Source: "--set"})
		return nil
	})
	for _, short := range []struct{ flag, key, usage string }{
		{"clock", "time.clock", "`KIND` of clock: fair (waiting for a core is free), wall, or none (for a debugger)"},
		{"turn-ms", "time.turn_ms", "allow `N` milliseconds a turn"},
		{"first-turn-ms", "time.first_turn_ms", "allow `N` milliseconds for the first answer, beside start-up"},
		{"forgive", "time.forgiven_overruns", "let each bot answer late `N` times, with a warning"},
	} {
		flags.Func(short.flag, short.usage, func(value string) error {
			f.overrides = append(f.overrides, leagues.Override{Key: short.key, Value: value, Source: "--" + short.flag})
			return nil
		})
	}
}

func (f *leagueFlags) load() (*leagues.League, error) {
	league, err := leagues.Load(f.name, leagues.Overrides{Environ: os.Environ(), Set: f.overrides})
	if err != nil && len(f.overrides) > 0 {
		if _, without := leagues.Load(f.name, leagues.Overrides{Environ: os.Environ()}); without == nil {
			return nil, usageError{err}
		}
	}
	return league, err
}

// A seedFlag is always decimal, where a plain number flag would read 010 as 8.
type seedFlag struct {
	seed  int64
	given bool
}

func (f *seedFlag) Set(text string) (err error) {
	if f.seed, err = strconv.ParseInt(strings.TrimSpace(text), 10, 64); err != nil {
		return errors.New("expected a whole number of at most 64 bits")
	}
	f.given = true
	return nil
}

func (f *seedFlag) String() string { return "" }
func (f *seedFlag) Type() string   { return "N" }

// get draws a seed, short enough to type, if none was given.
func (f *seedFlag) get() int64 {
	if !f.given {
		return int64(rand.Int32())
	}
	return f.seed
}
