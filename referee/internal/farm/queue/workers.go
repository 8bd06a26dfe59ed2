package queue

import (
	"context"
	"encoding/json"
	"fmt"
)

// A Worker is what one process says of itself.
type Worker struct {
	ID   string `json:"id"`
	Jobs int    `json:"jobs"`
	// Answers are by the names of the queues that it has looked at.
	Answers map[string]Answer `json:"answers,omitempty"`
}

// An Answer is a worker's to one queue. It is empty if the worker serves the queue.
type Answer struct {
	// Lacks is what the worker would need to serve it, such as "the tools for rust".
	Lacks string `json:"lacks,omitempty"`
	// Failure is why it has given up, such as a compiler's error.
	Failure string `json:"failure,omitempty"`
}

// Beat renews the leases of a worker, and of the pairs whose jobs it holds.
func (d *Database) Beat(ctx context.Context, worker Worker, heldJobs []int64) error {
	about, err := json.Marshal(worker)
	if err != nil {
		return fmt.Errorf("encode the heartbeat: %w", err)
	}
	// A pair that is locked is being finished or replaced. Waiting for it could deadlock with its run.
	return d.exec(ctx, "record a heartbeat", `
		WITH renewed AS (
			UPDATE periscope_farm.pairs SET lease_ends_at = `+newLease+` WHERE job IN (
				SELECT job FROM periscope_farm.pairs WHERE job = ANY($4) AND lease_ends_at IS NOT NULL
				FOR UPDATE SKIP LOCKED)
		)
		INSERT INTO periscope_farm.workers (id, about, lease_ends_at) VALUES ($2, $3, `+newLease+`)
		ON CONFLICT (id) DO UPDATE SET about = excluded.about, lease_ends_at = excluded.lease_ends_at`,
		d.lease.Seconds(), worker.ID, string(about), heldJobs)
}

// Forget drops a worker that is leaving.
func (d *Database) Forget(ctx context.Context, worker string) error {
	return d.exec(ctx, "sign off", "DELETE FROM periscope_farm.workers WHERE id = $1", worker)
}

// Workers lists those that are alive. It passes over any whose row makes no sense.
func (d *Database) Workers(ctx context.Context) ([]Worker, error) {
	abouts, err := query[[]byte]{
		subject:   "the workers",
		statement: "SELECT about FROM periscope_farm.workers WHERE NOT " + hasRunOut + " ORDER BY id",
		fields:    onlyField[[]byte],
	}.run(ctx, d, d.lease.Seconds())
	var workers []Worker
	for _, about := range abouts {
		var worker Worker
		if json.Unmarshal(about, &worker) == nil {
			workers = append(workers, worker)
		}
	}
	return workers, err
}
