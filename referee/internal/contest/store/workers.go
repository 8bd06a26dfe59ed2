package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"strings"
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
	// Unbuildable has the IDs of versions that built once, but that its compilers keep rejecting.
	Unbuildable []int64 `json:"unbuildable,omitempty"`
	// Trouble is set while it cannot store results or builds, as on a full disk. It may name the worker's files.
	Trouble string `json:"trouble,omitempty"`
	// SeenAt is the time of its last heartbeat, by its own clock.
	SeenAt time.Time `json:"seen_at"`
}

// NewWorkerID adds random letters to the name of the machine, which may have several workers.
func NewWorkerID() string {
	const letters = 6
	host, _ := os.Hostname() // Without it, the ID is still unique.
	return host + "-" + strings.ToLower(rand.Text()[:letters])
}

func workerRows() rowType[Worker] {
	return rowType[Worker]{
		name:      "the workers",
		selection: "SELECT about, seen_at FROM workers",
		fields:    func(w *Worker) []any { return []any{jsonField(w), timeField(&w.SeenAt)} },
	}
}

// Workers lists all that have not been forgotten.
func (s *Store) Workers(ctx context.Context) ([]Worker, error) {
	return workerRows().all(ctx, s.reads, "ORDER BY id")
}

// Beat records a worker's heartbeat, which shows that it is alive and still at work on the tasks that it holds.
func (s *Store) Beat(ctx context.Context, worker Worker, heldTasks []int64) error {
	about, err := toJSON(worker)
	if err != nil {
		return err
	}
	return s.write(ctx, "record a heartbeat", func(tx *transaction) error {
		err := tx.exec(`
			INSERT INTO workers (id, about, seen_at) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET about = $2, seen_at = $3`,
			worker.ID, about, time.Now().UnixMilli())
		if err != nil {
			return err
		}
		for _, task := range heldTasks {
			if err := tx.exec("UPDATE tasks SET beats = beats + 1, worker = $1 WHERE id = $2", worker.ID, task); err != nil {
				return fmt.Errorf("task %d: %w", task, err)
			}
		}
		return nil
	})
}

// Forget drops a worker from the list, until its next heartbeat.
func (s *Store) Forget(ctx context.Context, worker string) error {
	return s.writeStatement(ctx, "forget a worker", "DELETE FROM workers WHERE id = $1", worker)
}
