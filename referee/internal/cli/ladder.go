package cli

import (
	"context"
	"io"
	"log/slog"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/ladder"
)

func newLadder() *cobra.Command {
	parent := group("ladder", "Run or enter a competition between many bots")
	addUnderHeading(parent, "For everyone:",
		newLadderSubmit(), newLadderStandings(), newLadderStatus())
	addUnderHeading(parent, "With the operator's token:",
		newLadderEnrol(), newLadderLink(), newLadderInvite(), newLadderRevoke(), newLadderRemove(),
		newLadderPause(), newLadderResume(), newLadderClose(), newLadderOpen(), newLadderFinal())
	addUnderHeading(parent, "Where the database is:",
		newLadderServe(), newLadderWorker(),
		newLadderAdd(), newLadderToken(), newLadderBackup(), newLadderRestore())
	return parent
}

// addUnderHeading adds commands that the help lists together.
func addUnderHeading(parent *cobra.Command, heading string, commands ...*cobra.Command) {
	parent.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
		parent.AddCommand(cmd)
	}
}

func newLadderServe() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run a whole ladder: its pages, its API and a worker"}
	return asLadderService(cmd, ladder.ServerScope, ladder.Serve)
}

func newLadderWorker() *cobra.Command {
	cmd := &cobra.Command{Use: "worker", Short: "Build and play for a ladder that is on PostgreSQL"}
	return asLadderService(cmd, ladder.WorkerScope, ladder.Work)
}

// A ladderService runs until its context ends.
type ladderService func(ctx context.Context, settings *ladder.Settings, out io.Writer, log *slog.Logger) error

// asLadderService completes a command that runs until it is interrupted.
func asLadderService(cmd *cobra.Command, scope ladder.Scope, run ladderService) *cobra.Command {
	ladder.AddFlags(cmd.Flags(), scope)
	cmd.Args = argCount(0, 0)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := ladder.Load(cmd.Flags())
		if err != nil {
			return err
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		// After one Ctrl-C, a second ends the process at once. A ladder loses nothing by that.
		context.AfterFunc(ctx, stop)
		collectGarbageRarely()

		log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
		err = run(ctx, settings, cmd.OutOrStdout(), log)
		if ctx.Err() != nil {
			return nil // An interruption is the normal way to stop.
		}
		return err
	}
	return cmd
}
