package farm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
)

const (
	// The pause between two looks for results doubles from the shortest to the longest while none comes.
	shortestPause = 5 * time.Millisecond
	longestPause  = 100 * time.Millisecond
	// surveyInterval is how often a run looks at the workers, and for pairs that have been lost.
	surveyInterval = 250 * time.Millisecond
	// mostSent bounds the pairs in one transaction.
	mostSent = 500
)

// A courier is the one goroutine that carries a run's pairs to the database, and their results back.
type courier struct {
	*Executor
	remarks *remarks

	// These say what the database is known to hold.
	hasRun     bool
	sentBots   map[string]bool
	sentQueues map[string]bool

	// toWithdraw has the settled pairs that the database may still hold.
	toWithdraw   []int64
	nextSurveyAt time.Time
	nextSweepAt  time.Time
}

// An unreadableBot is this machine's fault, so waiting for the database will not mend it.
type unreadableBot struct{ error }

func newCourier(executor *Executor) *courier {
	return &courier{
		Executor:   executor,
		remarks:    newRemarks(executor.say),
		sentBots:   map[string]bool{},
		sentQueues: map[string]bool{},
	}
}

// carry returns when the context ends, or with an error that waiting will not mend.
func (c *courier) carry(ctx context.Context) error {
	pause := shortestPause
	for {
		results, err := c.exchange(ctx)
		_, isUnreadable := errors.AsType[unreadableBot](err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case isUnreadable:
			return err
		case queue.IsLasting(err):
			return fmt.Errorf("%s: %w", c.db, err)
		}
		c.remarks.onConnection(c.db.String(), err)

		pause = min(2*pause, longestPause)
		if results > 0 {
			pause = shortestPause
		}
		select {
		case <-time.After(pause):
		case <-c.tickets.opened:
		case <-ctx.Done():
		}
	}
}

// exchange brings the database in step with the tickets, and returns how many results it found. Each step may be
// repeated after an error.
func (c *courier) exchange(ctx context.Context) (int, error) {
	for _, owed := range c.tickets.list() {
		if owed.isDraining() && !owed.isSent {
			c.tickets.settle(owed.id, outcome{})
		}
	}
	for _, step := range []func(context.Context) error{c.survey, c.send, c.withdraw, c.sweep} {
		if err := step(ctx); err != nil {
			return 0, err
		}
	}
	if len(c.tickets.list()) == 0 {
		return 0, nil
	}
	results, err := c.db.Results(ctx, c.run)
	for _, result := range results {
		c.tickets.settle(result.ID, outcome{games: result.Games})
	}
	return len(results), err
}

func (c *courier) send(ctx context.Context) error {
	unsent := slices.DeleteFunc(c.tickets.list(), func(owed *ticket) bool { return owed.isSent || owed.isDraining() })
	for batch := range slices.Chunk(unsent, mostSent) {
		var pairs []queue.Pair
		for _, owed := range batch {
			if err := c.provideFor(ctx, owed.order); err != nil {
				return err
			}
			pairs = append(pairs, queue.Pair{ID: owed.id, Queue: owed.queue.Name, Spec: owed.spec})
		}
		if err := c.db.Send(ctx, c.run, pairs); err != nil {
			return err
		}
		for _, owed := range batch {
			owed.isSent = true
		}
	}
	return nil
}

// provideFor sends whatever the database lacks of a pair's run, bots and queue.
func (c *courier) provideFor(ctx context.Context, wanted order) error {
	if !c.hasRun {
		if err := c.db.AddRun(ctx, c.run); err != nil {
			return err
		}
		c.hasRun = true
	}
	for _, snapshot := range wanted.bots {
		if c.sentBots[snapshot.ID] {
			continue
		}
		archive, err := snapshot.Load(ctx)
		if err != nil {
			return unreadableBot{fmt.Errorf("read a bot for the workers: %w", err)}
		}
		if err := c.db.AddBot(ctx, c.run, snapshot.ID, archive); err != nil {
			return err
		}
		c.sentBots[snapshot.ID] = true
	}
	if c.sentQueues[wanted.queue.Name] {
		return nil
	}
	if err := c.db.AddQueue(ctx, wanted.queue); err != nil {
		return err
	}
	c.sentQueues[wanted.queue.Name] = true
	return nil
}

func (c *courier) withdraw(ctx context.Context) error {
	c.toWithdraw = append(c.toWithdraw, c.tickets.takeSettled()...)
	if len(c.toWithdraw) == 0 {
		return nil
	}
	if err := c.db.Withdraw(ctx, c.run, c.toWithdraw); err != nil {
		return err
	}
	c.toWithdraw = nil
	return nil
}

// sweep clears away other runs that were killed, since there may be no worker to do so.
func (c *courier) sweep(ctx context.Context) error {
	if time.Now().Before(c.nextSweepAt) {
		return nil
	}
	c.nextSweepAt = time.Now().Add(c.db.Lease())
	return c.db.Sweep(ctx)
}
