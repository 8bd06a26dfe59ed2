// Package store keeps a ladder in SQLite or PostgreSQL, with the same statements for both, and queues its work on River.
//
// Every write first locks the ladder's one row. So writes happen one after another on either database, and IDs grow in
// the order of commits.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // the driver
)

// FileName is the database in a data folder.
const FileName = "ladder.db"

// A Location is a PostgreSQL URL, or else the path of an SQLite file.
type Location string

// IsPostgres reports whether other machines can share the database.
func (l Location) IsPostgres() bool {
	return strings.HasPrefix(string(l), "postgres://") || strings.HasPrefix(string(l), "postgresql://")
}

// String leaves out any password.
func (l Location) String() string {
	if !l.IsPostgres() {
		return string(l)
	}
	if parsed, err := url.Parse(string(l)); err == nil {
		return "PostgreSQL at " + parsed.Host + parsed.Path
	}
	return "PostgreSQL"
}

// A Store is an open database. Goroutines may share it.
type Store struct {
	// SQLite gets one connection for writes, which River shares, and a pool for reads.
	writes, reads *sql.DB
	driver        riverdriver.Driver[*sql.Tx]
	queue         *river.Client[*sql.Tx]
	location      Location
}

// ErrNotFound marks a name or an ID that the ladder does not have.
var ErrNotFound = errors.New("not found")

// A Refusal is a request that the ladder's state or limits do not allow.
type Refusal struct {
	Reason string
	// Later is set if waiting will help.
	Later bool
}

func (r *Refusal) Error() string { return r.Reason }

func refuse(format string, args ...any) error { return &Refusal{Reason: fmt.Sprintf(format, args...)} }

// Create opens a ladder, which it makes or upgrades first.
func Create(ctx context.Context, location Location) (*Store, error) {
	if !location.IsPostgres() {
		// Sources are private, so the file is made before SQLite would make it for all to read.
		err := os.MkdirAll(filepath.Dir(string(location)), 0o700)
		if _, missing := os.Stat(string(location)); err == nil && missing != nil {
			err = os.WriteFile(string(location), nil, 0o600)
		}
		if err != nil {
			return nil, err
		}
	}
	return open(ctx, location, (*Store).migrate)
}

// Open opens a ladder that a server of this release has set up.
func Open(ctx context.Context, location Location) (*Store, error) {
	if _, err := os.Stat(string(location)); err != nil && !location.IsPostgres() {
		return nil, fmt.Errorf("%s: there is no ladder; `referee ladder serve` makes one, and --data says where", location)
	}
	return open(ctx, location, (*Store).checkCurrent)
}

func open(ctx context.Context, location Location, prepare func(*Store, context.Context) error) (*Store, error) {
	s := &Store{location: location}
	err := s.connect()
	if err == nil {
		if s.queue, err = river.NewClient(s.driver, &river.Config{Logger: slog.New(slog.DiscardHandler), MaxAttempts: attemptsPerJob}); err == nil {
			err = prepare(s, ctx)
		}
		if err != nil {
			s.Close()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return s, nil
}

func (s *Store) connect() error {
	const connections = 8
	if s.location.IsPostgres() {
		config, err := pgx.ParseConfig(string(s.location))
		if err != nil {
			return err
		}
		if config.ConnectTimeout == 0 {
			config.ConnectTimeout = 10 * time.Second
		}
		// A machine that vanishes in the middle of a write must not hold the ladder's lock for long.
		config.RuntimeParams["idle_in_transaction_session_timeout"] = "20s"
		// Otherwise a connection that a restart of the database has cut would fail one request first.
		alwaysPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return true })
		s.writes, s.reads = stdlib.OpenDB(*config, alwaysPing), stdlib.OpenDB(*config, alwaysPing)
		s.driver = riverdatabasesql.New(s.writes)
		s.writes.SetMaxOpenConns(connections / 2)
	} else {
		path, err := filepath.Abs(string(s.location))
		if err != nil {
			return err
		}
		file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(30000)"}
		// Neither call touches the file yet.
		s.writes, _ = sql.Open("sqlite", file.String()+"&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_txlock=immediate")
		s.reads, _ = sql.Open("sqlite", file.String())
		s.driver = riversqlite.New(s.writes)
		s.writes.SetMaxOpenConns(1)
	}
	s.writes.SetMaxIdleConns(connections)
	s.reads.SetMaxOpenConns(connections)
	s.reads.SetMaxIdleConns(connections)
	return nil
}

// ErrClaimed means that a ladder has a server already.
var ErrClaimed = errors.New("another server is running on this ladder")

// Claim keeps other servers away until it is released. A restart of PostgreSQL drops the claim.
func (s *Store) Claim(ctx context.Context) (release func(), err error) {
	if !s.location.IsPostgres() {
		lock := flock.New(filepath.Join(filepath.Dir(string(s.location)), "server.lock"))
		if locked, err := lock.TryLock(); !locked {
			return nil, cmp.Or(err, ErrClaimed)
		}
		return func() { _ = lock.Unlock() }, nil
	}
	connection, err := pgx.Connect(ctx, string(s.location))
	if err != nil {
		return nil, err
	}
	release = func() { _ = connection.Close(context.WithoutCancel(ctx)) }
	// The database needs a moment to notice a server that was killed, and keep-alives to notice one whose machine has gone.
	_, err = connection.Exec(ctx, `SET lock_timeout = '3s'; SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5;
		SET tcp_keepalives_count = 3; SELECT pg_advisory_lock(hashtext('periscope server'))`)
	if err != nil {
		release()
		return nil, fmt.Errorf("%w (%w)", ErrClaimed, err)
	}
	return release, nil
}

// Close loses nothing, since every write was committed.
func (s *Store) Close() { _, _ = s.reads.Close(), s.writes.Close() }
