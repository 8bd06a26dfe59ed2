package arena

import (
	"context"
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// maxWaitingGames bounds the games that are finished and not yet stored. If the disk is slower, play waits for it.
const maxWaitingGames = 64

// A writer stores games as they come, so that no job waits for the disk. Those that come during one commit share the
// next.
type writer struct {
	waiting  chan store.ArenaGame
	unstored sync.WaitGroup
	ended    chan struct{}
	// stored and err may be read once ended is closed.
	stored int
	err    error
}

// startWriter calls fail if a write fails, and onStored with the number of games so far after any other.
func startWriter(ctx context.Context, arena *Arena, fail func(error), onStored func(games int)) *writer {
	w := &writer{waiting: make(chan store.ArenaGame, maxWaitingGames), ended: make(chan struct{})}
	// A game that has been played is stored even if the run is being aborted.
	ctx = context.WithoutCancel(ctx)
	go func() {
		defer close(w.ended)
		for first := range w.waiting {
			batch := w.withWaiting(first)
			if err := arena.AddGames(ctx, batch, botdata.MaxKeysOverGames); err != nil {
				w.err = err
				fail(err)
			} else {
				w.stored += len(batch)
				onStored(w.stored)
			}
			w.unstored.Add(-len(batch))
		}
	}()
	return w
}

func (w *writer) withWaiting(first store.ArenaGame) []store.ArenaGame {
	batch := []store.ArenaGame{first}
	for range len(w.waiting) {
		batch = append(batch, <-w.waiting)
	}
	return batch
}

func (w *writer) add(game store.ArenaGame) {
	w.unstored.Add(1)
	w.waiting <- game
}

// flush returns once every game that has been added is dealt with.
func (w *writer) flush() { w.unstored.Wait() }

func (w *writer) close() (stored int, err error) {
	close(w.waiting)
	<-w.ended
	return w.stored, w.err
}
