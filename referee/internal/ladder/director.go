package ladder

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/ladder/board"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

const (
	// tick is how often the director looks at the database.
	tick = 100 * time.Millisecond
	// refitRest leaves refitting at most a fifth of one core.
	refitRest = 4
	// mostQueued bounds the pairs that wait.
	mostQueued = 5000
)

// A director keeps the board up with the database, and acts on it. It holds nothing that a restart would lose.
type director struct {
	store *store.Store
	board *board.Board
	log   *slog.Logger
	view  atomic.Pointer[web.View]

	seen store.State
	// unrated is set while the board has news that the last fit lacked.
	unrated   bool
	standings map[int64][]board.Standings
	refitTook time.Duration
	refitDue  time.Time
}

func newDirector(db *store.Store, setup store.Setup, policy board.Policy, log *slog.Logger) *director {
	return &director{store: db, log: log, board: board.New(policy, setup.Leagues, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))}
}

// every repeats a step until the context ends. It logs a failure once, until there has been a success.
func every(ctx context.Context, pause time.Duration, log *slog.Logger, step func(context.Context) error) {
	for failing := false; ; {
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		err := step(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			log.Error("the ladder is held up, and will go on when it can", "error", err)
		}
		failing = err != nil
	}
}

func (d *director) step(ctx context.Context) error {
	state, err := d.store.State(ctx)
	if err != nil || (state == d.seen && !d.unrated) {
		return err
	}
	if state.Roster != d.seen.Roster {
		if err := d.readRoster(ctx); err != nil {
			return err
		}
	}
	// In this order, a pair that ends meanwhile is counted twice for a moment, and never missed.
	tasks, err := d.store.Tasks(ctx)
	if err != nil {
		return err
	}
	workers, err := d.store.Workers(ctx)
	if err != nil {
		return err
	}
	before := d.board.LastResult
	if err := d.store.Results(ctx, before, func(r store.Result) { d.board.Add(r); d.unrated = true }); err != nil {
		return err
	}
	news := int(d.board.LastResult - before)
	if d.standings == nil {
		news = 0 // this is history
	}

	if d.unrated && time.Now().After(d.refitDue) {
		d.refit()
	}
	d.view.Store(&web.View{State: state, Standings: d.standings, Tasks: tasks, Workers: workers, Matches: d.board.LastResult, RefitTook: d.refitTook})
	if err := d.act(ctx, state, tasks, room(tasks, workers, news)); errors.Is(err, store.ErrStale) {
		d.seen = store.State{}
		return nil
	} else if err != nil {
		d.seen = store.State{}
		return err
	}
	d.seen = state
	return nil
}

func (d *director) readRoster(ctx context.Context) error {
	entrants, err := d.store.Entrants(ctx)
	if err != nil {
		return err
	}
	finals, err := d.store.Finals(ctx)
	if err == nil {
		d.board.SetRoster(entrants, finals)
		d.unrated = true
	}
	return err
}

func (d *director) refit() {
	start := time.Now()
	d.board.Refit()
	d.standings, d.unrated = d.board.Standings(), false
	d.refitTook = time.Since(start)
	d.refitDue = time.Now().Add(refitRest * d.refitTook)
}

// room keeps the queue just long enough to feed all workers until the next look, so a new version never waits long.
func room(tasks []store.Task, workers []store.Worker, newResults int) int {
	wanted := newResults
	for _, worker := range workers {
		wanted += 3 * worker.Jobs
	}
	// Failing tasks take no place from sound ones, but there is an end to them too.
	wanted = min(wanted, mostQueued-len(tasks))
	for _, task := range tasks {
		if task.Failures == 0 && !task.IsBuild() {
			wanted--
		}
	}
	return wanted
}

func (d *director) act(ctx context.Context, state store.State, tasks []store.Task, room int) error {
	if state.Paused {
		return nil
	}
	if state.Final != 0 {
		pairs, from, to := d.board.NextFixtures(state.Final, room)
		if to == from {
			return nil
		}
		err := d.store.AddPairs(ctx, state, pairs, from, to)
		if err == nil {
			d.board.Scheduled(state.Final, to)
		}
		return err
	}

	promotions := d.board.Promotions()
	for _, p := range promotions {
		if moved, err := d.store.Promote(ctx, p.Version, p.To); err != nil {
			return err
		} else if moved {
			d.log.Info("promoted", "entrant", p.Name, "to", p.To)
		}
	}
	if pairs := d.board.NextPairs(tasks, room); len(pairs) > 0 && len(promotions) == 0 {
		return d.store.AddPairs(ctx, state, pairs, 0, 0)
	}
	return nil
}
