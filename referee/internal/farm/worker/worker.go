// Package worker plays the pairs that runs have put into a database. It treats all that it finds there as a stranger's.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/farm/needs"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
)

const (
	// lookInterval is how often a worker looks for runs that have begun or ended.
	lookInterval = 250 * time.Millisecond
	// farewellTimeout bounds what a worker still writes once it has been told to stop. Leases make up for the rest.
	farewellTimeout = 3 * time.Second
)

// Options are the settings of one worker.
type Options struct {
	// Jobs is how many games are played at once.
	Jobs int
	// Sandbox may be nil only if the bots are Trusted.
	Sandbox *sandbox.Sandbox
	// Trusted runs bots outside the sandbox, except for those whose own run asks for one.
	Trusted bool
	Log     *slog.Logger
}

// A Worker is one process's share of the work.
type Worker struct {
	Options
	ID string

	db    *queue.Database
	slots *slots
	// executor exists while Run does.
	executor *pairs.Local
	// serving counts the goroutines of the services.
	serving sync.WaitGroup

	// These belong to the goroutine of Run.
	services    map[string]*service
	lastAnswers map[string]queue.Answer
	nextBeatAt  time.Time
	nextSweepAt time.Time
	isCutOff    bool
}

// New returns a worker that has not started yet.
func New(db *queue.Database, options Options) (*Worker, error) {
	if options.Sandbox == nil && !options.Trusted {
		return nil, errors.New("a worker needs a sandbox, unless the bots are trusted")
	}
	return &Worker{
		Options:  options,
		ID:       store.NewWorkerID(),
		db:       db,
		slots:    newSlots(options.Jobs),
		services: map[string]*service{},
	}, nil
}

// Run works until the context ends, and then hands back the pairs that are unfinished. It outlasts a database that is
// away.
func (w *Worker) Run(parent context.Context) error {
	w.executor = pairs.NewLocal(w.Jobs)
	defer w.executor.Close()
	ctx, cancel := context.WithCancel(parent)
	defer w.leave(ctx)
	defer cancel()

	ticker := time.NewTicker(min(lookInterval, w.db.RenewalInterval()))
	defer ticker.Stop()
	for {
		err := w.attend(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case queue.IsLasting(err):
			return fmt.Errorf("%s: %w", w.db, err)
		}
		w.noteConnection(err)
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

func (w *Worker) leave(ctx context.Context) {
	w.serving.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTimeout)
	defer cancel()
	// If these fail, others do the same once the lease has run out.
	_ = w.db.Forget(ctx, w.ID)
	_ = w.db.Sweep(ctx)
}

func (w *Worker) noteConnection(err error) {
	if err != nil && !w.isCutOff {
		w.Log.Warn("waiting for the database", "error", err)
	}
	if err == nil && w.isCutOff {
		w.Log.Info("the database is back")
	}
	w.isCutOff = err != nil
}

// attend does whichever chores are due.
func (w *Worker) attend(ctx context.Context) error {
	if err := w.followQueues(ctx); err != nil {
		return err
	}
	if err := w.beat(ctx); err != nil {
		return err
	}
	if time.Now().Before(w.nextSweepAt) {
		return nil
	}
	w.nextSweepAt = time.Now().Add(w.db.Lease() / 2)
	return w.db.Sweep(ctx)
}

// followQueues starts a service for each new queue, and stops those whose runs have ended.
func (w *Worker) followQueues(ctx context.Context) error {
	offered, err := w.db.Queues(ctx, slices.Collect(maps.Keys(w.services)))
	if err != nil {
		return err
	}
	ended := maps.Clone(w.services)
	for _, each := range offered {
		delete(ended, each.Name)
		if w.services[each.Name] == nil {
			w.services[each.Name] = w.startService(ctx, each)
		}
	}
	for name, service := range ended {
		service.stop()
		delete(w.services, name)
		w.Log.Info("a run has ended", "queue", name, "pairs", service.played.Load())
		// River may have noted the queue after its run had cleared up.
		w.nextSweepAt = time.Time{}
	}
	return nil
}

// beat sends a heartbeat if one is due, or if an answer has changed.
func (w *Worker) beat(ctx context.Context) error {
	answers := map[string]queue.Answer{}
	var held []int64
	for name, service := range w.services {
		answers[name] = service.currentAnswer()
		held = append(held, service.heldJobs()...)
	}
	if time.Now().Before(w.nextBeatAt) && maps.Equal(answers, w.lastAnswers) {
		return nil
	}
	if err := w.db.Beat(ctx, queue.Worker{ID: w.ID, Jobs: w.Jobs, Answers: answers}, held); err != nil {
		return err
	}
	w.lastAnswers = answers
	w.nextBeatAt = time.Now().Add(w.db.RenewalInterval())
	return nil
}

func (w *Worker) host() needs.Host {
	return needs.Host{HasSandbox: w.Sandbox != nil, IsTrusting: w.Trusted}
}
