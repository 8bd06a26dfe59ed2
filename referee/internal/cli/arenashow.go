package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
)

const defaultListedGames = 20

func newArenaShow() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "show [ARENA_NAME]",
		SuggestFor: []string{"list", "ls", "status", "standings"},
		Short:      "Print the ranking, or one bot's results and why it loses",
		Example: "  referee arena show --where \"map.land > 0.2\"\n" +
			"  referee arena show v3 --where \"opponent == 'v2'\" --tracking",
		Args: argCount(0, 1),
	}
	var question filter.Question
	flags := cmd.Flags()
	flags.StringVar(&question.Where, "where", "", "count only the games that match `EXPR`")
	flags.BoolVar(&question.Tracking, "tracking", false, "for one bot, work out how well each side had located the other")
	anchor := flags.String("anchor", "", "in the ranking, measure Elo from `ARENA_NAME` (default: the strongest bot)")

	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		isOfOneBot := len(args) == 1
		switch {
		case isOfOneBot && *anchor != "":
			return nil, usagef("--anchor is for the ranking, so leave out the bot's name")
		case isOfOneBot:
			return opened.Report(ctx, args[0], question)
		case question.Tracking:
			return nil, usagef("--tracking is for one bot's losses, so add its name")
		}
		return opened.Standings(ctx, arena.StandingsQuery{Where: question.Where, Anchor: *anchor})
	})
}

func newArenaGames() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "games [ARENA_NAME]",
		Short:   "List the newest games, or write their replays",
		Example: "  referee arena games v3 --where \"lost and turns < 100\" --out early",
		Args:    argCount(0, 1),
	}
	var query arena.GamesQuery
	flags := cmd.Flags()
	flags.StringVar(&query.Where, "where", "", "list only the games that match `EXPR`")
	flags.IntVar(&query.Limit, "limit", defaultListedGames, "list at most `N` games")
	replayDir := flags.String("out", "", "write the listed games as replays into `DIR`")

	return onArena(cmd, func(ctx context.Context, opened *arena.Arena, args []string) (fmt.Stringer, error) {
		if query.Limit < 1 || query.Limit > arena.MaxListed {
			return nil, usagef("--limit must be from 1 to %d", arena.MaxListed)
		}
		if len(args) == 1 {
			query.Bot = args[0]
		}
		list, err := opened.Games(ctx, query)
		if err != nil || *replayDir == "" {
			return list, err
		}
		return list, opened.WriteReplays(ctx, list, *replayDir)
	})
}

func newArenaView() *cobra.Command {
	cmd := &cobra.Command{Use: "view", Short: "Open the arena in the browser, live", Args: argCount(0, 0)}
	dir := addArenaDirFlag(cmd)
	view := &viewCommand{}
	view.addServingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		site, err := viewer.OpenArena(ctx, *dir)
		if err != nil {
			return err
		}
		defer site.Close()
		return view.serve(ctx, site)
	}
	return cmd
}
