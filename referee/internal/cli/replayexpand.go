package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/replaydir"
	"github.com/periscope-referee/periscope/referee/internal/show/expand"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

func newReplayExpand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "expand FILE|DIR",
		Short: "Print each turn's full state, inputs and what each seat could know, as JSON",
		Long: "Print each turn's full state, each seat's exact input, and what each seat could know.\n" +
			"A match is one line of JSON, so a folder or a series gives JSON Lines.\n" +
			"`referee schema expanded` describes the fields.",
		Example: "  referee replay expand game.json > expanded.json\n  referee replay expand matches > all.jsonl",
		Args:    argCount(1, 1),
	}
	cmd.Flags().Bool("json", false, "print JSON, as it does anyway")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if replaydir.IsFolder(args[0]) {
			return expandFolder(cmd, args[0])
		}
		match, err := expandEntry(replaydir.File(args[0]))
		if err != nil {
			return err
		}
		return json.NewEncoder(cmd.OutOrStdout()).Encode(match)
	}
	return cmd
}

// expandFolder goes on past a replay that cannot be expanded.
func expandFolder(cmd *cobra.Command, dir string) error {
	failed := 0
	listed := 0
	for entry, err := range replaydir.List(dir) {
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		listed++
		match, err := expandEntry(entry)
		if err != nil {
			failed++
			cmd.PrintErrln(termtext.Line(err.Error()))
			continue
		}
		if err := json.NewEncoder(cmd.OutOrStdout()).Encode(match); err != nil {
			return err
		}
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d replays were left out", failed, listed)
	}
	return nil
}

func expandEntry(entry replaydir.Entry) (*expand.Match, error) {
	replay, err := entry.Load()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.Label, err)
	}
	match, err := expand.Of(replay, entry.Label)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", entry.Label, err)
	}
	return match, nil
}
