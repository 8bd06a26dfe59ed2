package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/farm"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

const databaseFlag = "database"

// executorFlags are --jobs and --database, which say where a command's games are played. A command calls add as it is
// made, check before it builds anything, applyDefaults if it reads periscope.yaml, and open once it has its players.
type executorFlags struct {
	jobs     int
	database string
}

// A closingExecutor must be closed once its pairs have been played.
type closingExecutor interface {
	pairs.Executor
	Close()
}

func (f *executorFlags) add(flags *pflag.FlagSet) {
	addJobsFlag(flags, &f.jobs)
	flags.StringVar(&f.database, databaseFlag, "", "have the workers of the PostgreSQL database at `URL` play the games")
}

func (f *executorFlags) check(cmd *cobra.Command) error {
	if !cmd.Flags().Changed(databaseFlag) {
		return checkJobs(f.jobs)
	}
	if cmd.Flags().Changed("jobs") {
		return usagef("with --database nothing is played here, so give --jobs to each `referee worker` instead")
	}
	return checkDatabase(f.database)
}

// applyDefaults leaves the file's jobs alone if they would have no effect, so that they are not announced.
func (f *executorFlags) applyDefaults(settings *defaults.Settings) {
	if f.database == "" {
		f.jobs = settings.Jobs()
	}
}

func checkDatabase(address string) error {
	if err := queue.CheckURL(address); err != nil {
		return usagef("--database: %v", err)
	}
	return nil
}

// open returns the executor for the players that a lineup has made. With --database it gives each of them a Snapshot,
// in place, so they must be copied only afterwards. The executor tells say what it waits for.
func (f *executorFlags) open(
	cmd *cobra.Command, lineup players.Lineup, entrants []match.Player, say func(message string),
) (closingExecutor, error) {
	if f.database == "" {
		return newLocalExecutor(cmd, f.jobs), nil
	}
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	if err := lineup.AddSnapshots(ctx, entrants); err != nil {
		return nil, err
	}
	db, err := queue.Open(ctx, f.database, queue.DefaultLease)
	if err != nil {
		return nil, err
	}
	collectGarbageRarely()
	return farm.Start(cmd.Context(), db, say), nil
}
