// Package worker does a ladder's tasks: it builds submissions, and plays pairs of matches and unrated games. It needs
// only the database, so it can run on another machine than the server.
package worker

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/referee/internal/run/trial"
)

// Options are the settings of one worker.
type Options struct {
	// Jobs is how many matches are played at once.
	Jobs int
	// With no Sandbox, submissions are run only if they are Trusted.
	Sandbox *sandbox.Sandbox
	Trusted bool
	Log     *slog.Logger
}

func (o Options) runsSubmissions() bool { return o.Sandbox != nil || o.Trusted }

// A Worker is one process's share of the work.
type Worker struct {
	Options
	// About is what the worker tells the ladder of itself.
	About store.Worker

	store *store.Store
	setup store.Setup
	// executor plays the pairs, and sideExecutor the unrated games. They exist while Run does.
	executor     pairs.Executor
	sideExecutor pairs.Executor
	rebuilds     *rebuilds
	// trialLimit says when a trial game is cut short.
	trialLimit func(*leagues.League) time.Duration
	room       roomCheck

	// heldTasks has the IDs of the tasks in hand, whose leases the heartbeat renews.
	heldTasks syncMap[int64, struct{}]
	// players has the bots that are ready to be started, by the ID of their version.
	players syncMap[int64, players.Prepared]
	// rules has the leagues that have been read, by their ID.
	rules syncMap[int64, *leagues.League]
}

// New returns a worker that has not started yet. It refuses to work for a server that plays by other rules.
func New(db *store.Store, setup store.Setup, options Options) (*Worker, error) {
	for _, league := range setup.Leagues {
		if err := checkRevision(league); err != nil {
			return nil, err
		}
	}
	languages, err := offeredLanguages(options)
	if err != nil {
		return nil, err
	}
	about := store.Worker{
		ID:        store.NewWorkerID(),
		Jobs:      options.Jobs,
		Sandboxed: options.Sandbox != nil,
		Languages: languages,
	}
	return &Worker{
		Options:    options,
		About:      about,
		store:      db,
		setup:      setup,
		rebuilds:   newRebuilds(options.Jobs + 1),
		trialLimit: trial.TimeLimit,
	}, nil
}

// checkRevision makes sure that this executable has the same revision of a league's game as the server.
func checkRevision(league store.League) error {
	definition, err := leagues.FindGame(league.Rules.Game)
	if err != nil || definition.Revision != league.Engine {
		return fmt.Errorf("the server has revision %d of the game %s, and this referee does not; "+
			"run the same release on both", league.Engine, league.Rules.Game)
	}
	return nil
}

// offeredLanguages names those in which this machine can run submissions.
func offeredLanguages(options Options) ([]string, error) {
	known, err := toolchain.Languages()
	if err != nil {
		return nil, err
	}
	offered := []string{}
	for _, language := range known {
		if options.runsSubmissions() && language.Installed() {
			offered = append(offered, language.Name)
		}
	}
	return offered, nil
}

// Run works until the context ends, and then hands back the tasks that are unfinished.
func (w *Worker) Run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var chores sync.WaitGroup
	defer chores.Wait()
	defer cancel()
	chores.Go(func() { w.sendHeartbeats(ctx) })
	chores.Go(func() { w.keepClearing(ctx) })
	defer w.rebuilds.stop()

	executor := pairs.NewLocal(w.Jobs)
	defer executor.Close()
	w.executor = executor

	slots := store.SlotsFor(w.Jobs)
	sideExecutor := pairs.NewLocal(slots.Builds + slots.Practice)
	defer sideExecutor.Close()
	w.sideExecutor = sideExecutor
	return w.store.Work(ctx, slots, w.Log, w.handle)
}
