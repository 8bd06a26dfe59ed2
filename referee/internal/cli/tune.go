package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/progress"
)

type tuneFlags struct {
	defaults       defaultsFlag
	league         leagueFlags
	seed           seedFlag
	parameterFiles []string
	against        []string
	executor       executorFlags
	plan           tune.Plan
	dir            string
	out            *output
}

func newTune() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tune BOT...",
		Short: "Find the best values for a bot's parameters, from their ranges alone",
		Long: "Play a bot with many values of its parameters, find the best, and check them on fresh seeds.\n" +
			"The bot gets each value as a variable of its name, and in the place of {NAME} in its command.\n\n" + botUsage,
		Example: "  referee tune mybot --param RISK=0.8,0.1,1.5 --param DEPTH=3,1,8 --out tuning1\n" +
			"  referee tune \"./bot --risk {RISK}\" --params ranges.txt --against arena:v3 boss:admiral",
		Args: argCount(1, unlimited),
	}
	var f tuneFlags
	flags := cmd.Flags()
	f.league.add(flags)
	f.defaults.add(flags)
	addSandboxFlag(flags, &f.plan.IsSandboxed)
	f.executor.add(flags)
	flags.Func("param", "tune `NAME=START,MIN,MAX`, as an integer if all three are; may be repeated", f.addParameter)
	flags.StringArrayVar(&f.parameterFiles, "params", nil, "read parameters from a `FILE`, one a line")
	flags.StringArrayVar(&f.against, "against", nil, "play this `BOT`, and any that follow, and not itself")
	flags.IntVar(&f.plan.Games, "games", 0, "tune for `N` games (default: 500 for each parameter, and at least 2000)")
	flags.IntVar(&f.plan.CheckGames, "check-games", 0, "check the result in `N` games (default: a quarter as many)")
	flags.Var(&f.seed, "seed", "the seed of the list of maps (default: a random one)")
	flags.StringVar(&f.dir, "out", "", "store the run in `DIR`, and resume from there (default: a new one in matches)")
	f.out = addOutput(cmd)
	cmd.RunE = f.run
	return cmd
}

func (f *tuneFlags) addParameter(text string) error {
	parameter, err := tune.ParseParameter(text)
	if err != nil {
		return err
	}
	f.plan.Parameters = append(f.plan.Parameters, parameter)
	return nil
}

func (f *tuneFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) > 1 && len(f.against) == 0 {
		return usagef("unexpected argument %q; put quotes around a command, and opponents after --against", args[1])
	}
	bots := slices.Concat(args[:1], f.against, args[1:])
	if err := f.check(cmd, len(bots)-1); err != nil {
		return err
	}
	if err := f.readParameterFiles(); err != nil {
		return err
	}
	bots, err := f.fillPlan(cmd, bots)
	if err != nil {
		return err
	}

	// While the bots are built, one Ctrl-C stops the command. Once games are played, it only lets them finish.
	lineup := players.Lineup{League: f.plan.League, Bots: bots, Sandboxed: f.plan.IsSandboxed}
	ctx, stop := interruptible(cmd.Context())
	entrants, err := lineup.Players(ctx)
	if err == nil {
		f.noteUnmentioned(ctx, bots[0])
	}
	stop()
	if err != nil {
		return err
	}
	report, err := f.play(cmd, lineup, entrants)
	return f.finish(report, err)
}

func (f *tuneFlags) check(cmd *cobra.Command, opponents int) error {
	for flag, games := range map[string]int{"games": f.plan.Games, "check-games": f.plan.CheckGames} {
		if cmd.Flags().Changed(flag) && (games < 1 || games > tune.MaxGames) {
			return usagef("--%s must be from 1 to %d", flag, tune.MaxGames)
		}
	}
	if opponents > tune.MaxOpponents {
		return usagef("--against takes at most %d bots", tune.MaxOpponents)
	}
	return f.executor.check(cmd)
}

func (f *tuneFlags) readParameterFiles() error {
	for _, path := range f.parameterFiles {
		parameters, err := tune.ReadParameters(path)
		if err != nil {
			return err
		}
		f.plan.Parameters = append(f.plan.Parameters, parameters...)
	}
	if err := tune.CheckParameters(f.plan.Parameters); err != nil {
		return usageError{err}
	}
	return nil
}

// fillPlan takes what the flags leave open from the folder's stored plan, or else from periscope.yaml. It returns the
// bots with any stored panel.
func (f *tuneFlags) fillPlan(cmd *cobra.Command, bots []string) ([]string, error) {
	settings, err := f.defaults.read(cmd, f.league.name)
	if err != nil {
		return nil, err
	}
	defer settings.Announce(cmd.Context())
	f.executor.applyDefaults(settings)
	f.plan.IsSandboxed = settings.Sandbox()
	f.plan.Seed = f.seed.get()
	f.plan.League, err = f.league.loadFor(cmd, settings, bots)
	if err != nil {
		return nil, err
	}
	if f.dir == "" {
		f.dir = filepath.Join("matches", fmt.Sprintf("tuning-%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
	}
	if tune.IsFolder(os.DirFS(f.dir)) {
		stored, err := tune.ReadPlan(os.DirFS(f.dir))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.dir, err)
		}
		bots = f.continueFrom(cmd, stored, bots)
	}
	if len(f.plan.Parameters) == 0 {
		return nil, usagef("name what to tune with --param NAME=START,MIN,MAX or --params FILE")
	}
	return bots, players.CheckSeats(f.plan.League, seriesSeats)
}

func (f *tuneFlags) continueFrom(cmd *cobra.Command, stored *tune.Plan, bots []string) []string {
	if len(f.plan.Parameters) == 0 {
		f.plan.Parameters = stored.Parameters
	}
	if !cmd.Flags().Changed("league") && len(f.league.overrides) == 0 {
		f.plan.League = stored.League
	}
	if !f.seed.given {
		f.plan.Seed = stored.Seed
	}
	f.plan.Games = cmp.Or(f.plan.Games, stored.Games)
	f.plan.CheckGames = cmp.Or(f.plan.CheckGames, stored.CheckGames)
	f.plan.IsSandboxed = f.plan.IsSandboxed || stored.IsSandboxed
	if len(bots) == 1 {
		for _, opponent := range stored.Bots[1:] {
			bots = append(bots, opponent.Command)
		}
	}
	return bots
}

// noteUnmentioned is only a help, so it says nothing of a bot whose files cannot be gathered.
func (f *tuneFlags) noteUnmentioned(ctx context.Context, text string) {
	copied, err := players.Freeze(ctx, f.plan.League, text,
		frozen.Options{IsSandboxed: f.plan.IsSandboxed, Database: filepath.Join(store.DefaultArena, store.ArenaFileName)})
	if err != nil {
		return
	}
	if names := tune.Unmentioned(f.plan.Parameters, copied.Bot); len(names) > 0 {
		notice.Sayf(ctx, "neither the bot's files nor its command mention %s; is that spelt as the bot reads it?",
			strings.Join(names, ", "))
	}
}

func (f *tuneFlags) play(cmd *cobra.Command, lineup players.Lineup, entrants []match.Player) (*tune.Report, error) {
	display := progress.New(cmd.ErrOrStderr())
	defer display.Close()
	executor, err := f.executor.open(cmd, lineup, entrants, display.Say)
	if err != nil {
		return nil, err
	}
	defer executor.Close()
	ctx, interrupt := interruptibleTwice(notice.To(cmd.Context(), display.Say), display.Interrupted)
	defer interrupt.stop()

	return tune.Run(ctx, &f.plan, entrants, tune.Options{
		Executor: executor,
		Dir:      f.dir,
		Drain:    interrupt.drain,
		Say:      display.Say,
		Progress: func(now tune.Progress) { display.Show(progress.OfTuning(now)) },
	})
}

// finish prints how far an interrupted run has come. A failed one prints only its error, as its values mean nothing.
func (f *tuneFlags) finish(report *tune.Report, failure error) error {
	if failure != nil {
		return failure
	}
	if err := f.out.print(report); err != nil || report.Outcome != tune.Unfinished {
		return err
	}
	return fmt.Errorf("interrupted; `referee tune %s --out %s` resumes", bot.Quote(report.Bot), bot.Quote(f.dir))
}
