package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/compare/replaydir"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
)

type importFlags struct {
	league string
	dir    string
	file   replayFlags
	out    *output
}

func newReplayImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE|DIR",
		Short: "Make replays of games from the CodinGame site, or of its SDK's logs",
		Long: "Make a replay of a game from the CodinGame site, or of a log of its SDK, by playing its\n" +
			"seed and outputs again. Neither names its league, so that is worked out from the game.",
		Example:     "  referee replay import 812345678.json --replay lost.json\n  referee replay import downloads",
		Args:        argCount(1, 1),
		Annotations: map[string]string{onlyLeagueLike: leagues.Default},
	}
	var f importFlags
	cmd.Flags().StringVar(&f.league, "league", "", "the `LEAGUE` that the game was played in (default: one that fits)")
	cmd.Flags().StringVar(&f.dir, "out", "matches", "write a folder's replays into `DIR`")
	f.file.add(cmd)
	f.out = addOutput(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *importFlags) run(cmd *cobra.Command, args []string) error {
	var league *leagues.League
	if cmd.Flags().Changed("league") {
		var err error
		// The game was played elsewhere, so this shell's overrides do not apply to it.
		league, err = leagues.Load(f.league, leagues.Overrides{})
		if err != nil {
			return err
		}
	}
	if replaydir.IsFolder(args[0]) {
		return f.importFolder(cmd, args[0], league)
	}
	return f.importFile(cmd, args[0], league)
}

func (f *importFlags) importFolder(cmd *cobra.Command, dir string, league *leagues.League) error {
	if name := firstGiven(cmd, "replay", "no-replay"); name != "" {
		return usagef("--%s is for one game, and %s is a folder; --out says where its replays go", name, dir)
	}
	imports, err := replaydir.Importer{League: league, Out: f.dir, Overwrite: f.file.Overwrite}.ImportAll(dir)
	if err != nil {
		return err
	}
	return cmp.Or(f.out.print(imports), imports.Err())
}

func (f *importFlags) importFile(cmd *cobra.Command, path string, league *leagues.League) error {
	if cmd.Flags().Changed("out") {
		return usagef("--out is for a folder; --replay names the replay of one game")
	}
	if err := f.file.check(); err != nil {
		return err
	}
	game, err := imported.ImportFile(path, league)
	if err != nil {
		return err
	}
	if doubt := game.Doubt(); doubt != "" {
		cmd.PrintErrln(doubt)
	}
	// A replay that disagrees with its log is still written, and comes with an error.
	err = f.file.writeAndReport(game.Replay, f.out)
	if game.Disagreement != nil {
		return errors.Join(err, fmt.Errorf("%s: %w", path, game.Disagreement))
	}
	return err
}
