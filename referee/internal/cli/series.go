package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/progress"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

const (
	// maxSPRTElo bounds both hypotheses of --sprt.
	maxSPRTElo = 1000
	// seriesSeats is how many bots meet in each game, however many enter the series.
	seriesSeats = 2
)

// The choices of --sprt-model.
const (
	logisticModel   = "logistic"
	normalizedModel = "normalized"
)

func sprtModels() []string { return []string{logisticModel, normalizedModel} }

type seriesFlags struct {
	defaults  defaultsFlag
	league    leagueFlags
	seed      seedFlag
	names     []string
	sandboxed bool
	executor  executorFlags
	sprtModel string
	// stored is the folder that --report names.
	stored  string
	plan    series.Plan
	options series.Options
	out     *output
}

func newSeries() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "series BOT BOT...",
		Short: "Play many games, and say whether the first bot is better",
		Long: "Play seeds in pairs with the seats swapped, " +
			"and say whether the first bot is better than each other.\n\n" + botUsage,
		Example: "  referee series new.cpp old.cpp --games 1000\n" +
			"  referee series new.cpp old.cpp --sprt 0,20 --out run1 --keep losses\n" +
			"  referee series --report run1 --where \"map.land > 0.2\"",
	}
	var f seriesFlags
	flags := cmd.Flags()
	f.league.add(flags)
	f.defaults.add(flags)
	addNamesFlag(flags, &f.names)
	addSandboxFlag(flags, &f.sandboxed)
	flags.Var(&f.seed, "seed", "the seed of the list of maps (default: a random one)")
	flags.IntVar(&f.plan.Games, "games", 0, fmt.Sprintf(
		"play `N` games, an even number, against each opponent (default %d); with --sprt, at most N (default %d)",
		series.DefaultGames, series.DefaultSPRTGames))
	flags.BoolVar(&f.plan.RoundRobin, "round-robin", false, "play all against all")
	flags.Func("sprt", "stop once it is clear whether the lead is nearer `ELO0,ELO1`, such as 0,20", f.setSPRT)
	flags.StringVar(&f.sprtModel, "sprt-model", logisticModel,
		"the `MODEL` of Elo in --sprt: logistic, as reported, or normalized")
	f.executor.add(flags)
	flags.StringVar(&f.options.Out, "out", "", "store each result in `DIR`, and resume from there")
	flags.StringVar(&f.options.Keep, "keep", series.KeepFaults,
		"keep the replays of `WHICH` games: faults, losses (the first bot's, and faults), or all")
	flags.StringVar(&f.options.CSV, "csv", "", "write one row a game to `FILE.csv`")
	flags.StringVar(&f.options.Question.Where, "where", "",
		"report only the games that match `EXPR`, such as \"lost and turns < 100\"")
	flags.BoolVar(&f.options.Question.Tracking, "tracking", false, "work out how well each side had located the other")
	flags.StringVar(&f.stored, reportFlag, "", "play nothing, and report on the series in `DIR`")
	f.out = addOutput(cmd)
	cmd.Args = f.checkArgs
	cmd.RunE = f.run
	return cmd
}

func (f *seriesFlags) setSPRT(text string) error {
	lowText, highText, _ := strings.Cut(text, ",")
	low, lowErr := strconv.ParseFloat(strings.TrimSpace(lowText), 64)
	high, highErr := strconv.ParseFloat(strings.TrimSpace(highText), 64)
	isInRange := -maxSPRTElo <= low && low < high && high <= maxSPRTElo
	if lowErr != nil || highErr != nil || !isInRange {
		return fmt.Errorf("expected two numbers within ±%d, the smaller first, such as 0,20", maxSPRTElo)
	}
	f.plan.SPRT = &stats.SPRT{Elo0: low, Elo1: high}
	return nil
}

func (f *seriesFlags) run(cmd *cobra.Command, bots []string) error {
	if cmd.Flags().Changed(reportFlag) {
		return f.reportStored(cmd)
	}
	f.fillPlan(cmd)
	if err := f.check(cmd, len(bots)); err != nil {
		return err
	}
	if err := f.applyDefaultsFile(cmd, bots); err != nil {
		return err
	}
	league := f.plan.League
	if err := players.CheckSeats(league, seriesSeats); err != nil {
		return err
	}
	f.options.Ratios = games.Ratios(league.Game)
	f.options.Observer = games.Observer(league.Game)
	if err := f.options.Question.Check(league, f.options.Observer); err != nil {
		return usageError{err}
	}

	// While the bots are built, one Ctrl-C stops the command. Once games are played, it only lets them finish.
	lineup := players.Lineup{League: league, Bots: bots, Names: f.names, Sandboxed: f.sandboxed}
	ctx, stop := interruptible(cmd.Context())
	entrants, err := lineup.Players(ctx)
	stop()
	if err != nil {
		return err
	}
	report, err := f.play(cmd, lineup, entrants)
	return f.finish(report, err)
}

func (f *seriesFlags) fillPlan(cmd *cobra.Command) {
	f.plan.Seed = f.seed.get()
	f.options.NamesGiven = f.names != nil
	f.options.SeedGiven = f.seed.given
	f.options.GamesGiven = cmd.Flags().Changed("games")
	if f.plan.SPRT != nil {
		f.plan.SPRT.Normalized = f.sprtModel == normalizedModel
	}
	if !f.options.GamesGiven {
		f.plan.Games = f.plan.DefaultGames()
	}
}

// applyDefaultsFile loads the league, and takes from periscope.yaml what the flags leave open.
func (f *seriesFlags) applyDefaultsFile(cmd *cobra.Command, bots []string) error {
	settings, err := f.defaults.read(cmd, f.league.name)
	if err != nil {
		return err
	}
	defer settings.Announce(cmd.Context())
	f.plan.League, err = f.league.loadFor(cmd, settings, bots)
	if err != nil {
		return err
	}
	f.sandboxed = settings.Sandbox()
	f.executor.applyDefaults(settings)
	f.options.Keep = settings.Keep()
	// A stored series keeps its length, and a number that was meant for a fixed length would cut an SPRT short.
	isStored := f.options.Out != "" && series.IsFolder(os.DirFS(f.options.Out))
	if !isStored && f.plan.SPRT == nil {
		f.plan.Games = settings.Games(f.plan.Games)
	}

	f.plan.PlayFlags = series.PlayFlags(f.league.name, f.plan.League, f.sandboxed)
	if settings.HasFile() || f.defaults.isIgnored {
		// The flags say everything, so the file must add nothing when a game is played again.
		f.plan.PlayFlags = append(f.plan.PlayFlags, "--"+noDefaultsFlag)
	}
	return nil
}

func (f *seriesFlags) check(cmd *cobra.Command, bots int) error {
	if err := series.CheckSize(bots, f.plan.Games); err != nil {
		return usageError{err}
	}
	if err := f.executor.check(cmd); err != nil {
		return err
	}
	isNormalized := f.plan.SPRT != nil && f.plan.SPRT.Normalized
	switch {
	case !slices.Contains(defaults.KeepChoices(), f.options.Keep):
		return usagef("--keep must be all, losses or faults")
	case f.sprtModel != logisticModel && !isNormalized:
		return usagef("--sprt-model must be logistic or normalized, and needs --sprt")
	}
	return f.checkCSV()
}

// checkCSV guards against a forgotten name, by which the next argument, a bot's file, would be overwritten.
func (f *seriesFlags) checkCSV() error {
	if f.options.CSV != "" && !strings.EqualFold(filepath.Ext(f.options.CSV), ".csv") {
		return usagef("--csv needs a name that ends in .csv")
	}
	return nil
}

func (f *seriesFlags) play(cmd *cobra.Command, lineup players.Lineup, entrants []match.Player) (*series.Report, error) {
	display := progress.New(cmd.ErrOrStderr())
	defer display.Close()
	executor, err := f.executor.open(cmd, lineup, entrants, display.Say)
	if err != nil {
		return nil, err
	}
	defer executor.Close()
	ctx, interrupt := interruptibleTwice(cmd.Context(), display.Interrupted)
	defer interrupt.stop()

	f.options.Executor = executor
	f.options.Resuming = func(games int) { notice.Sayf(ctx, "resuming %s, which holds %d games", f.options.Out, games) }
	f.options.Progress = func(now series.Progress) { display.Show(progress.OfSeries(now)) }
	f.options.Drain = interrupt.drain
	return series.Run(ctx, &f.plan, entrants, f.options)
}

// finish prints whatever was played, even after a failure or an interruption.
func (f *seriesFlags) finish(report *series.Report, failure error) error {
	if failure != nil {
		if report == nil || report.IsEmpty() {
			return failure
		}
		return errors.Join(f.out.print(report), failure)
	}
	if !report.IsEmpty() || f.out.json {
		if err := f.out.print(report); err != nil {
			return err
		}
	}
	switch {
	case report.Complete:
		return nil
	case f.options.Out != "":
		return errors.New("interrupted; the same command resumes the series")
	}
	return errors.New("interrupted")
}
