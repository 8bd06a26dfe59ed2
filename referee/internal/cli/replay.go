package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/replaydir"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
)

func newReplay() *cobra.Command {
	return group("replay", "Check, read, expand, import and rerun replays",
		newReplayVerify(), newReplayShow(), newReplayExpand(), newReplayImport(), newReplayRerun())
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
	seat := cmd.Flags().Int("seat", 0, "print only what seat `N` read, answered and could know")
	out := addOutput(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		replay, err := imported.ReadFile(args[0])
		if err != nil {
			return err
		}
		var shown fmt.Stringer
		given := cmd.Flags().Changed
		switch {
		case given("turn") && given("seat"):
			shown, err = report.SeatMomentAt(replay, *turn, *seat)
		case given("turn"):
			shown, err = report.MomentAt(replay, *turn)
		case given("seat"):
			shown, err = report.TranscribeSeat(replay, *seat)
		default:
			shown = report.Transcribe(replay)
		}
		if err != nil {
			return err
		}
		return out.print(shown)
	}
	return cmd
}
