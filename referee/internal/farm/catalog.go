package farm

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/farm/needs"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// An order is all that the database must hold for one pair to be played.
type order struct {
	queue queue.Queue
	bots  [2]*match.Snapshot
	spec  string
}

// A catalog knows what a run's bots need, and so which queue each pair belongs in.
type catalog struct {
	run string

	mutex sync.Mutex
	// botNeeds is keyed by the snapshots' IDs, and queues by their needs.
	botNeeds map[string]needs.Bot
	queues   map[string]queue.Queue
}

func newCatalog(run string) *catalog {
	return &catalog{run: run, botNeeds: map[string]needs.Bot{}, queues: map[string]queue.Queue{}}
}

func (c *catalog) orderFor(ctx context.Context, pair pairs.Pair) (order, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var made order
	var wanted [2]needs.Bot
	var err error
	spec := queue.Spec{Seed: pair.Seed, Skip: pair.Skip}
	for i, player := range pair.Players {
		wanted[i], err = c.needsOf(ctx, player.Snapshot)
		if err != nil {
			return order{}, fmt.Errorf("the bot %s cannot be sent to workers: %w", bot.Quote(player.Name), err)
		}
		made.bots[i] = player.Snapshot
		spec.Players[i] = queue.Player{Name: player.Name, Bot: player.Snapshot.ID, Parameters: player.Parameters}
	}
	made.spec, err = spec.Encode()
	if err != nil {
		return order{}, err
	}
	encoded, err := needs.Encode(pair.League, wanted)
	if err != nil {
		return order{}, err
	}
	made.queue = c.queueFor(encoded)
	return made, made.queue.Check()
}

func (c *catalog) needsOf(ctx context.Context, snapshot *match.Snapshot) (needs.Bot, error) {
	if snapshot == nil {
		return needs.Bot{}, errors.New("it has not been frozen")
	}
	if known, isKnown := c.botNeeds[snapshot.ID]; isKnown {
		return known, nil
	}
	archive, err := snapshot.Load(ctx)
	if err != nil {
		return needs.Bot{}, err
	}
	if len(archive) > queue.MaxBotMiB<<20 {
		return needs.Bot{}, fmt.Errorf("its files take more than the limit of %d MiB, even compressed", queue.MaxBotMiB)
	}
	stored, err := frozen.Unpack(archive)
	if err != nil {
		return needs.Bot{}, err
	}
	found, err := needs.OfBot(ctx, stored)
	if err != nil {
		return needs.Bot{}, err
	}
	c.botNeeds[snapshot.ID] = found
	return found, nil
}

func (c *catalog) queueFor(encodedNeeds string) queue.Queue {
	if _, isKnown := c.queues[encodedNeeds]; !isKnown {
		name := fmt.Sprintf("%s-%d", c.run, len(c.queues)+1)
		c.queues[encodedNeeds] = queue.Queue{Name: name, Run: c.run, Needs: encodedNeeds}
	}
	return c.queues[encodedNeeds]
}
