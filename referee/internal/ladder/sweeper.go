package ladder

import (
	"context"
	"log/slog"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// sweepsPerLease is how many sweeps in a row must find no new heartbeat before a worker is taken for dead.
const sweepsPerLease = 3

// A sweeper finds dead workers, and queues their tasks again. It measures time by counting its own sweeps, so the
// clocks of different machines need not agree.
type sweeper struct {
	store *store.Store
	log   *slog.Logger
	// lastSightings are those of the last sweep.
	lastSightings sightings
}

// sightings count, for each heartbeat, how many sweeps in a row have found it to be the latest.
type sightings map[heartbeat]int

// A heartbeat identifies the latest sign of life of a worker, or of a running job.
type heartbeat struct {
	// These are set for a worker.
	worker string
	seenAt int64

	// These are set for a job.
	job     int64
	attempt int
	beats   int64
}

// sweep deals with the workers and jobs whose lease has run out.
func (s *sweeper) sweep(ctx context.Context) error {
	// A sweep that fails leaves out what it did not reach. So after an outage, all get a whole lease to come back.
	previous := s.lastSightings
	current := sightings{}
	s.lastSightings = current

	return s.clearAway(ctx, func(latest heartbeat) bool {
		current[latest] = previous[latest] + 1
		return current[latest] > sweepsPerLease
	})
}

// sweepAll takes every worker for dead. It is for the start of a server whose database no other process can be using.
func (s *sweeper) sweepAll(ctx context.Context) error {
	return s.clearAway(ctx, func(heartbeat) bool { return true })
}

func (s *sweeper) clearAway(ctx context.Context, isDead func(heartbeat) bool) error {
	if err := s.requeueOrphans(ctx, isDead); err != nil {
		return err
	}
	return s.forgetWorkers(ctx, isDead)
}

func (s *sweeper) requeueOrphans(ctx context.Context, isDead func(heartbeat) bool) error {
	orphans, err := s.findOrphans(ctx, isDead)
	if err != nil {
		return err
	}
	if len(orphans) == 0 {
		return nil
	}
	count, err := s.store.Requeue(ctx, orphans)
	if err != nil {
		return err
	}
	if count > 0 {
		s.log.Info("unfinished tasks were queued again", "tasks", count)
	}
	return nil
}

// findOrphans returns the tasks whose job is lost, or is held by a dead worker.
func (s *sweeper) findOrphans(ctx context.Context, isDead func(heartbeat) bool) ([]store.Task, error) {
	tasks, err := s.store.Tasks(ctx)
	if err != nil {
		return nil, err
	}
	var orphans []store.Task
	for _, task := range tasks {
		state, attempt, err := s.store.JobState(ctx, task)
		if err != nil {
			return nil, err
		}
		latest := heartbeat{job: task.Job, attempt: attempt, beats: task.Beats}
		abandoned := state == store.JobRunning && isDead(latest)
		if abandoned || state == store.JobLost {
			orphans = append(orphans, task)
		}
	}
	return orphans, nil
}

func (s *sweeper) forgetWorkers(ctx context.Context, isDead func(heartbeat) bool) error {
	workers, err := s.store.Workers(ctx)
	if err != nil {
		return err
	}
	for _, worker := range workers {
		latest := heartbeat{worker: worker.ID, seenAt: worker.SeenAt.UnixMilli()}
		if !isDead(latest) {
			continue
		}
		if err := s.store.Forget(ctx, worker.ID); err != nil {
			return err
		}
	}
	return nil
}
