package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// A clientAction is the work of a command that calls a ladder's API.
type clientAction func(ctx context.Context, client ladder.Client, args []string, out *output) error

// onServer completes a command with the flags that say which ladder to call, and with its action.
func onServer(cmd *cobra.Command, act clientAction) *cobra.Command {
	server := cmd.Flags().String("server", "",
		"the ladder's `URL` (default: PERISCOPE_LADDER_SERVER, or http://"+ladder.DefaultListen+")")
	token := cmd.Flags().String("token", "",
		"your `TOKEN` (default: PERISCOPE_LADDER_TOKEN, which other users cannot see)")
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return act(cmd.Context(), ladder.NewClient(*server, *token), args, out)
	}
	return cmd
}

// A statusCall is a method of the client that returns the ladder's status.
type statusCall func(ladder.Client, context.Context) (web.Status, error)

// newStatusCommand makes a command that takes no arguments, makes one call, and prints the status that it returns.
func newStatusCommand(name, short string, call statusCall) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: argCount(0, 0)}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, _ []string, out *output) error {
		status, err := call(client, ctx)
		if err != nil {
			return err
		}
		return out.print(statusReport(status))
	})
}

func newLadderStatus() *cobra.Command {
	return newStatusCommand("status", "Print the ladder's state, queue and workers", ladder.Client.Status)
}

func newLadderSubmit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "submit FILE|DIR",
		Short: "Submit a source file or a project, and wait for its build and trial game",
		Args:  argCount(1, 1),
	}
	var options ladder.SubmitOptions
	cmd.Flags().StringVar(&options.Entrant, "entrant", "", "as the operator, submit for `ENTRANT`")
	cmd.Flags().BoolVar(&options.NoWait, "no-wait", false, "return as soon as the ladder has accepted the file")
	cmd.Flags().BoolVar(&options.PracticeOnly, "practice-only", false, "do not replace the version that plays")

	return onServer(cmd, func(ctx context.Context, client ladder.Client, args []string, out *output) error {
		version, err := client.Submit(ctx, args[0], options)
		if version == nil {
			return err
		}
		// A version that was refused is printed too, with the reason.
		report := submissionReport{Version: *version}
		if version.TrialID != 0 {
			report.TrialURL = client.GameURL(version.TrialID)
		}
		return errors.Join(out.print(report), err)
	})
}

func newLadderStandings() *cobra.Command {
	cmd := &cobra.Command{Use: "standings", Short: "Print the standings of every league", Args: argCount(0, 0)}
	flags := cmd.Flags()
	league := flags.String("league", "", "only those of `LEAGUE_NAME`")
	final := flags.Int("final", 0,
		"those of final `N`, or with 0 the running ones (default: the current final's, if there is one)")
	asCSV := flags.Bool("csv", false, "print CSV")

	return onServer(cmd, func(ctx context.Context, client ladder.Client, _ []string, out *output) error {
		choice := ladder.StandingsChoice{League: *league}
		if flags.Changed("final") {
			choice.Final = final
		}
		if *asCSV {
			if *league != "" || flags.Changed("json") {
				return usagef("--csv has every league, and excludes --league and --json")
			}
			return client.WriteStandingsCSV(ctx, choice, cmd.OutOrStdout())
		}
		standings, err := client.Standings(ctx, choice)
		if err != nil {
			return err
		}
		return out.print(standingsReport(standings))
	})
}
