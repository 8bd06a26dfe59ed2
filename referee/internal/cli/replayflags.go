package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
	"github.com/periscope-referee/periscope/referee/internal/run/single"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/replays"
)

// replayFlags say where a match's replay goes.
type replayFlags struct{ single.Destination }

func (f *replayFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.Path, "replay", "",
		"write the replay to `FILE`, compressed if it ends in .gz (default: a new file in matches/)")
	flags.BoolVar(&f.None, "no-replay", false, "write no replay")
	flags.BoolVar(&f.Overwrite, "overwrite", false, "let --replay replace a file that exists")
}

// check refuses before the match what would fail after it.
func (f *replayFlags) check() error {
	if f.Path != "" && f.None {
		return usagef("--replay and --no-replay exclude each other")
	}
	if f.Path == "" && f.Overwrite {
		return usagef("--overwrite needs --replay")
	}
	return f.Prepare()
}

// writeAndReport prints the result even if its replay cannot be written.
func (f *replayFlags) writeAndReport(replay *replays.Replay, out *output) error {
	return f.writeAndReportFrom(replay, nil, out)
}

// writeAndReportFrom also tells of the position that the match started from, unless that is nil.
func (f *replayFlags) writeAndReportFrom(replay *replays.Replay, origin *rerun.Origin, out *output) error {
	summary := playSummary{Summary: report.Summarize(replay), From: origin}
	path, err := f.Write(replay)
	if err != nil {
		return errors.Join(out.print(summary), fmt.Errorf("the replay was not written: %w", err))
	}
	summary.Replay = path
	return out.print(summary)
}
