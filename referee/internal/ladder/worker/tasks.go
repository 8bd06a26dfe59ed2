package worker

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// While the database is away, the pause between tries to store an outcome doubles from the first to the longest.
const (
	firstSavePause   = 100 * time.Millisecond
	longestSavePause = 5 * time.Second
	giveUpSaveAfter  = 5 * time.Minute
)

// A saveFunc stores the outcome of a task.
type saveFunc func(context.Context) error

// handle does one task and stores its outcome. After an error, the queue offers the task again.
func (w *Worker) handle(ctx context.Context, task store.Task) error {
	w.heldTasks.set(task.ID, struct{}{})
	defer w.heldTasks.delete(task.ID)

	save, err := w.do(ctx, task)
	if err != nil {
		return w.handBack(ctx, task, err)
	}
	return w.saveWithRetries(ctx, save)
}

func (w *Worker) do(ctx context.Context, task store.Task) (saveFunc, error) {
	switch {
	case task.IsBuild():
		build, err := w.build(ctx, task.Versions[0])
		return func(ctx context.Context) error { return w.store.FinishBuild(ctx, task, build) }, err
	case task.IsPractice():
		game, err := w.playUnrated(ctx, task, w.playerSoon)
		return func(ctx context.Context) error { return w.store.FinishPractice(ctx, task, game) }, err
	default:
		games, err := w.playPair(ctx, task)
		return func(ctx context.Context) error { return w.store.FinishPair(ctx, task, games) }, err
	}
}

// handBack tells the log and the ladder why a task could not be done, and returns what the queue is to be told.
// The task is tried again even if a note to the ladder is lost.
func (w *Worker) handBack(ctx context.Context, task store.Task, err error) error {
	if ctx.Err() != nil {
		return err // The worker is leaving, and that is no failure.
	}
	var blamedID int64
	if blamed, isBlamed := errors.AsType[*versionError](err); isBlamed {
		blamedID = blamed.versionID
	}
	if errors.Is(err, errStillBuilding) {
		if task.Blamed != blamedID {
			_ = w.store.NoteWaiting(ctx, task, blamedID)
		}
		return store.ErrPostponed
	}
	// Another worker may well have the bot, so the task is not made to wait longer after each failure here.
	if _, isRejected := errors.AsType[*toolchain.BuildError](err); isRejected && task.Failures > 0 {
		return store.ErrPostponed
	}

	// The next try starts from the source, in case a prepared bot was the trouble.
	for _, versionID := range task.Versions {
		if blamedID == 0 || blamedID == versionID {
			w.players.delete(versionID)
		}
	}
	w.Log.Warn("a task failed, and will be tried again", "task", task.ID, "error", err)
	_ = w.store.NoteFailure(ctx, task, blamedID, w.About.ID+": "+err.Error())
	return err
}

// saveWithRetries stores a finished task's outcome, even if the database is away for a while.
func (w *Worker) saveWithRetries(ctx context.Context, save saveFunc) error {
	// The end of the context stops the retries, but never a write that is under way.
	uncancelled := context.WithoutCancel(ctx)
	attempt := func() (struct{}, error) { return struct{}{}, save(uncancelled) }
	pauses := &backoff.ExponentialBackOff{InitialInterval: firstSavePause, Multiplier: 2, MaxInterval: longestSavePause}
	warn := func(err error, _ time.Duration) { w.Log.Warn("a result cannot be stored yet", "error", err) }

	_, err := backoff.Retry(ctx, attempt,
		backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(giveUpSaveAfter), backoff.WithNotify(warn))
	if err != nil && ctx.Err() != nil {
		return save(uncancelled) // A worker that is leaving tries one last time.
	}
	return err
}
