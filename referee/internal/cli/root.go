package cli

import (
	"github.com/spf13/cobra"
)

func newRoot() *cobra.Command {
	root := group("referee", "Periscope, a referee for submarine bot games",
		newPlay(), newSeries(), newArena(), newTune(), newLadder(), newHost(), newView(), newKit(), newReplay(),
		newLeague(), newMap(), newSchema(),
		newWorker(), newDoctor(), newCache(), newVersion(), newBoss(), newSparring(), newBridge())
	readNumbersAsDecimal(root)
	root.Long = root.Short + ".\n\n" + runnerUsage
	root.Example = "  referee play bot.py boss:wood2 --league wood2"
	addVersionFlag(root)
	return root
}

// group makes a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	parent := &cobra.Command{
		Use:                        name,
		Short:                      short,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			return unknownCommand(cmd, args[0])
		},
	}
	parent.AddCommand(commands...)
	return parent
}
