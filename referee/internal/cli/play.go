package cli

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/run/single"
	"github.com/periscope-referee/periscope/referee/internal/show/runners"
	"github.com/periscope-referee/periscope/replays"
)

const botUsage = "BOT is a source file, a project's folder, a command line (in quotes if it has spaces),\n" +
	"a version in the arena, as arena:NAME,\n" +
	"or a built-in opponent: boss:wood2, boss:wood1, boss:bronze or boss:admiral,\n" +
	"and in the other games boss:subsim, boss:sonar and boss:random."

// The choices of --format.
const (
	psyleagueFormat = "psyleague"
	cgarenaFormat   = "cgarena"
)

func runnerFormats() []string { return []string{psyleagueFormat, cgarenaFormat} }

type playFlags struct {
	matchFlags
	defaults defaultsFlag
	from     fromFlags
	replay   replayFlags
	view     bool
	// format names another runner, or is empty.
	format string
	out    *output
}

func newPlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play BOT BOT...",
		Short: "Play one match and write its replay",
		Long: "Play one match and write its replay.\n\n" +
			botUsage + "\nIn Sonar, one seat may be human.",
		Example: "  referee play bot.py boss:wood2 --league wood2\n" +
			"  referee play \"python3 new.py\" \"python3 old.py\" --seed 1337 --replay last.json --overwrite\n" +
			"  referee play new.py boss:bronze --from lost.json --turn 41",
		Args: argCount(2, unlimited),
	}
	var f playFlags
	f.add(cmd.Flags())
	f.defaults.add(cmd.Flags())
	f.from.add(cmd.Flags())
	f.replay.add(cmd)
	cmd.Flags().BoolVar(&f.view, "view", false, "open the match in the browser afterwards")
	cmd.Flags().StringVar(&f.format, "format", "",
		"print the result for a `RUNNER`, psyleague or cgarena; a replay then needs --replay")
	f.out = addOutput(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *playFlags) check() error {
	if f.format != "" {
		if !slices.Contains(runnerFormats(), f.format) || f.view {
			return usagef("--format must be psyleague or cgarena, and excludes --view")
		}
		if f.replay.Path == "" {
			f.replay.None = true
		}
	}
	return f.replay.check()
}

func (f *playFlags) run(cmd *cobra.Command, bots []string) error {
	if err := f.from.check(cmd); err != nil {
		return err
	}
	if err := f.check(); err != nil {
		return err
	}
	wanted, err := f.matchWithDefaults(cmd, bots)
	if err != nil {
		return err
	}
	wanted.WillBeWritten = !f.replay.None
	wanted.Keyboard = cmd.InOrStdin()
	wanted.Screen = cmd.OutOrStdout()
	if f.out.json || f.format != "" {
		wanted.Screen = cmd.ErrOrStderr() // a program is reading stdout
	}

	collectGarbageRarely()
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	replay, err := single.Play(ctx, wanted)
	if err != nil {
		return err
	}
	if f.format != "" {
		return f.reportToRunner(cmd, replay)
	}
	if err := f.replay.writeAndReportFrom(replay, wanted.Origin(replay), f.out); err != nil {
		return err
	}
	if f.view {
		return viewPlayed(ctx, replay, f.out)
	}
	return nil
}

// matchWithDefaults reads periscope.yaml, unless another runner is calling: its games must not depend on its folder.
func (f *playFlags) matchWithDefaults(cmd *cobra.Command, bots []string) (single.Match, error) {
	if f.format != "" {
		return f.match(bots)
	}
	if f.from.file != "" {
		return f.matchFromPosition(cmd, bots)
	}
	settings, err := f.defaults.read(cmd, f.league.name)
	if err != nil {
		return single.Match{}, err
	}
	defer settings.Announce(cmd.Context())
	league, err := f.league.loadFor(cmd, settings, bots)
	if err != nil {
		return single.Match{}, err
	}
	f.sandboxed = settings.Sandbox()
	return f.matchIn(league, bots), nil
}

func (f *playFlags) reportToRunner(cmd *cobra.Command, replay *replays.Replay) error {
	if _, err := f.replay.Write(replay); err != nil {
		return err
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	if f.format == psyleagueFormat {
		return encoder.Encode(runners.Psyleague(replay))
	}
	return encoder.Encode(runners.Cgarena(replay))
}
