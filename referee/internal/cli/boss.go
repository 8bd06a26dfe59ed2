package cli

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/catalog"
)

func newBoss() *cobra.Command {
	return &cobra.Command{
		Use:   catalog.BossCommand + " NAME",
		Short: "Be a built-in bot on stdin and stdout, which is what boss:NAME runs",
		Args:  argCount(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			league, err := leagueOfBot()
			if err != nil {
				return err
			}
			return catalog.Of(league.Game).RunBoss(args[0], league.Rules, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

// leagueOfBot is the league that the referee told of, or the default under a referee that tells none.
func leagueOfBot() (*leagues.League, error) {
	text := os.Getenv("PERISCOPE_RULES")
	if text == "" {
		return leagues.Load(leagues.Default, leagues.Overrides{})
	}
	var league leagues.League
	if err := json.Unmarshal([]byte(text), &league); err != nil {
		return nil, fmt.Errorf("PERISCOPE_RULES: %w", err)
	}
	return &league, nil
}
