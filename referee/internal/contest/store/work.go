package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/riverqueue/river"
)

const (
	// These say how soon an idle worker looks for jobs again, and how soon a busy one may.
	pairPollInterval  = 50 * time.Millisecond
	buildPollInterval = 200 * time.Millisecond
	fetchCooldown     = 2 * time.Millisecond

	// A match has no time limit but its league's, so River must not end a long job or take it for stuck. The jobs of dead
	// workers are found by their missing heartbeats instead.
	noJobTimeout   = -1
	stuckJobPeriod = 24 * time.Hour

	finishedJobRetention = time.Minute

	// A postponed task waits a tenth as long as it has been queued, within these limits.
	shortestPostponement = 500 * time.Millisecond
	longestPostponement  = 30 * time.Second
)

// ErrPostponed is how a worker hands back a task that it cannot do yet. That is no failure, and any worker may take the
// task a moment later.
var ErrPostponed = errors.New("the task is postponed")

// Slots say how many tasks of each kind a worker takes at once.
type Slots struct {
	Pairs    int
	Builds   int
	Practice int
}

// SlotsFor returns those of a worker that plays so many matches at once. Builds and practice games run beside them.
func SlotsFor(jobs int) Slots {
	return Slots{
		// Taking more pairs than can be played keeps the jobs busy while results are being stored.
		Pairs:    2 * jobs,
		Builds:   (jobs + 1) / 2,
		Practice: (jobs + 3) / 4,
	}
}

// Work passes tasks to do until the context ends. If do fails, the task is tried again later.
func (s *Store) Work(
	ctx context.Context, slots Slots, log *slog.Logger, do func(context.Context, Task) error,
) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, &jobWorker{store: s, do: do})
	client, err := river.NewClient(s.driver, &river.Config{
		Logger:  slog.New(warningsOnly{Handler: log.Handler()}),
		Workers: workers,
		Queues: map[string]river.QueueConfig{
			pairQueue:     {MaxWorkers: slots.Pairs},
			buildQueue:    {MaxWorkers: slots.Builds, FetchPollInterval: buildPollInterval},
			practiceQueue: {MaxWorkers: slots.Practice, FetchPollInterval: buildPollInterval},
		},
		PollOnly:                    true,
		FetchCooldown:               fetchCooldown,
		FetchPollInterval:           pairPollInterval,
		JobTimeout:                  noJobTimeout,
		RescueStuckJobsAfter:        stuckJobPeriod,
		CompletedJobRetentionPeriod: finishedJobRetention,
		DiscardedJobRetentionPeriod: finishedJobRetention,
	})
	if err != nil {
		return fmt.Errorf("set up the queue: %w", err)
	}
	if err := client.Start(ctx); err != nil {
		return fmt.Errorf("start taking jobs: %w", err)
	}
	<-client.Stopped()
	return nil
}

// A jobWorker is what River calls with each job.
type jobWorker struct {
	river.WorkerDefaults[jobArgs]
	store *Store
	do    func(context.Context, Task) error
}

// Work implements [river.Worker].
func (w *jobWorker) Work(ctx context.Context, job *river.Job[jobArgs]) error {
	err := w.doTaskOf(ctx, job)
	if err != nil && ctx.Err() != nil {
		// This worker is leaving. A snooze hands the job back at once, and does not count as an attempt.
		return river.JobSnooze(0)
	}
	if errors.Is(err, ErrPostponed) {
		return river.JobSnooze(min(max(time.Since(job.CreatedAt)/10, shortestPostponement), longestPostponement))
	}
	return err
}

func (w *jobWorker) doTaskOf(ctx context.Context, job *river.Job[jobArgs]) error {
	task, err := taskRows().one(ctx, w.store.reads, "WHERE id = $1 AND job_id = $2", job.Args.Task, job.ID)
	if errors.Is(err, ErrNotFound) {
		return nil // The task is no longer pending, or has been given another job.
	}
	if err != nil {
		return err
	}
	return w.do(ctx, task)
}

// NextRetry implements [river.Worker].
func (w *jobWorker) NextRetry(job *river.Job[jobArgs]) time.Time {
	return time.Now().Add(retryDelay(job.Attempt))
}

// retryDelay is how long a job waits after a failed attempt. It is random: 0.5 to 1 second after the first, and
// twice as long after each further one, up to 15 to 30 seconds.
func retryDelay(attempts int) time.Duration {
	delays := backoff.ExponentialBackOff{
		InitialInterval:     750 * time.Millisecond,
		MaxInterval:         22500 * time.Millisecond,
		Multiplier:          2,
		RandomizationFactor: 1.0 / 3,
	}
	// The earlier attempts may have been another process's, so their delays are drawn again and skipped.
	for range attempts - 1 {
		delays.NextBackOff()
	}
	return delays.NextBackOff()
}

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct {
	slog.Handler
}

// Enabled implements [slog.Handler].
func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}
