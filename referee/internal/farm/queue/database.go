// Package queue is what runs and workers share in PostgreSQL: bots, pairs, results and leases.
//
// A pair's row says that the pair is owed, and a River job only delivers it to a worker. So a job may be lost or
// doubled without harm. Everything lies in a schema of its own, River's tables too, and never meets a ladder's.
// All leases go by the database's clock, so the machines' clocks need not agree.
package queue

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

const (
	schema = "periscope_farm"
	// connections is the most that one run or worker opens.
	connections = 3

	// DefaultLease is how long a run or a worker may be silent before it is taken for dead.
	DefaultLease = 10 * time.Second
	// renewalsPerLease is high enough that a few late renewals cost nothing.
	renewalsPerLease = 10

	// A request is given up after this long, since a network that has gone sends no error. A transfer carries bots or
	// games.
	requestTimeout  = 20 * time.Second
	transferTimeout = 5 * time.Minute
)

// These are parts of statements whose $1 is the lease in seconds. After a restart of the database, all get a whole
// lease to come back.
const (
	newLease  = "now() + make_interval(secs => $1)"
	hasRunOut = "greatest(lease_ends_at, pg_postmaster_start_time() + make_interval(secs => $1)) < now()"
)

// A Database is an open connection to the farm's tables. Goroutines may share it.
type Database struct {
	location store.Location
	lease    time.Duration
	pool     *sql.DB
	driver   *riverdatabasesql.Driver
	// inserter only adds jobs.
	inserter *river.Client[*sql.Tx]
}

// CheckURL says what is wrong with a URL, and never quotes it, since it may hold a password.
func CheckURL(text string) error {
	if !store.Location(text).IsPostgres() {
		return errors.New("expected a PostgreSQL URL, such as postgres://user@host/database")
	}
	// A password with a slash in it would pass for a port and a path, and so be shown.
	_, address, _ := strings.Cut(text, "://")
	authorityEnd := strings.IndexAny(address, "/?#")
	hasStrayAt := authorityEnd >= 0 && strings.Contains(address[authorityEnd:], "@")
	if _, err := url.Parse(text); err != nil || hasStrayAt {
		return errors.New("the URL is malformed; in a password or a setting, write / ? # @ % as %2F %3F %23 %40 %25")
	}
	return nil
}

// Open connects, and makes or upgrades the tables. Any number of processes may do so at once.
func Open(ctx context.Context, address string, lease time.Duration) (*Database, error) {
	if err := CheckURL(address); err != nil {
		return nil, err
	}
	location := store.Location(address)
	pool, err := store.OpenPool(location, connections)
	if err != nil {
		return nil, fmt.Errorf("%s: read the URL's settings: %w", location, withoutURL(err))
	}
	d := &Database{location: location, lease: lease, pool: pool, driver: riverdatabasesql.New(pool)}
	if err := d.setUp(ctx); err != nil {
		d.Close()
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return d, nil
}

// withoutURL drops the URL that pgx quotes, in which it masks only some ways of giving a password.
func withoutURL(err error) error {
	failure, quotesURL := errors.AsType[*pgconn.ParseConfigError](err)
	if !quotesURL {
		return err
	}
	failure.ConnString = ""
	return errors.New(strings.TrimPrefix(failure.Error(), "cannot parse ``: "))
}

func (d *Database) setUp(ctx context.Context) error {
	if err := d.migrate(ctx); err != nil {
		return err
	}
	var err error
	d.inserter, err = river.NewClient(d.driver, &river.Config{Logger: slog.New(slog.DiscardHandler), Schema: schema})
	if err != nil {
		return fmt.Errorf("set up the queue: %w", err)
	}
	return nil
}

// Close ends the connections.
func (d *Database) Close() { _ = d.pool.Close() }

// String names the database without any password.
func (d *Database) String() string { return d.location.String() }

// RenewalInterval is how often a lease is to be renewed.
func (d *Database) RenewalInterval() time.Duration { return d.lease / renewalsPerLease }

// Lease is how long a lease lasts.
func (d *Database) Lease() time.Duration { return d.lease }

// IsLasting reports whether an error will not go away by waiting, as when the tables have been dropped.
func IsLasting(err error) bool {
	const badData, badLogin, noDatabase, noSchema, badStatement, overLimit = "22", "28", "3D", "3F", "42", "54"
	refusal, isRefusal := errors.AsType[*pgconn.PgError](err)
	isOfClass := func(class string) bool { return strings.HasPrefix(refusal.Code, class) }
	classes := []string{badData, badLogin, noDatabase, noSchema, badStatement, overLimit}
	return isRefusal && slices.ContainsFunc(classes, isOfClass)
}

// exec runs one statement. The action names it in errors.
func (d *Database) exec(ctx context.Context, action, statement string, args ...any) error {
	return d.execWithin(ctx, requestTimeout, action, statement, args...)
}

func (d *Database) execWithin(ctx context.Context, limit time.Duration, action, statement string, args ...any) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	if _, err := d.pool.ExecContext(ctx, statement, args...); err != nil {
		return fmt.Errorf("%s: %w", action, err)
	}
	return nil
}

// A query reads rows into values of one type.
type query[T any] struct {
	// subject says in errors what was being read.
	subject   string
	statement string
	// fields returns where in a value each column goes.
	fields     func(*T) []any
	isTransfer bool
}

func (q query[T]) run(ctx context.Context, d *Database, args ...any) ([]T, error) {
	limit := requestTimeout
	if q.isTransfer {
		limit = transferTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return store.ReadRows(ctx, d.pool, q.subject, q.statement, q.fields, args...)
}

// onlyField is the fields of a query for one column.
func onlyField[T any](value *T) []any { return []any{value} }
