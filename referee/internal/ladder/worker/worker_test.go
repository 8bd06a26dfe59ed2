package worker

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

func TestABuildMakesAVersionReadyOrFailed(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	assert.Contains(t, worker.About.Languages, "mock")
	sound := f.submit("ada", "answers 9")
	broken := f.submit("bo", "a typo")
	for _, task := range f.tasks() {
		require.NoError(t, worker.handle(t.Context(), task))
	}

	assert.Equal(t, store.Ready, f.version(sound).State)
	assert.Equal(t, store.Failed, f.version(broken).State)
	assert.Contains(t, f.version(broken).Log, "a typo")
	assert.Empty(t, f.tasks())
}

func TestAPairIsOneSeedPlayedFromBothSeats(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	ada := f.submit("ada", "I am ada")
	require.NoError(t, worker.handle(t.Context(), f.newestTask()))
	bo := f.addCommand("bo", mock(t, "log I am bo"))
	task := f.queuePair(ada, bo)
	require.NoError(t, worker.handle(t.Context(), task))

	matches := f.matches()
	require.Len(t, matches, 2)
	assert.Equal(t, "ada", matches[1].Seats[0].Entrant)
	assert.Equal(t, "bo", matches[0].Seats[0].Entrant)
	for _, match := range matches {
		assert.Equal(t, task.Seed, match.Seed)
		// The stderr shows which bot really had the seat.
		replay, err := f.store.Replay(t.Context(), match, [2]bool{true, true})
		require.NoError(t, err)
		turn := replay.Turns[0]
		assert.Contains(t, turn.Stderr, "I am "+match.Seats[turn.Seat].Entrant)
	}
}

func TestABotThatCannotStartIsBlamedAndNotScored(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{})
	sound := f.addCommand("sound", mock(t, "exit"))
	missing := f.addCommand("missing", filepath.Join(f.dir, "missing"))
	noInterpreter := f.addCommand("script", f.write("script", "#!/nowhere/sh\n"))

	for _, broken := range []int64{missing, noInterpreter} {
		require.Error(t, worker.handle(t.Context(), f.queuePair(broken, sound)))
		assert.Equal(t, broken, f.newestTask().Blamed)
		require.Error(t, worker.handle(t.Context(), f.queuePair(sound, broken)))
		assert.Equal(t, broken, f.newestTask().Blamed)
	}
	assert.Contains(t, f.newestTask().Problem, worker.About.ID)
	assert.Empty(t, f.matches())
}

func TestBlameFollowsTheSwapOfSeats(t *testing.T) {
	task := store.Task{Versions: [2]int64{10, 20}}
	blamedFor := func(game, seat int) int64 {
		failure := &pairs.GameError{Game: game, Err: &bot.StartError{Seat: seat, Err: os.ErrPermission}}
		var blamed *versionError
		require.ErrorAs(t, blameVersion(task, failure), &blamed)
		return blamed.versionID
	}
	assert.EqualValues(t, 10, blamedFor(0, 0))
	assert.EqualValues(t, 20, blamedFor(0, 1))
	assert.EqualValues(t, 20, blamedFor(1, 0))
	assert.EqualValues(t, 10, blamedFor(1, 1))

	nobodysFault := &pairs.GameError{Err: os.ErrClosed}
	assert.Same(t, nobodysFault, blameVersion(task, nobodysFault))
}

func TestWithoutASandboxOrTrustNoSubmissionIsRun(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{})
	assert.Empty(t, worker.About.Languages)
	versionID := f.submit("ada", "sound")
	assert.ErrorContains(t, worker.handle(t.Context(), f.newestTask()), "no sandbox")
	assert.Equal(t, store.Building, f.version(versionID).State)
	assert.Equal(t, 1, f.newestTask().Failures)
}

func TestABotThatWasClearedFromTheCacheIsPreparedAgain(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{Trusted: true})
	versionID := f.submit("ada", "sound")
	rules := f.setup.Leagues[0].Rules
	player, err := worker.player(t.Context(), rules, versionID)
	require.NoError(t, err)
	assert.True(t, player.Run.Guest)

	require.NoError(t, os.RemoveAll(os.Getenv("PERISCOPE_CACHE")))
	require.NoFileExists(t, player.Run.Source)
	player, err = worker.player(t.Context(), rules, versionID)
	require.NoError(t, err)
	assert.FileExists(t, player.Run.Source)
}

func TestAServerWithOtherRulesIsRefused(t *testing.T) {
	f := newFixture(t)
	f.setup.Leagues[0].Engine++
	_, err := New(f.store, f.setup, Options{Jobs: 1})
	assert.ErrorContains(t, err, "run the same release on both")
}

func TestAWorkerThatLeavesHandsBackItsTask(t *testing.T) {
	f := newFixture(t)
	worker := f.newWorker(Options{})
	silent := f.addCommand("silent", mock(t, "listen"))
	alsoSilent := f.addCommand("also silent", mock(t, "listen"))
	f.queuePair(silent, alsoSilent)

	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	stopped := make(chan error, 1)
	go func() { stopped <- worker.Run(ctx) }()
	f.await("a heartbeat for the task", func() bool { return f.newestTask().Worker == worker.About.ID })
	leave()
	require.NoError(t, <-stopped)

	assert.Zero(t, f.newestTask().Failures)
	assert.Empty(t, f.matches())
	workers, err := f.store.Workers(t.Context())
	require.NoError(t, err)
	assert.Empty(t, workers)
}

func TestAnOutcomeIsSavedOnceTheDatabaseIsBack(t *testing.T) {
	worker := &Worker{Options: Options{Log: slog.New(slog.DiscardHandler)}}
	tries := 0
	err := worker.saveWithRetries(t.Context(), func(context.Context) error {
		tries++
		if tries < 3 {
			return errors.New("the database is away")
		}
		return nil
	})
	assert.NoError(t, err)
	assert.Equal(t, 3, tries)
}

func TestAWorkerThatLeavesTriesOnceMoreToSave(t *testing.T) {
	worker := &Worker{Options: Options{Log: slog.New(slog.DiscardHandler)}}
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	databaseAway := errors.New("the database is away")
	tries := 0
	err := worker.saveWithRetries(ctx, func(saveCtx context.Context) error {
		tries++
		leave()
		assert.NoError(t, saveCtx.Err(), "a write is never cut short")
		return databaseAway
	})
	assert.ErrorIs(t, err, databaseAway)
	assert.Equal(t, 2, tries)
}
