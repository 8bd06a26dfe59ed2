package queue

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/riverqueue/river"
)

// mostCollected bounds the results that are read at once.
const mostCollected = 64

// A Pair is one that a run wants played.
type Pair struct {
	// ID tells it from the run's others.
	ID    int64
	Queue string
	// Spec is an encoded [Spec].
	Spec string
}

// jobArgs are empty, since a pair's row names its job.
type jobArgs struct{}

// Kind implements [river.JobArgs].
func (jobArgs) Kind() string { return "pair" }

// Send gives each pair a new job. One that was sent before loses its old job, and keeps any result.
func (d *Database) Send(ctx context.Context, run string, pairs []Pair) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	tx, err := d.pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin to send pairs: %w", err)
	}
	defer func() { _ = tx.Rollback() }() // After a commit, this does nothing.
	if err := d.insertPairs(ctx, tx, run, pairs); err != nil {
		return fmt.Errorf("send pairs: %w", err)
	}
	if err := tx.Commit(); err != nil {
		return fmt.Errorf("commit the pairs: %w", err)
	}
	return nil
}

func (d *Database) insertPairs(ctx context.Context, tx *sql.Tx, run string, pairs []Pair) error {
	var jobs []river.InsertManyParams
	for _, pair := range pairs {
		// River never tries a job again. The run sends the pair again instead.
		options := &river.InsertOpts{Queue: pair.Queue, MaxAttempts: 1}
		jobs = append(jobs, river.InsertManyParams{Args: jobArgs{}, InsertOpts: options})
	}
	inserted, err := d.inserter.InsertManyTx(ctx, tx, jobs)
	if err != nil {
		return err
	}
	var ids, jobIDs []int64
	var specs []string
	for i, pair := range pairs {
		ids = append(ids, pair.ID)
		jobIDs = append(jobIDs, inserted[i].Job.ID)
		specs = append(specs, pair.Spec)
	}
	// With the timeout, a machine that vanishes before it commits does not keep its run from being swept away.
	_, err = tx.ExecContext(ctx, `
		WITH replaced AS (
			DELETE FROM periscope_farm.river_job
			WHERE id IN (SELECT job FROM periscope_farm.pairs WHERE run = $1 AND id = ANY($2))
		)
		INSERT INTO periscope_farm.pairs (run, id, job, spec)
		SELECT $1, * FROM unnest($2::bigint[], $3::bigint[], $4::text[])
		WHERE set_config('idle_in_transaction_session_timeout', '20s', true) <> ''
		ON CONFLICT (run, id) DO UPDATE SET job = excluded.job, lease_ends_at = NULL`,
		run, ids, jobIDs, specs)
	return err
}

// Withdraw deletes pairs, whether or not they have been played.
func (d *Database) Withdraw(ctx context.Context, run string, ids []int64) error {
	return d.exec(ctx, "delete pairs", `
		WITH withdrawn AS (DELETE FROM periscope_farm.pairs WHERE run = $1 AND id = ANY($2) RETURNING job)
		DELETE FROM periscope_farm.river_job WHERE id IN (SELECT job FROM withdrawn)`, run, ids)
}

// A Result is a pair that has been played.
type Result struct {
	ID int64
	// Games are encoded [Games].
	Games []byte
}

// Results returns some of those that wait for a run. They stay until they are withdrawn.
func (d *Database) Results(ctx context.Context, run string) ([]Result, error) {
	return query[Result]{
		subject: "the results",
		statement: `
			SELECT id, substring(games FOR $2) FROM periscope_farm.pairs
			WHERE run = $1 AND games IS NOT NULL ORDER BY id LIMIT $3`,
		fields:     func(r *Result) []any { return []any{&r.ID, &r.Games} },
		isTransfer: true,
	}.run(ctx, d, run, MaxGamesMiB<<20, mostCollected)
}

// A LivePair needs nothing of its run: it waits for a worker, is with a living one, or has been played.
type LivePair struct {
	ID      int64
	IsTaken bool
}

// LivePairs lists a run's. Any other pair that the run is owed must be sent again.
func (d *Database) LivePairs(ctx context.Context, run string) ([]LivePair, error) {
	// A job that has just been fetched gets one lease in which its worker can take the pair.
	return query[LivePair]{
		subject: "the pairs",
		statement: `
			SELECT p.id, p.games IS NOT NULL OR p.lease_ends_at IS NOT NULL
			FROM periscope_farm.pairs p LEFT JOIN periscope_farm.river_job j ON j.id = p.job
			WHERE p.run = $2 AND CASE
				WHEN p.games IS NOT NULL THEN true
				WHEN p.lease_ends_at IS NOT NULL THEN NOT ` + hasRunOut + `
				WHEN j.state = 'running' THEN j.attempted_at + make_interval(secs => $1) > now()
				ELSE j.state = 'available'
			END`,
		fields: func(p *LivePair) []any { return []any{&p.ID, &p.IsTaken} },
	}.run(ctx, d, d.lease.Seconds(), run)
}
