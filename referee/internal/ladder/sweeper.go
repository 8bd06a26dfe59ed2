package ladder

import (
	"context"
	"log/slog"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// sweepsPerLease is how many looks in a row must find no sign of life.
const sweepsPerLease = 3

// A sweeper finds the tasks of dead workers. It counts its own looks, so no two machines' clocks need agree.
type sweeper struct {
	store *store.Store
	log   *slog.Logger
	// silent counts the looks that each last sign has stood for.
	silent map[sign]int
}

// A sign is a task's or a worker's state, which changes for as long as the worker lives.
type sign struct {
	worker       string
	job, attempt int64
	count        int64
}

// sweep takes every worker for dead if told that no other process can be using the database.
func (s *sweeper) sweep(ctx context.Context, alone bool) error {
	silent := map[sign]int{}
	defer func() { s.silent = silent }() // after an outage, all get a whole lease to come back
	expired := func(last sign) bool {
		silent[last] = s.silent[last] + 1
		return alone || silent[last] > sweepsPerLease
	}

	tasks, err := s.store.Tasks(ctx)
	if err != nil {
		return err
	}
	var orphans []store.Task
	for _, task := range tasks {
		state, attempt, err := s.store.JobState(ctx, task)
		if err != nil {
			return err
		}
		if state == store.JobLost || (state == store.JobRunning && expired(sign{"", task.Job, int64(attempt), task.Beats})) {
			orphans = append(orphans, task)
		}
	}
	if len(orphans) > 0 {
		count, err := s.store.Requeue(ctx, orphans)
		if err != nil {
			return err
		} else if count > 0 {
			s.log.Info("unfinished tasks were queued again", "tasks", count)
		}
	}

	workers, err := s.store.Workers(ctx)
	for _, worker := range workers {
		if err == nil && expired(sign{worker: worker.ID, count: worker.SeenAt.UnixMilli()}) {
			err = s.store.Forget(ctx, worker.ID)
		}
	}
	return err
}
