// Package store keeps a ladder in SQLite or PostgreSQL, with the same statements for both. It queues the ladder's work
// on River, a job queue that lives in the same database. An arena is such a database too, with a few tables of its own.
//
// Every write first locks the one row of the table "ladder". So writes happen one after another on either database, and
// IDs grow in the order of commits.
package store

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
)

// FileName is the database in a data folder.
const FileName = "ladder.db"

// A Store is an open database. Goroutines may share it.
type Store struct {
	location Location
	// writes is shared with River. On SQLite it is a single connection.
	writes *sql.DB
	reads  *sql.DB
	driver riverdriver.Driver[*sql.Tx]
	queue  *river.Client[*sql.Tx]

	// server is set if the store belongs to a [Claim].
	server string
	health writeHealth
}

// Create opens a ladder, which it makes or upgrades first.
func Create(ctx context.Context, location Location) (*Store, error) {
	if !location.IsPostgres() {
		if err := makeDataFolder(location); err != nil {
			return nil, err
		}
		if err := ensurePrivateFile(string(location)); err != nil {
			return nil, err
		}
	}
	store, err := open(ctx, location, (*Store).migrate)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return store, nil
}

// Open opens a ladder that a server of this release has set up.
func Open(ctx context.Context, location Location) (*Store, error) {
	if !location.IsPostgres() && !exists(string(location)) {
		return nil, fmt.Errorf("%s: there is no ladder; `referee ladder serve` makes one, and --data says where", location)
	}
	store, err := open(ctx, location, (*Store).checkUpToDate)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return store, nil
}

// open connects to a database, and has prepare check or upgrade its tables.
func open(ctx context.Context, location Location, prepare func(*Store, context.Context) error) (*Store, error) {
	store, err := connect(location)
	if err != nil {
		return nil, err
	}
	store.queue, err = river.NewClient(store.driver, &river.Config{
		Logger:      slog.New(slog.DiscardHandler),
		MaxAttempts: attemptsPerJob,
	})
	if err != nil {
		store.Close()
		return nil, fmt.Errorf("set up the queue: %w", err)
	}
	if err := prepare(store, ctx); err != nil {
		store.Close()
		return nil, err
	}
	return store, nil
}

// Close loses nothing, since every write was committed.
func (s *Store) Close() {
	_ = s.reads.Close()
	_ = s.writes.Close()
}

func makeDataFolder(location Location) error {
	return os.MkdirAll(filepath.Dir(string(location)), 0o700)
}

// ensurePrivateFile makes an empty file that only its owner can read, unless the file exists. SQLite would make one
// that all can read, and the entrants' sources are private.
func ensurePrivateFile(path string) error {
	if exists(path) {
		return nil
	}
	return os.WriteFile(path, nil, 0o600)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
