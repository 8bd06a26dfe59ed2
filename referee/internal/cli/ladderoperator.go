package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

const defaultFinalGames = 20

func newLadderEnrol() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "enrol FILE",
		Aliases: []string{"enroll"},
		Short:   "Enrol the names in a class list, and print their sign-in links",
		Args:    argCount(1, 1),
	}
	var options ladder.EnrolOptions
	cmd.Flags().StringVar(&options.Columns, "columns", "", "take the names from the columns `A,B`, which count from 1")
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "only print the names")
	return onServer(cmd, func(ctx context.Context, client ladder.Client, args []string, out *output) error {
		enrolment, err := client.Enrol(ctx, args[0], options)
		if err != nil {
			return err
		}
		return out.print(enrolmentReport{Enrolment: enrolment, isDryRun: options.DryRun})
	})
}

func newLadderLink() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "link ENTRANT",
		Short: "Print a new one-time sign-in link for an entrant",
		Args:  argCount(1, 1),
	}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, args []string, out *output) error {
		link, err := client.Link(ctx, args[0])
		if err != nil {
			return err
		}
		return out.print(linkReport(link))
	})
}

func newLadderInvite() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "invite ENTRANT...",
		Short: "Enrol entrants, and print their tokens",
		Args:  argCount(1, unlimited),
	}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, names []string, out *output) error {
		invitations, refusals := client.Invite(ctx, names)
		return errors.Join(out.print(invitationsReport(invitations)), refusals)
	})
}

func newLadderRevoke() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "revoke ENTRANT",
		Short: "Make an entrant's token, link and sign-ins useless",
		Args:  argCount(1, 1),
	}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, args []string, out *output) error {
		entrant, err := client.Revoke(ctx, args[0])
		if err != nil {
			return err
		}
		return out.print(confirmation{Text: entrant.Name + " has no token now."})
	})
}

func newLadderRemove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "remove ENTRANT",
		Short: "Take an entrant out of the ladder; invite brings them back",
		Args:  argCount(1, 1),
	}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, args []string, out *output) error {
		entrant, err := client.Remove(ctx, args[0])
		if err != nil {
			return err
		}
		return out.print(confirmation{Text: entrant.Name + " is removed."})
	})
}

func newLadderPause() *cobra.Command {
	return newStatusCommand("pause", "Pair no more matches", ladder.Client.Pause)
}

func newLadderResume() *cobra.Command {
	return newStatusCommand("resume", "Pair matches again", ladder.Client.Resume)
}

func newLadderClose() *cobra.Command {
	cmd := &cobra.Command{Use: "close", Short: "Refuse submissions, now or from a set time", Args: argCount(0, 0)}
	at := cmd.Flags().String("at", "", "not now, but at a local `TIME` such as \"2030-01-31 18:00\", or never")
	closeNowOrLater := func(ctx context.Context, client ladder.Client) (web.Status, error) {
		if !cmd.Flags().Changed("at") {
			return client.CloseSubmissions(ctx)
		}
		deadline, err := ladder.ParseDeadline(*at, time.Local)
		if err != nil {
			return web.Status{}, usagef("--at: %v", err)
		}
		return client.SetDeadline(ctx, deadline)
	}
	return onServer(cmd, func(ctx context.Context, client ladder.Client, _ []string, out *output) error {
		status, err := closeNowOrLater(ctx, client)
		if err != nil {
			return err
		}
		return out.print(statusReport(status))
	})
}

func newLadderOpen() *cobra.Command {
	return newStatusCommand("open", "Accept submissions, and end any final", ladder.Client.OpenSubmissions)
}

func newLadderFinal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "final",
		Short: "Close submissions, and have everyone in a league meet equally often",
		Args:  argCount(0, 0),
	}
	games := cmd.Flags().Int("games", defaultFinalGames, "each two play `N` games, an even number")
	return onServer(cmd, func(ctx context.Context, client ladder.Client, _ []string, out *output) error {
		status, err := client.StartFinal(ctx, *games)
		if err != nil {
			return err
		}
		return out.print(statusReport(status))
	})
}
