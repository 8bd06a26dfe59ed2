package worker

import (
	"context"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// beatsPerLease is high enough that a few late heartbeats do not cost the worker its tasks.
const beatsPerLease = 6

// sendHeartbeats tells the ladder, until the context ends, that the worker is alive and which tasks it holds.
func (w *Worker) sendHeartbeats(ctx context.Context) {
	ticker := time.NewTicker(w.setup.Lease / beatsPerLease)
	defer ticker.Stop()
	for ctx.Err() == nil {
		err := w.store.Beat(ctx, w.describe(), w.heldTasks.keys())
		if err != nil && ctx.Err() == nil {
			w.Log.Warn("the heartbeat cannot be stored", "error", err)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
	// If this fails, the server drops the worker from its list once the lease has run out.
	_ = w.store.Forget(context.WithoutCancel(ctx), w.About.ID)
}

// describe adds to About what changes as the worker runs.
func (w *Worker) describe() store.Worker {
	about := w.About
	about.Unbuildable = w.rebuilds.unbuildable()
	if err := w.Trouble(); err != nil {
		about.Trouble = err.Error()
	}
	return about
}
