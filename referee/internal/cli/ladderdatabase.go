package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/ladder"
)

// A databaseAction is the work of a command that goes to a ladder's database itself, and so needs no token.
type databaseAction func(ctx context.Context, settings *ladder.Settings, args []string) (confirmation, error)

// onDatabase completes a command with the flags that say where the database is, and with its action.
func onDatabase(cmd *cobra.Command, act databaseAction) *cobra.Command {
	ladder.AddFlags(cmd.Flags(), ladder.DatabaseScope)
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := ladder.Load(cmd.Flags())
		if err != nil {
			return err
		}
		report, err := act(cmd.Context(), settings, args)
		if err != nil {
			return err
		}
		return out.print(report)
	}
	return cmd
}

func newLadderAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add ENTRANT BOT",
		Short: "Enter a command of your own, which runs outside the sandbox",
		Args:  argCount(2, 2),
	}
	return onDatabase(cmd, func(ctx context.Context, settings *ladder.Settings, args []string) (confirmation, error) {
		name := args[0]
		command, err := ladder.AddCommand(ctx, settings, name, args[1])
		if err != nil {
			return confirmation{}, err
		}
		return confirmation{Text: name + " now plays as " + command}, nil
	})
}

func newLadderToken() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "token",
		Short: "Revoke the operator's token, and print a new one",
		Args:  argCount(0, 0),
	}
	return onDatabase(cmd, func(ctx context.Context, settings *ladder.Settings, _ []string) (confirmation, error) {
		token, err := ladder.ReplaceOperatorToken(ctx, settings)
		if err != nil {
			return confirmation{}, err
		}
		return confirmation{Text: "The operator's new token: ", Token: token}, nil
	})
}

func newLadderBackup() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the ladder into one new file, even while it runs",
		Args:  argCount(1, 1),
	}
	return onDatabase(cmd, func(ctx context.Context, settings *ladder.Settings, args []string) (confirmation, error) {
		if err := ladder.Backup(ctx, settings, args[0]); err != nil {
			return confirmation{}, err
		}
		return confirmation{Text: "Wrote " + args[0]}, nil
	})
}

func newLadderRestore() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill a new data folder or database from a backup",
		Args:  argCount(1, 1),
	}
	return onDatabase(cmd, func(ctx context.Context, settings *ladder.Settings, args []string) (confirmation, error) {
		if err := ladder.Restore(ctx, settings, args[0]); err != nil {
			return confirmation{}, err
		}
		const advice = ". A backup has no settings, so serve it with the title and the leagues that it had."
		return confirmation{Text: "Restored into " + settings.Location().String() + advice}, nil
	})
}
