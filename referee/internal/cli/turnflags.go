package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
)

// turnFlags name a turn of a replay, by either of its numbers.
type turnFlags struct {
	turn    int
	ownTurn int
}

// add takes the words that the help puts before the turn.
func (f *turnFlags) add(flags *pflag.FlagSet, purpose string) {
	flags.IntVar(&f.turn, "turn", 0, purpose+" the replay's turn `N`")
	flags.IntVar(&f.ownTurn, "own-turn", 0, "like --turn, but `N` counts only the bot's own turns, from 1")
}

// choice is nil if no turn was given.
func (f *turnFlags) choice(cmd *cobra.Command) *rerun.TurnChoice {
	switch {
	case cmd.Flags().Changed("own-turn"):
		return &rerun.TurnChoice{Number: f.ownTurn, IsOwn: true}
	case cmd.Flags().Changed("turn"):
		return &rerun.TurnChoice{Number: f.turn}
	}
	return nil
}
