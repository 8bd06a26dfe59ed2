package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// attemptsPerJob can be small, since a task whose job has used up its attempts simply gets another job.
const attemptsPerJob = 10

// Builds and practice games have River queues of their own, so that slow ones cannot hold up the matches.
const (
	buildQueue    = "builds"
	pairQueue     = "pairs"
	practiceQueue = "practice"
)

// jobArgs are all that a River job carries.
type jobArgs struct {
	Task int64 `json:"task"`
}

// Kind implements [river.JobArgs].
func (jobArgs) Kind() string {
	return "task"
}

func queueOf(task Task) string {
	switch {
	case task.IsBuild():
		return buildQueue
	case task.IsPractice():
		return practiceQueue
	default:
		return pairQueue
	}
}

// addJobs adds a job for each task, and returns their IDs in the same order.
func (s *Store) addJobs(tx *transaction, tasks []Task) ([]int64, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	var jobs []river.InsertManyParams
	for _, task := range tasks {
		jobs = append(jobs, river.InsertManyParams{
			Args:       jobArgs{Task: task.ID},
			InsertOpts: &river.InsertOpts{Queue: queueOf(task)},
		})
	}
	inserted, err := s.queue.InsertManyTx(tx.ctx, tx.sqlTx, jobs)
	if err != nil {
		return nil, fmt.Errorf("add the jobs: %w", err)
	}
	var ids []int64
	for _, result := range inserted {
		ids = append(ids, result.Job.ID)
	}
	return ids, nil
}

// A JobState is what River has done with a task's job.
type JobState int

// The states of a job.
const (
	JobWaiting JobState = iota
	JobRunning
	// JobLost means that the job has ended, or is gone, while its task is still pending.
	JobLost
)

// JobState returns the state of a task's job, and the number of the attempt that it is on.
func (s *Store) JobState(ctx context.Context, task Task) (state JobState, attempt int, err error) {
	if task.Held {
		return JobWaiting, 0, nil
	}
	job, err := s.queue.JobGet(ctx, task.Job)
	switch {
	case errors.Is(err, river.ErrNotFound):
		return JobLost, 0, nil
	case err != nil:
		return 0, 0, fmt.Errorf("read the job of task %d: %w", task.ID, err)
	case job.FinalizedAt != nil:
		return JobLost, job.Attempt, nil
	case job.State == rivertype.JobStateRunning:
		return JobRunning, job.Attempt, nil
	default:
		return JobWaiting, job.Attempt, nil
	}
}
