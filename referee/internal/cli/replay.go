package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/replaydir"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/replays"
)

func newReplay() *cobra.Command {
	return group("replay", "Check, read, import and rerun replays",
		newReplayVerify(), newReplayShow(), newReplayImport(), newReplayRerun())
}

func newReplayVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE|DIR...",
		Short: "Check replays against the schema, then play their answers again",
		Args:  argCount(1, unlimited),
	}
	out := addOutput(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		checks := replaydir.Verify(expandWildcards(args))
		if err := out.print(checks); err != nil {
			return err
		}
		return checks.Err()
	}
	return cmd
}

// expandWildcards does for *.json what the shells of Windows leave to each program.
func expandWildcards(args []string) []string {
	var paths []string
	for _, arg := range args {
		_, err := os.Stat(arg)
		matches, _ := filepath.Glob(arg) // A malformed pattern is a name like any other.
		if err == nil || len(matches) == 0 {
			matches = []string{arg}
		}
		paths = append(paths, matches...)
	}
	return paths
}

func newReplayShow() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show FILE",
		Short: "Print a match turn by turn, or the board at one turn",
		Args:  argCount(1, 1),
	}
	turn := cmd.Flags().Int("turn", 0,
		"print the board after turn `N`, with that turn's stderr; placements are turn 0")
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		replay, err := replays.ReadFile(args[0])
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("turn") {
			return out.print(report.Transcribe(replay))
		}
		moment, err := report.MomentAt(replay, *turn)
		if err != nil {
			return err
		}
		return out.print(moment)
	}
	return cmd
}
