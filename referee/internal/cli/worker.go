package cli

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/farm/worker"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

type workerFlags struct {
	database string
	options  worker.Options
}

func newWorker() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker --database URL",
		Short: "Play the games of runs on other machines",
		Long: "Play the games of every run that was given the same --database.\n" +
			"Bots are built and run in the sandbox. Ctrl-C hands unfinished games back.\n" +
			"For a ladder, see `referee ladder worker`.",
		Example: "  referee worker --database postgres://me@db.example.com/periscope",
	}
	var f workerFlags
	flags := cmd.Flags()
	flags.StringVar(&f.database, databaseFlag, "", "take work from the PostgreSQL database at `URL`")
	addJobsFlag(flags, &f.options.Jobs)
	flags.BoolVar(&f.options.Trusted, "trusted", false,
		"use no sandbox, and so trust all who can write to the database with this machine")
	cmd.Args = f.checkArgs
	cmd.RunE = f.run
	return cmd
}

// checkArgs does not quote a stray argument, which may well be the URL with its password.
func (f *workerFlags) checkArgs(_ *cobra.Command, args []string) error {
	if len(args) > 0 || f.database == "" {
		return usagef("a worker needs --database URL, and takes no arguments")
	}
	if err := checkDatabase(f.database); err != nil {
		return err
	}
	return checkJobs(f.options.Jobs)
}

func (f *workerFlags) run(cmd *cobra.Command, _ []string) error {
	ctx, stop := interruptible(cmd.Context())
	defer stop()
	// After one Ctrl-C, a second ends the process at once. No run loses anything by that.
	context.AfterFunc(ctx, stop)
	err := f.work(ctx, cmd)
	if ctx.Err() != nil {
		return nil // An interruption is the normal way to stop.
	}
	return err
}

func (f *workerFlags) work(ctx context.Context, cmd *cobra.Command) error {
	// Even a trusting worker uses the sandbox for bots whose run asks for one.
	box, err := players.DefaultSandbox(ctx)
	if err != nil && !f.options.Trusted {
		return fmt.Errorf("%w. If you trust all who can write to the database with this machine, pass --trusted", err)
	}
	f.options.Sandbox = box
	f.options.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	db, err := queue.Open(ctx, f.database, queue.DefaultLease)
	if err != nil {
		return err
	}
	defer db.Close()
	made, err := worker.New(db, f.options)
	if err != nil {
		return err
	}

	where := "in the sandbox"
	if f.options.Trusted {
		where = "trusted"
	}
	greeting := fmt.Sprintf("Worker %s: %d at once, %s, for %s", made.ID, f.options.Jobs, where, db)
	fmt.Fprintln(cmd.OutOrStdout(), termtext.Line(greeting))
	prepareToPlay(cmd, f.options.Jobs)
	return made.Run(ctx)
}
