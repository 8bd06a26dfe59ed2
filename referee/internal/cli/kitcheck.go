package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/games/ocean/kitcheck"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/single"
)

// kitCheckCommand holds the flags of `referee kit check`.
type kitCheckCommand struct {
	league leagueFlags
	out    *output
}

func newKitCheck() *cobra.Command {
	check := &kitCheckCommand{}
	cmd := &cobra.Command{
		Use:   "check BOT",
		Short: "Take a bot through the protocol, and say whether it will work on CodinGame",
		Long: "Take a bot through the protocol step by step, and say which step broke and what to do.\n" +
			"For a source file or a project, also say what would keep it off CodinGame.\n\n" + botUsage,
		Args:        argCount(1, 1),
		RunE:        check.run,
		Annotations: map[string]string{onlyLeagueLike: leagues.Default},
	}
	cmd.Flags().StringVar(&check.league.name, "league", "",
		"check only this `LEAGUE`: a name, a level or a file (default: wood2, wood1 and bronze)")
	check.league.addOverrides(cmd.Flags())
	check.out = addOutput(cmd)
	return cmd
}

func (c *kitCheckCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.league.takeArenasLeague(cmd, args); err != nil {
		return err
	}
	toCheck, err := kitcheck.LoadLeagues(c.league.name, c.loadLeague)
	if _, isOtherGame := errors.AsType[*kitcheck.OtherGameError](err); isOtherGame {
		return usagef("%w", err)
	}
	if err != nil {
		return err
	}

	ctx, stop := interruptible(cmd.Context())
	defer stop()
	report, err := kitcheck.Check(ctx, args[0], toCheck)
	if err != nil {
		return err
	}
	if !report.Failed() {
		return c.out.print(report)
	}

	// The report is printed even if the replay cannot be saved.
	var defaultLocation single.Destination
	saveErr := report.SaveFailure(defaultLocation.Write)
	printErr := c.out.print(report)
	return errors.Join(printErr, errors.New("the bot failed a step"), saveErr)
}

// loadLeague loads a league with the changes that the flags ask for.
func (c *kitCheckCommand) loadLeague(name string) (*leagues.League, error) {
	flags := c.league
	flags.name = name
	return flags.load()
}

// newSparring returns the hidden command that `referee kit check` runs as the bot's opponent.
func newSparring() *cobra.Command {
	cmd := &cobra.Command{Use: kitcheck.SparringCommand + " VERB", Hidden: true, Args: argCount(1, 1)}
	withMove := cmd.Flags().Bool(kitcheck.WithMoveFlag, false, "")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		league, err := players.AnnouncedLeague(leagues.Default)
		if err != nil {
			return err
		}
		partner := kitcheck.Sparring{Verb: args[0], WithMove: *withMove}
		return partner.Play(league, cmd.InOrStdin(), cmd.OutOrStdout())
	}
	return cmd
}
