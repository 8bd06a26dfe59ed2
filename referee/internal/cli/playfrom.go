package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
	"github.com/periscope-referee/periscope/referee/internal/run/single"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// fromFlags start a match at a position of a recorded one.
type fromFlags struct {
	file string
	turn turnFlags
	seat int
}

func (f *fromFlags) add(flags *pflag.FlagSet) {
	flags.StringVar(&f.file, "from", "", "play on from a position of the replay in `FILE`, with its league and map")
	f.turn.add(flags, "with --from, let the bots take over on")
	flags.IntVar(&f.seat, "seat", 0, "the seat `N` whose turns --own-turn counts")
}

func (f *fromFlags) check(cmd *cobra.Command) error {
	given := cmd.Flags().Changed
	if !given("from") {
		if name := firstGiven(cmd, "turn", "own-turn", "seat"); name != "" {
			return usagef("--%s needs --from", name)
		}
		return nil
	}
	if name := firstGiven(cmd, "league", "seed", "map"); name != "" {
		return usagef("--from takes the league, the seed and the map from the replay, so it excludes --%s", name)
	}
	switch {
	case f.file == "":
		return usagef("--from needs a file's name")
	case given("turn") == given("own-turn"):
		return usagef("--from needs either --turn or --own-turn")
	case given("own-turn") != given("seat"):
		return usagef("--own-turn and --seat need each other")
	}
	return refuseTogether(cmd, "from", "format")
}

// matchFromPosition takes only the sandbox from periscope.yaml, since the replay has the league.
func (f *playFlags) matchFromPosition(cmd *cobra.Command, bots []string) (single.Match, error) {
	for _, override := range f.league.overrides {
		if !strings.HasPrefix(strings.ToLower(strings.TrimSpace(override.Key)), "time.") {
			return single.Match{}, usagef("--from keeps the replay's rules, so --set cannot change %q", override.Key)
		}
	}
	settings, err := f.defaults.read(cmd, "")
	if err != nil {
		return single.Match{}, err
	}
	defer settings.Announce(cmd.Context())
	position, err := rerun.ReadPosition(f.from.file, *f.from.turn.choice(cmd), f.from.seat)
	if err != nil {
		return single.Match{}, err
	}
	league, err := position.League(f.league.overrides)
	if err != nil {
		return single.Match{}, err
	}
	lineup := players.Lineup{League: league, Bots: bots, Names: f.names, Sandboxed: settings.Sandbox()}
	return single.Match{Lineup: lineup, From: position}, nil
}

// A playSummary is a match's summary, with the position that it started from, if any.
type playSummary struct {
	*report.Summary
	From *rerun.Origin `json:"from,omitempty"`
}

func (s playSummary) String() string { return s.Render(termtext.NoColour) }

func (s playSummary) Render(palette termtext.Palette) string {
	if s.From == nil {
		return s.Summary.Render(palette)
	}
	return s.From.Render(palette) + s.Summary.Render(palette)
}
