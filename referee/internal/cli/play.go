package cli

import "github.com/spf13/cobra"

const botUsage = "BOT is a source file, a command line (in quotes if it has spaces), or a built-in opponent:\n" +
	"boss:wood2, boss:wood1, boss:bronze or boss:admiral."

func newPlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play BOT BOT...",
		Short: "Play one match and write its replay",
		Long: "Play one match and write its replay.\n\n" +
			botUsage,
		Example: "  referee play bot.py boss:wood2 --league wood2\n" +
			"  referee play \"python3 new.py\" \"python3 old.py\" --seed 1337 --replay last.json --overwrite",
		Args: argCount(2, unlimited),
	}
	var setup matchFlags
	var file replayFlags
	setup.add(cmd.Flags())
	file.add(cmd)
	view := cmd.Flags().Bool("view", false, "open the match in the browser afterwards")
	out := addOutput(cmd)

	cmd.RunE = func(cmd *cobra.Command, bots []string) error {
		if err := file.check(); err != nil {
			return err
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		spec, err := setup.spec(ctx, bots)
		if err != nil {
			return err
		}
		replay, err := playOne(ctx, spec, !file.none)
		if err != nil {
			return err
		}
		if err := file.writeAndReport(replay, out); err != nil || !*view {
			return err
		}
		return viewPlayed(ctx, replay, out)
	}
	return cmd
}
