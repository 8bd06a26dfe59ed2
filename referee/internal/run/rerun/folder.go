package rerun

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/replays"
)

// An Entry is one of a folder's replays, which has not been read yet.
type Entry struct {
	// Label tells the user which replay this is.
	Label string
	// Load reads and validates the replay. Its errors leave out the label.
	Load func() (*replays.Replay, error)
}

// RunFolder builds the bot once, and feeds it each replay of a folder in which it finds its seat. If it is interrupted,
// it returns the report so far together with the error.
func (r Request) RunFolder(ctx context.Context, dir string, entries iter.Seq2[Entry, error]) (*FolderReport, error) {
	run := folderRun{request: r, launcher: bot.NewLauncher()}
	defer run.launcher.Close()

	report := &FolderReport{Replays: []ReplayReport{}}
	for entry, err := range entries {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir, err)
		}
		result, err := run.rerun(ctx, entry)
		if ctx.Err() != nil {
			return report, errors.New("interrupted; the later replays were not rerun")
		}
		if err != nil {
			return nil, err
		}
		report.add(result)
	}
	if report.Skipped == len(report.Replays) && report.Skipped > 0 {
		first := report.Replays[0]
		return nil, choiceErrorf("no replay in %s has this player. In %s, %s", dir, first.File, first.Reason)
	}
	return report, nil
}

// A folderRun holds what the reruns of one folder share.
type folderRun struct {
	request  Request
	launcher *bot.Launcher
	// command is nil until a replay needs the bot.
	command *bot.Command
}

// rerun returns an error only for what would spoil every replay, such as a bot that cannot be built.
func (f *folderRun) rerun(ctx context.Context, entry Entry) (ReplayReport, error) {
	replay, err := entry.Load()
	if err != nil {
		return notRerun(entry, err), nil
	}
	script, err := f.request.Script(replay)
	if err != nil {
		return notRerun(entry, err), nil
	}
	if f.command == nil {
		command, err := f.request.build(ctx, replay)
		if err != nil {
			return ReplayReport{}, err
		}
		f.command = &command
	}

	report, err := script.run(ctx, f.launcher, *f.command, f.request.timeoutFor(replay))
	if err != nil {
		return ReplayReport{}, fmt.Errorf("%s: %w", entry.Label, err)
	}
	if report.Changed {
		return ReplayReport{File: entry.Label, Status: statusChanged, Report: report}, nil
	}
	return ReplayReport{File: entry.Label, Status: statusUnchanged, Report: report}, nil
}

func notRerun(entry Entry, reason error) ReplayReport {
	status := statusFailed
	if choice, ok := errors.AsType[*ChoiceError](reason); ok && choice.isAbsent {
		status = statusSkipped
	}
	return ReplayReport{File: entry.Label, Status: status, Reason: reason.Error()}
}
