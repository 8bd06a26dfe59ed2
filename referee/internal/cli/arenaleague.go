package cli

import (
	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// loadFor is loadWithDefaults for a command that plays some bots. If nothing else names a league and one of them is an
// arena's, they play in that arena's league.
func (f *leagueFlags) loadFor(cmd *cobra.Command, settings *defaults.Settings, bots []string) (*leagues.League, error) {
	if _, isInFile := settings.LeagueInFile(); !isInFile {
		if err := f.takeArenasLeague(cmd, bots); err != nil {
			return nil, err
		}
	}
	return f.loadWithDefaults(settings)
}

// takeArenasLeague changes the default of --league to that of the first arena that a bot comes from.
func (f *leagueFlags) takeArenasLeague(cmd *cobra.Command, bots []string) error {
	if cmd.Flags().Changed("league") {
		return nil
	}
	for _, text := range bots {
		dir, isInArena := players.ArenaOf(text)
		if !isInArena {
			continue
		}
		opened, err := arena.Open(cmd.Context(), dir)
		if err != nil {
			return nil // Starting the bot will say what is wrong.
		}
		defer opened.Close()
		f.name, err = opened.LeagueName()
		if err == nil && f.name != leagues.Default {
			notice.Sayf(cmd.Context(), "playing in the league of %s, which is --league %s", text, f.name)
		}
		return err
	}
	return nil
}
