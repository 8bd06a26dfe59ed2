package queue

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/riverqueue/river"
)

const (
	// These say how soon an idle worker looks for jobs again, and how soon a busy one may.
	pollInterval  = 50 * time.Millisecond
	fetchCooldown = time.Millisecond
	// A game has no time limit but its league's.
	noJobTimeout = -1
)

// Serve passes the IDs of a queue's jobs to work, at most so many at once, until the context ends.
func (d *Database) Serve(ctx context.Context, queue string, atOnce int, work func(context.Context, int64)) error {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[jobArgs]) error {
		work(ctx, job.ID)
		return nil
	}))
	client, err := river.NewClient(d.driver, &river.Config{
		// The worker's heartbeat says so once if the database is away. River would say so at every poll.
		Logger:            slog.New(slog.DiscardHandler),
		Schema:            schema,
		Workers:           workers,
		Queues:            map[string]river.QueueConfig{queue: {MaxWorkers: atOnce}},
		PollOnly:          true,
		FetchCooldown:     fetchCooldown,
		FetchPollInterval: pollInterval,
		JobTimeout:        noJobTimeout,
		// A job goes with its pair, and runs find their own lost jobs, so a leader would have nothing to do.
		LeaderElectionDisabled: true,
	})
	if err != nil {
		return fmt.Errorf("set up the queue: %w", err)
	}
	if err := client.Start(ctx); err != nil {
		return fmt.Errorf("start taking jobs: %w", err)
	}
	<-client.Stopped()
	return nil
}

// Take begins the lease of a job's pair. It returns false if that is no longer owed, or has been given another job.
func (d *Database) Take(ctx context.Context, run string, job int64) (Pair, bool, error) {
	taken, err := query[Pair]{
		subject: "a pair",
		statement: `
			UPDATE periscope_farm.pairs SET lease_ends_at = ` + newLease + `
			WHERE run = $2 AND job = $3 AND games IS NULL RETURNING id, left(spec, $4)`,
		fields: func(p *Pair) []any { return []any{&p.ID, &p.Spec} },
	}.run(ctx, d, d.lease.Seconds(), run, job, maxSpecKiB<<10)
	if len(taken) == 0 {
		return Pair{}, false, err
	}
	return taken[0], true, nil
}

// Finish stores a pair's games, unless another worker was first or the pair is no longer owed.
func (d *Database) Finish(ctx context.Context, run string, pair int64, games []byte) error {
	return d.execWithin(ctx, transferTimeout, "store a result", `
		WITH finished AS (
			UPDATE periscope_farm.pairs SET games = $3 WHERE run = $1 AND id = $2 AND games IS NULL RETURNING job
		)
		DELETE FROM periscope_farm.river_job WHERE id IN (SELECT job FROM finished)`, run, pair, games)
}

// HandBack ends a job and its lease, so that the run sends the pair again at once.
func (d *Database) HandBack(ctx context.Context, job int64) error {
	return d.exec(ctx, "hand back a pair", `
		WITH released AS (UPDATE periscope_farm.pairs SET lease_ends_at = NULL WHERE job = $1 RETURNING job)
		DELETE FROM periscope_farm.river_job WHERE id IN (SELECT job FROM released)`, job)
}
