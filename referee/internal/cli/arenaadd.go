package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

type arenaAddFlags struct {
	dir      *string
	defaults defaultsFlag
	league   leagueFlags
	entry    arena.Entry
	out      *output
}

func newArenaAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add NAME BOT",
		Short: "Freeze a copy of a bot under a name, after a trial game",
		Long: "Freeze a copy of a bot under a name, after a trial game.\n" +
			"The first bot starts the arena, and fixes its league.\n\n" + botUsage,
		Example: "  referee arena add v2 mybot --note \"tracks the enemy\"\n" +
			"  referee arena add deep \"./bot --depth 6\" --with weights\n" +
			"  referee arena add theirs downloaded.py --opponent --sandbox",
		Args: checkArenaAddArgs,
	}
	f := &arenaAddFlags{dir: addArenaDirFlag(cmd), out: addOutput(cmd)}
	flags := cmd.Flags()
	f.league.add(flags)
	f.defaults.add(flags)
	flags.StringVar(&f.entry.Note, "note", "", "keep a `TEXT` with it, such as what has changed")
	flags.StringArrayVar(&f.entry.With, "with", nil, "also freeze a `FILE|DIR` that the bot reads; may be repeated")
	flags.BoolVar(&f.entry.IsOpponent, "opponent", false, "it is somebody else's, and no version of your own")
	flags.BoolVar(&f.entry.IsSandboxed, "sandbox", false, "always build and run this bot in a sandbox")
	cmd.RunE = f.run
	return cmd
}

func checkArenaAddArgs(cmd *cobra.Command, args []string) error {
	const nameAndBot = 2
	if len(args) > nameAndBot {
		return usagef("unexpected argument %q; put quotes around a command that has spaces", args[nameAndBot])
	}
	return argCount(nameAndBot, nameAndBot)(cmd, args)
}

func (f *arenaAddFlags) run(cmd *cobra.Command, args []string) error {
	f.entry.Name = args[0]
	f.entry.Bot = args[1]
	if err := f.entry.Check(); err != nil {
		return usageError{err}
	}
	settings, err := f.defaults.read(cmd, f.league.name)
	if err != nil {
		return err
	}
	f.entry.IsSandboxed = settings.Sandbox()
	league, err := f.chooseLeague(cmd, settings)
	if err != nil {
		return err
	}
	settings.Announce(cmd.Context())
	if err := players.CheckSeats(league, seriesSeats); err != nil {
		return err
	}

	ctx, stop := interruptible(cmd.Context())
	defer stop()
	added, err := arena.Add(ctx, *f.dir, league, f.entry)
	if err != nil {
		return err
	}
	return f.out.print(added)
}

// chooseLeague takes the arena's own, if there is an arena already.
func (f *arenaAddFlags) chooseLeague(cmd *cobra.Command, settings *defaults.Settings) (*leagues.League, error) {
	opened, err := arena.Open(cmd.Context(), *f.dir)
	if errors.Is(err, store.ErrNoArena) {
		return f.league.loadWithDefaults(settings)
	}
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if err := checkArenaLeague(cmd, f.league, settings, opened); err != nil {
		return nil, err
	}
	return opened.League.Rules, opened.CheckNameIsFree(cmd.Context(), f.entry.Name)
}

// checkArenaLeague refuses flags that ask for another league than the arena's. If only periscope.yaml does so, it
// says that the file does not count.
func checkArenaLeague(cmd *cobra.Command, flags leagueFlags, settings *defaults.Settings, opened *arena.Arena) error {
	own := opened.League.Rules
	isAsked := cmd.Flags().Changed("league") || len(flags.overrides) > 0
	if !isAsked {
		noteOtherLeague(cmd.Context(), flags, settings, opened)
		return nil
	}
	if !cmd.Flags().Changed("league") {
		flags.name = own.Name
	}
	asked, err := flags.load()
	switch {
	case err != nil && cmd.Flags().Changed("league"):
		return err
	case err == nil && opened.PlaysAs(asked):
		return nil
	case err == nil && asked.Name == own.Name && len(flags.overrides) == 0:
		notice.Sayf(cmd.Context(), "the arena keeps the rules and time limits with which it was started")
		return nil
	}
	return fmt.Errorf("this arena plays league %s with the rules and time limits that its first bot was added "+
		"under, and these flags ask for others; leave them out, or start another arena with --dir", own.Name)
}

func noteOtherLeague(ctx context.Context, flags leagueFlags, settings *defaults.Settings, opened *arena.Arena) {
	if name, isSet := settings.LeagueInFile(); isSet {
		flags.name = name
		if other, err := flags.load(); err == nil && other.Name != opened.League.Rules.Name {
			notice.Sayf(ctx, "the arena stays in league %s, although %s has %s; --dir starts another arena",
				opened.League.Rules.Name, defaults.FileName, other.Name)
		}
	}
}
