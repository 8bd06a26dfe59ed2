package worker

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

func TestAVersionThatDiesAtOnceIsRefusedAndTheOldOnePlaysOn(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	// The placement is a turn too, so this one fails on its fourth.
	survivor := f.submit("ada", "answers 2")
	require.NoError(t, worker.handle(t.Context(), f.newestTask()))
	assert.Equal(t, store.Ready, f.version(survivor).State)
	assert.Contains(t, f.version(survivor).TrialVerdict, "ada (seat 0) gave a bad order")

	errorBySource := map[string]string{"answers 1": "NONSENSE", "I crash": "I crash", "path": "in bot.mock"}
	for source, want := range errorBySource {
		id := f.resubmit("ada", source)
		require.NoError(t, worker.handle(t.Context(), f.newestTask()))
		version := f.version(id)
		assert.Equal(t, store.Failed, version.State)
		assert.Contains(t, version.Log, want)

		game, err := f.store.UnratedGame(t.Context(), version.TrialID)
		require.NoError(t, err)
		assert.Equal(t, id, game.Seats[0].VersionID)
		assert.Equal(t, -1, game.Seats[0].Score)
	}
	assert.Equal(t, survivor, f.entrant("ada").Version)
	assert.Empty(t, f.matches())
}

func TestALongTrialGameKeepsNoOtherBuildWaiting(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	worker.trialLimit = func(*leagues.League) time.Duration { return 50 * time.Millisecond }
	// The league has no clock, so this game would never end.
	id := f.submit("ada", "ponder")
	require.NoError(t, worker.handle(t.Context(), f.newestTask()))
	assert.Equal(t, id, f.entrant("ada").Version)
	assert.Contains(t, f.version(id).TrialVerdict, "cut short")
}

func TestSupersededBuildsAreClearedFromDisk(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	_, err := cache.LabelledFolder(t.Context(), "another-ladder-1", nil, func(string) error { return nil })
	require.NoError(t, err)
	build := func(id int64) int64 {
		require.NoError(t, worker.handle(t.Context(), f.newestTask()))
		return id
	}
	superseded := build(f.submit("ada", "answers 8"))
	playing := build(f.resubmit("ada", "answers 9"))
	build(f.resubmit("ada", "I crash"))
	newest := build(f.resubmit("ada", "I crash too"))

	require.NoError(t, worker.clearOldBuilds(t.Context()))
	entries, err := cache.ListLabelled()
	require.NoError(t, err)
	var labels []string
	for _, entry := range entries {
		labels = append(labels, entry.Label)
	}
	assert.ElementsMatch(t, []string{"another-ladder-1", worker.labelOf(playing), worker.labelOf(newest)}, labels)

	require.NoError(t, worker.handle(t.Context(), f.queuePair(superseded, playing)))
	assert.Len(t, f.matches(), 2, "it is built again when it is wanted")
}

func TestASlowRebuildKeepsNoGameWaitingAndRunsOnce(t *testing.T) {
	builds := newRebuilds(1)
	builds.patience = 0
	started := 0
	never := func(ctx context.Context) (match.Player, error) {
		started++
		<-ctx.Done()
		return match.Player{}, ctx.Err()
	}
	for range 5 {
		_, err := builds.await(t.Context(), 1, never)
		assert.ErrorIs(t, err, errStillBuilding)
	}
	builds.stop()
	assert.Equal(t, 1, started)
}

func TestOnlyTheCompilersRepeatedVerdictMakesAVersionUnbuildable(t *testing.T) {
	builds := newRebuilds(1)
	builds.patience = players.ReuseFor
	fail := func(versionID int64, failure error) {
		_, err := builds.await(t.Context(), versionID, func(context.Context) (match.Player, error) {
			return match.Player{}, failure
		})
		assert.ErrorIs(t, err, failure)
	}
	rejection := &toolchain.BuildError{Words: "no"}
	brokenTools := errors.New("the compiler is missing")
	fail(1, rejection)
	fail(2, brokenTools)
	assert.Empty(t, builds.unbuildable())
	fail(1, rejection)
	fail(2, brokenTools)
	assert.Equal(t, []int64{1}, builds.unbuildable())
}
