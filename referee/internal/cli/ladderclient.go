package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// onServer makes a command that calls the API. It prints whatever report there is, even beside an error.
func onServer(use, short string, args cobra.PositionalArgs, run func(context.Context, ladder.Client, []string) (fmt.Stringer, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: args}
	server := cmd.Flags().String("server", "", "the ladder's `URL` (default: PERISCOPE_LADDER_SERVER, or http://"+ladder.DefaultListen+")")
	token := cmd.Flags().String("token", "", "your `TOKEN` (default: PERISCOPE_LADDER_TOKEN, which other users cannot see)")
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		report, err := run(cmd.Context(), ladder.Client{
			Server: cmp.Or(*server, os.Getenv("PERISCOPE_LADDER_SERVER"), ladder.DefaultListen),
			Token:  cmp.Or(*token, os.Getenv("PERISCOPE_LADDER_TOKEN")),
		}, args)
		if report != nil {
			err = errors.Join(out.print(report), err)
		}
		return err
	}
	return cmd
}

func newLadderSubmit() *cobra.Command {
	var entrant string
	var noWait bool
	cmd := onServer("submit FILE", "Submit a source file, and wait for it to build", argCount(1, 1), func(ctx context.Context, c ladder.Client, args []string) (fmt.Stringer, error) {
		source, err := textfile.ReadSource(args[0])
		if err != nil {
			return nil, err
		}
		var version submitted
		query := url.Values{"filename": {filepath.Base(args[0])}, "entrant": {entrant}}
		if err := c.Call(ctx, http.MethodPost, "/submissions?"+query.Encode(), strings.NewReader(source), &version); err != nil {
			return nil, err
		}
		for pause := 50 * time.Millisecond; err == nil && version.State == store.Building && !noWait; pause = min(2*pause, time.Second) {
			time.Sleep(pause)
			err = c.Call(ctx, http.MethodGet, fmt.Sprint("/versions/", version.ID), nil, &version)
		}
		if version.State == store.Failed {
			err = errors.New("the submission did not build")
		}
		return version, err
	})
	cmd.Flags().StringVar(&entrant, "entrant", "", "as the operator, submit for `NAME`")
	cmd.Flags().BoolVar(&noWait, "no-wait", false, "return as soon as the ladder has accepted the file")
	return cmd
}

func newLadderStandings() *cobra.Command {
	var league string
	var final int
	var sheet bool
	var cmd *cobra.Command
	cmd = onServer("standings", "Print the standings of every league", argCount(0, 0), func(ctx context.Context, c ladder.Client, _ []string) (fmt.Stringer, error) {
		query := url.Values{}
		if cmd.Flags().Changed("final") {
			query.Set("final", strconv.Itoa(final))
		}
		if sheet && (league != "" || cmd.Flags().Changed("json")) {
			return nil, usagef("--csv has every league, and excludes --league and --json")
		} else if sheet {
			return nil, c.Call(ctx, http.MethodGet, "/standings.csv?"+query.Encode(), nil, cmd.OutOrStdout())
		}
		leagues := web.Page[web.League]{Items: []web.League{{Name: league}}}
		if league == "" {
			if err := c.Call(ctx, http.MethodGet, "/leagues", nil, &leagues); err != nil {
				return nil, err
			}
		}
		var all standingsReport
		for _, league := range slices.Backward(leagues.Items) {
			standings, err := c.Standings(ctx, league.Name, query)
			if err != nil {
				return nil, err
			}
			all = append(all, standings)
		}
		return all, nil
	})
	cmd.Flags().StringVar(&league, "league", "", "only the league `NAME`")
	cmd.Flags().IntVar(&final, "final", 0, "those of final `N`, or with 0 the running ones (default: the current final's, if there is one)")
	cmd.Flags().BoolVar(&sheet, "csv", false, "print CSV")
	return cmd
}

func callForStatus(ctx context.Context, c ladder.Client, method, path string) (fmt.Stringer, error) {
	var status statusReport
	if err := c.Call(ctx, method, path, nil, &status); err != nil {
		return nil, err
	}
	return status, nil
}

func newLadderStatus() *cobra.Command {
	return onServer("status", "Print the ladder's state, queue and workers", argCount(0, 0), func(ctx context.Context, c ladder.Client, _ []string) (fmt.Stringer, error) {
		return callForStatus(ctx, c, http.MethodGet, "/status")
	})
}

func ladderOperatorCommands() []*cobra.Command {
	post := func(name, short string) *cobra.Command {
		return onServer(name, short, argCount(0, 0), func(ctx context.Context, c ladder.Client, _ []string) (fmt.Stringer, error) {
			return callForStatus(ctx, c, http.MethodPost, "/"+name)
		})
	}
	remove := func(name, short, path, outcome string) *cobra.Command {
		return onServer(name+" NAME", short, argCount(1, 1), func(ctx context.Context, c ladder.Client, args []string) (fmt.Stringer, error) {
			var entrant store.Entrant
			if err := c.Call(ctx, http.MethodDelete, "/entrants/"+url.PathEscape(args[0])+path, nil, &entrant); err != nil {
				return nil, err
			}
			return done{Text: entrant.Name + outcome}, nil
		})
	}
	var games int
	final := onServer("final", "Close submissions, and have everyone in a league meet equally often", argCount(0, 0),
		func(ctx context.Context, c ladder.Client, _ []string) (fmt.Stringer, error) {
			return callForStatus(ctx, c, http.MethodPost, fmt.Sprint("/final?games=", games))
		})
	final.Flags().IntVar(&games, "games", 20, "each two play `N` games, an even number")
	return []*cobra.Command{
		onServer("invite NAME...", "Enrol entrants, and print their tokens", argCount(1, unlimited), invite),
		remove("revoke", "Make an entrant's token useless; invite gives them a new one", "/token", " has no token now."),
		remove("remove", "Take an entrant out of the ladder; invite brings them back", "", " is removed."),
		post("pause", "Pair no more matches"), post("resume", "Pair matches again"),
		post("close", "Refuse submissions"), post("open", "Accept submissions, and end any final"), final,
	}
}

// invite goes on after a refusal, since the tokens that it did get are never shown again.
func invite(ctx context.Context, c ladder.Client, names []string) (_ fmt.Stringer, err error) {
	all := invitations{}
	for _, name := range names {
		var invitation web.Invitation
		if failed := c.Call(ctx, http.MethodPost, "/entrants/"+url.PathEscape(name), nil, &invitation); failed != nil {
			err = errors.Join(err, failed)
		} else {
			all = append(all, invitation)
		}
	}
	return all, err
}
