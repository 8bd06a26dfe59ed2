package store

import (
	"context"
	"time"
)

// A Worker is one process that builds and plays.
type Worker struct {
	ID   string `json:"id"`
	Jobs int    `json:"jobs"`
	// Sandboxed is false if its submissions are trusted, or if it takes none.
	Sandboxed bool `json:"sandboxed"`
	// Languages are those whose submissions it can run.
	Languages []string `json:"languages"`
	// SeenAt is by the worker's own clock. It grows with each sign of life.
	SeenAt time.Time `json:"seen_at"`
}

func (w *Worker) fields() []any { return []any{jsonInto{w}, timeInto{&w.SeenAt}} }

// Beat is a worker's sign of life, for itself and for the tasks that it holds.
func (s *Store) Beat(ctx context.Context, worker Worker, held []int64) error {
	return s.write(ctx, func(w *write) error {
		w.exec("INSERT INTO workers (id, about, seen_at) VALUES ($1, $2, $3) ON CONFLICT (id) DO UPDATE SET seen_at = $3",
			worker.ID, w.json(worker), time.Now().UnixMilli())
		for _, task := range held {
			w.exec("UPDATE tasks SET beats = beats + 1, worker = $1 WHERE id = $2", worker.ID, task)
		}
		return nil
	})
}

// Workers lists all that have not been forgotten.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return all[Worker](ctx, s.reads, "SELECT about, seen_at FROM workers ORDER BY id")
}

// Forget drops a worker from the list, until its next sign of life.
func (s *Store) Forget(ctx context.Context, worker string) error {
	return s.write(ctx, func(w *write) error {
		w.exec("DELETE FROM workers WHERE id = $1", worker)
		return nil
	})
}
