package store

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// attemptsPerJob is small, since a task whose job is spent simply gets another.
const attemptsPerJob = 10

type jobArgs struct {
	Task int64 `json:"task"`
}

func (jobArgs) Kind() string { return "task" }

func queueOf(build bool) string { return map[bool]string{true: "builds", false: "pairs"}[build] }

// A JobState is what River has done with a task's job.
type JobState int

// A job is lost if it has ended, or is gone, while its task is still owed.
const (
	JobWaiting JobState = iota
	JobRunning
	JobLost
)

// JobState also returns the attempt that the job is on.
func (s *Store) JobState(ctx context.Context, task Task) (state JobState, attempt int, err error) {
	job, err := s.queue.JobGet(ctx, task.Job)
	switch {
	case errors.Is(err, river.ErrNotFound):
		return JobLost, 0, nil
	case err != nil:
		return 0, 0, err
	case job.FinalizedAt != nil:
		return JobLost, job.Attempt, nil
	case job.State == rivertype.JobStateRunning:
		return JobRunning, job.Attempt, nil
	}
	return JobWaiting, job.Attempt, nil
}

type jobWorker struct {
	river.WorkerDefaults[jobArgs]
	store *Store
	do    func(context.Context, Task) error
}

func (w *jobWorker) Work(ctx context.Context, job *river.Job[jobArgs]) error {
	// A job that was replaced finds no task.
	task, err := one[Task](ctx, w.store.reads, selectTasks+"WHERE id = $1 AND job_id = $2", job.Args.Task, job.ID)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err == nil {
		err = w.do(ctx, task)
	}
	if err != nil && ctx.Err() != nil {
		return river.JobSnooze(0) // this worker is leaving, and hands the job back
	}
	return err
}

// NextRetry waits a random time that grows to half a minute.
func (w *jobWorker) NextRetry(job *river.Job[jobArgs]) time.Time {
	longest := min(time.Second<<min(job.Attempt-1, 5), 30*time.Second)
	return time.Now().Add(longest/2 + rand.N(longest/2))
}

// Work passes tasks to do, so many of each kind at a time, until the context ends. If do fails, the task is tried again later.
func (s *Store) Work(ctx context.Context, pairs, builds int, log *slog.Logger, do func(context.Context, Task) error) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, &jobWorker{store: s, do: do})
	client, err := river.NewClient(s.driver, &river.Config{
		Logger: slog.New(warningsOnly{log.Handler()}), Workers: workers, Queues: map[string]river.QueueConfig{queueOf(false): {MaxWorkers: pairs}, queueOf(true): {MaxWorkers: builds, FetchPollInterval: 200 * time.Millisecond}},
		PollOnly: true, FetchCooldown: 2 * time.Millisecond, FetchPollInterval: 50 * time.Millisecond,
		// A match has no limit but its league's. Leases, not River's rescuer, find the jobs of dead workers.
		JobTimeout: -1, RescueStuckJobsAfter: 24 * time.Hour,
		CompletedJobRetentionPeriod: time.Minute, DiscardedJobRetentionPeriod: time.Minute,
	})
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil {
		return err
	}
	<-client.Stopped()
	return nil
}

// warningsOnly spares the log River's running commentary.
type warningsOnly struct{ slog.Handler }

func (warningsOnly) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
