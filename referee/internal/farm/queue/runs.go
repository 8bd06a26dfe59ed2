package queue

import (
	"context"
	"fmt"
)

// A Queue holds those pairs of one run that need the same of a worker. River has a queue of the same name.
type Queue struct {
	Name string
	Run  string
	// Needs is JSON.
	Needs string
}

// AddRun may be repeated, as may every write here: its answer can be lost after it has been committed.
func (d *Database) AddRun(ctx context.Context, run string) error {
	return d.exec(ctx, "add the run", `
		INSERT INTO periscope_farm.runs (id, lease_ends_at) VALUES ($2, `+newLease+`) ON CONFLICT DO NOTHING`,
		d.lease.Seconds(), run)
}

// RenewRun does nothing for a run that has been swept away.
func (d *Database) RenewRun(ctx context.Context, run string) error {
	return d.exec(ctx, "renew the run's lease",
		"UPDATE periscope_farm.runs SET lease_ends_at = "+newLease+" WHERE id = $2", d.lease.Seconds(), run)
}

// HasRun is false for a run that has been swept away.
func (d *Database) HasRun(ctx context.Context, run string) (bool, error) {
	found, err := query[string]{
		subject:   "the run",
		statement: "SELECT id FROM periscope_farm.runs WHERE id = $1",
		fields:    onlyField[string],
	}.run(ctx, d, run)
	return len(found) > 0, err
}

// RemoveRun deletes all that belongs to a run.
func (d *Database) RemoveRun(ctx context.Context, run string) error {
	if err := d.exec(ctx, "remove the run", "DELETE FROM periscope_farm.runs WHERE id = $1", run); err != nil {
		return err
	}
	return d.Sweep(ctx)
}

// Sweep deletes the runs and workers whose leases have run out, and whatever River has for queues that are gone.
func (d *Database) Sweep(ctx context.Context) error {
	err := d.exec(ctx, "sweep away dead runs and workers", `
		WITH dead AS (DELETE FROM periscope_farm.workers WHERE `+hasRunOut+`)
		DELETE FROM periscope_farm.runs WHERE `+hasRunOut, d.lease.Seconds())
	if err != nil {
		return err
	}
	return d.exec(ctx, "sweep away the jobs of ended runs", `
		WITH ended AS (DELETE FROM periscope_farm.river_queue WHERE name NOT IN (SELECT name FROM periscope_farm.queues))
		DELETE FROM periscope_farm.river_job WHERE queue NOT IN (SELECT name FROM periscope_farm.queues)`)
}

// AddBot stores the archive of a frozen bot, for as long as its run lasts.
func (d *Database) AddBot(ctx context.Context, run, id string, archive []byte) error {
	return d.execWithin(ctx, transferTimeout, "store a bot",
		"INSERT INTO periscope_farm.bots (run, id, archive) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", run, id, archive)
}

// Bot returns an archive, or nil if the run has no such bot within the limit.
func (d *Database) Bot(ctx context.Context, run, id string) ([]byte, error) {
	archives, err := query[[]byte]{
		subject:    "a bot",
		statement:  "SELECT archive FROM periscope_farm.bots WHERE run = $1 AND id = $2 AND octet_length(archive) <= $3",
		fields:     onlyField[[]byte],
		isTransfer: true,
	}.run(ctx, d, run, id, MaxBotMiB<<20)
	if len(archives) == 0 {
		return nil, err
	}
	return archives[0], nil
}

// Check refuses a queue that no worker would read.
func (q Queue) Check() error {
	if len(q.Needs) > maxNeedsKiB<<10 {
		return fmt.Errorf("the league and the bots' needs take more than the limit of %d KiB", maxNeedsKiB)
	}
	return nil
}

// AddQueue offers a queue to the workers.
func (d *Database) AddQueue(ctx context.Context, queue Queue) error {
	return d.exec(ctx, "add a queue",
		"INSERT INTO periscope_farm.queues (name, run, needs) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
		queue.Name, queue.Run, queue.Needs)
}

// Queues lists those of all runs. It leaves out the needs of the known ones, which never change.
func (d *Database) Queues(ctx context.Context, known []string) ([]Queue, error) {
	return query[Queue]{
		subject: "the queues",
		statement: `
			SELECT name, run, CASE WHEN name = ANY($1) THEN '' ELSE left(needs, $2) END FROM periscope_farm.queues
			WHERE length(name) <= $3 AND length(run) <= $3 ORDER BY created_at, name LIMIT $4`,
		fields: func(q *Queue) []any { return []any{&q.Name, &q.Run, &q.Needs} },
	}.run(ctx, d, known, maxNeedsKiB<<10, maxIDLength, MaxQueues)
}
