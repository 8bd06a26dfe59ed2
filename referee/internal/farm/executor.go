// Package farm has a run's pairs played by workers on other machines, through PostgreSQL.
//
// The run alone knows which pairs it is owed. It keeps the database in step with that: whatever is missing there, it
// sends again, and it takes each pair's result once. So nothing that happens to a worker or to the database can lose a
// game or double one.
package farm

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// farewellTimeout bounds the clearing up at the end of a run. The lease makes up for the rest.
const farewellTimeout = 5 * time.Second

// An Executor is a [pairs.Executor] for one run.
type Executor struct {
	db  *queue.Database
	run string
	say func(message string)

	catalog  *catalog
	tickets  *tickets
	capacity atomic.Int64
	grown    chan struct{}

	// ctx ends when the executor is closed or has failed for good.
	ctx    context.Context
	stop   context.CancelCauseFunc
	chores sync.WaitGroup
}

// Start begins a run, which tells say whatever it waits for. The executor takes over the database, and must be closed.
// All its players need a Snapshot.
func Start(parent context.Context, db *queue.Database, say func(message string)) *Executor {
	const idLength = 12
	run := strings.ToLower(rand.Text()[:idLength])
	e := &Executor{db: db, run: run, say: say, catalog: newCatalog(run), tickets: newTickets()}
	e.grown = make(chan struct{}, 1)
	e.ctx, e.stop = context.WithCancelCause(context.WithoutCancel(parent))
	e.setCapacity(0)
	e.chores.Go(e.keepLease)
	e.chores.Go(func() { e.stop(newCourier(e).carry(e.ctx)) })
	return e
}

// Close removes the run from the database. Every call of Play must have returned.
func (e *Executor) Close() {
	defer e.db.Close()
	e.stop(nil)
	e.chores.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(e.ctx), farewellTimeout)
	defer cancel()
	if err := e.db.RemoveRun(ctx, e.run); err != nil {
		e.say(fmt.Sprintf("The run's rows are left for a worker or the next run to delete: %v", err))
	}
}

// keepLease has its own goroutine, since sending a large bot can take longer than a lease.
func (e *Executor) keepLease() {
	ticker := time.NewTicker(e.db.RenewalInterval())
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			_ = e.db.RenewRun(e.ctx, e.run) // The courier reports a database that is away.
		case <-e.ctx.Done():
			return
		}
	}
}

// Capacity follows the jobs of the workers that serve this run.
func (e *Executor) Capacity() int { return int(e.capacity.Load()) }

// Grown implements [pairs.Elastic].
func (e *Executor) Grown() <-chan struct{} { return e.grown }

func (e *Executor) setCapacity(jobs int) {
	const (
		// For each job, one pair is with a worker, one waits for it, and one is on its way back.
		pairsPerJob = 3
		mostPairs   = 30_000
	)
	// With no worker, one pair is sent all the same, to show workers what the run needs.
	capacity := int64(min(max(pairsPerJob*jobs, 1), mostPairs))
	before := e.capacity.Swap(capacity)
	if capacity > before {
		signal(e.grown)
	}
}

// signal wakes whoever waits on a channel that has room for one.
func signal(channel chan<- struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// Play has one worker play both games. Once drain is closed, it leaves out a pair that no worker has taken.
func (e *Executor) Play(
	ctx context.Context, drain <-chan struct{}, pair pairs.Pair, take func(pairs.Result) error,
) error {
	order, err := e.catalog.orderFor(ctx, pair)
	if err != nil {
		return err
	}
	ticket := e.tickets.open(order, drain)
	select {
	case outcome := <-ticket.done:
		if outcome.err != nil || outcome.games == nil {
			return outcome.err
		}
		return deliver(pair, outcome.games, take)
	case <-ctx.Done():
		e.tickets.settle(ticket.id, outcome{})
		return context.Cause(ctx)
	case <-e.ctx.Done():
		return context.Cause(e.ctx)
	}
}

// deliver derives the replays, with the league and the players as this machine knows them.
func deliver(pair pairs.Pair, encoded []byte, take func(pairs.Result) error) error {
	games, err := queue.DecodeGames(encoded, pair.Skip)
	if err != nil {
		return err
	}
	for number, game := range games {
		if game == nil {
			continue
		}
		seated := []replays.Player{
			pair.Players[pairs.PlayerAt(number, 0)].Player,
			pair.Players[pairs.PlayerAt(number, 1)].Player,
		}
		header := record.Header{League: pair.League, Seed: pair.Seed, Players: seated, PlayedAt: game.PlayedAt}
		replay, err := game.Record.Replay(header, func(int) bool { return true })
		if err != nil {
			return &pairs.GameError{Pair: pair, Game: number, Err: err}
		}
		if err := take(pairs.Result{Pair: pair, Game: number, Replay: replay}); err != nil {
			return err
		}
	}
	return nil
}
