package worker

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/referee/internal/run/trial"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/replays"
)

// build compiles a version, and has it play its league's boss. An error is the worker's own failure, and says nothing
// about the source.
func (w *Worker) build(ctx context.Context, versionID int64) (store.Build, error) {
	version, league, err := w.versionAndLeague(ctx, versionID)
	if err != nil {
		return store.Build{}, err
	}
	player, err := w.player(ctx, league.Rules, versionID)
	if rejected, isRejected := errors.AsType[*toolchain.BuildError](err); isRejected {
		return store.Build{Refused: true, Log: rejected.Words}, nil
	}
	if err != nil {
		return store.Build{}, err
	}

	fixture := store.Fixture{
		Owner:    version.EntrantID,
		League:   league.ID,
		Version:  versionID,
		Opponent: league.BossVersion,
		Seat:     trial.Seat,
		Seed:     trial.Seed,
	}
	// The boss may have to be built too, and that is no part of the game's time.
	if _, err := w.player(ctx, league.Rules, league.BossVersion); err != nil {
		return store.Build{}, fmt.Errorf("prepare the boss for a trial game: %w", err)
	}
	task := store.Task{League: fixture.League, Versions: fixture.Seated(), Seed: fixture.Seed}
	replay, err := trial.Play(ctx, w.trialLimit(league.Rules), func(ctx context.Context) (*replays.Replay, error) {
		return w.playUnrated(ctx, task, w.player)
	})
	if errors.Is(err, trial.ErrTooLong) {
		return store.Build{Verdict: "It was cut short and not kept, because it took too long."}, nil
	}
	if err != nil {
		return store.Build{}, err
	}
	build := store.Build{Trial: &store.Trial{Fixture: fixture, Replay: replay}, Verdict: report.Summarize(replay).Verdict}
	if fault, hasFault := trial.Fault(replay); hasFault {
		build.Refused = trial.IsAtOnce(replay, fault)
		// The entrant knows the file by its name, and not by its place in the worker's cache.
		stderr := strings.ReplaceAll(fault.Stderr, filepath.Dir(player.Run.Source)+string(filepath.Separator), "")
		build.Log = strings.TrimSpace(fmt.Sprintf("On turn %d: %s\n%s", fault.Turn, fault.Text, stderr))
	}
	return build, nil
}

// versionAndLeague reads the setup afresh, since the server may have been started with other leagues than this worker.
func (w *Worker) versionAndLeague(ctx context.Context, versionID int64) (store.Version, store.League, error) {
	version, err := w.store.Version(ctx, versionID)
	if err != nil {
		return store.Version{}, store.League{}, fmt.Errorf("read version %d: %w", versionID, err)
	}
	entrant, err := w.store.Entrant(ctx, version.Entrant)
	if err != nil {
		return store.Version{}, store.League{}, err
	}
	setup, err := w.store.Setup(ctx)
	if err != nil {
		return store.Version{}, store.League{}, err
	}
	return version, setup.Leagues[store.LevelOf(setup.Leagues, entrant.League)], nil
}
