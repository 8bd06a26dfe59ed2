package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/progress"
)

type arenaRunFlags struct {
	dir      *string
	defaults defaultsFlag
	executor executorFlags
	options  arena.RunOptions
	out      *output
}

func newArenaRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Play the games that tell most, new bots first",
		Long: "Play the games that tell most, new bots first.\n" +
			"Once all bots are settled, rest until another is added.\n" +
			"Each game is stored as it ends, so Ctrl-C loses nothing.",
		Args: argCount(0, 0),
	}
	f := &arenaRunFlags{dir: addArenaDirFlag(cmd), out: addOutput(cmd)}
	flags := cmd.Flags()
	f.defaults.add(flags)
	f.executor.add(flags)
	flags.IntVar(&f.options.Games, "games", 0, "play `N` games, even if all bots are settled, and then end")
	flags.BoolVar(&f.options.UntilSettled, "until-settled", false, "end once all bots are settled")
	cmd.RunE = f.run
	return cmd
}

func (f *arenaRunFlags) run(cmd *cobra.Command, _ []string) error {
	if cmd.Flags().Changed("games") && (f.options.Games < 1 || f.options.Games > arena.MaxGames) {
		return usagef("--games must be from 1 to %d", arena.MaxGames)
	}
	if err := f.executor.check(cmd); err != nil {
		return err
	}
	opened, err := arena.Open(cmd.Context(), *f.dir)
	if err != nil {
		return err
	}
	defer opened.Close()
	settings, err := f.defaults.read(cmd, "")
	if err != nil {
		return err
	}
	f.executor.applyDefaults(settings)
	settings.Announce(cmd.Context())

	outcome, failure := f.play(cmd, opened)
	if failure != nil && outcome.Games == 0 {
		return failure
	}
	standings, err := opened.Standings(cmd.Context(), arena.StandingsQuery{})
	if err != nil {
		return errors.Join(failure, err)
	}
	if outcome.IsCutShort && failure == nil {
		failure = errors.New("interrupted; every finished game is stored")
	}
	return errors.Join(f.out.print(standings), failure)
}

func (f *arenaRunFlags) play(cmd *cobra.Command, opened *arena.Arena) (arena.Outcome, error) {
	display := progress.New(cmd.ErrOrStderr())
	defer display.Close()
	// An arena's bots are frozen already, so there is no lineup to freeze.
	executor, err := f.executor.open(cmd, players.Lineup{}, nil, display.Say)
	if err != nil {
		return arena.Outcome{}, err
	}
	defer executor.Close()
	ctx, interrupt := interruptibleTwice(notice.To(cmd.Context(), display.Say), display.Interrupted)
	defer interrupt.stop()

	f.options.Executor = executor
	f.options.Drain = interrupt.drain
	f.options.Say = display.Say
	f.options.Progress = func(games int, describe func() string) {
		display.Show(progress.State{Games: games, Total: f.options.Games, Describe: describe})
	}
	return opened.Run(ctx, f.options)
}
