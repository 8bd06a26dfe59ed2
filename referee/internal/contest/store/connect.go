package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // This registers the driver.
)

const (
	readConnections          = 8
	postgresWriteConnections = 4
	sqliteWriteConnections   = 1

	defaultConnectTimeout = 10 * time.Second

	// Every connection to SQLite waits up to 30 seconds for a lock.
	sqliteOptions = "_pragma=busy_timeout(30000)"
	// The one that writes lets readers go on meanwhile, syncs each commit, and takes its lock as a transaction begins.
	sqliteWriteOptions = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_txlock=immediate"
)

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
	parsed, err := url.Parse(string(l))
	if err != nil {
		return "PostgreSQL"
	}
	if parsed.Host == "" {
		return "PostgreSQL database " + strings.TrimPrefix(parsed.Path, "/")
	}
	return "PostgreSQL at " + parsed.Host + parsed.Path
}

// connect sets up a store's pools of connections. They do not touch the database until they are first used.
func connect(location Location) (*Store, error) {
	if location.IsPostgres() {
		return connectPostgres(location)
	}
	return connectSQLite(location)
}

// postgresConfig asks nothing of a session that a pooler such as PgBouncer could not give: it sets no parameter at
// connection, and names no prepared statement.
func postgresConfig(location Location) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(string(location))
	if err != nil {
		return nil, err
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = defaultConnectTimeout
	}
	if !strings.Contains(string(location), "default_query_exec_mode=") {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return config, nil
}

func connectPostgres(location Location) (*Store, error) {
	config, err := postgresConfig(location)
	if err != nil {
		return nil, err
	}
	// Without a ping, each connection that a restart of the database has cut would make one request fail.
	alwaysPing := stdlib.OptionShouldPing(func(context.Context, stdlib.ShouldPingParams) bool { return true })

	writes := stdlib.OpenDB(*config, alwaysPing)
	reads := stdlib.OpenDB(*config, alwaysPing)
	setPoolSize(writes, postgresWriteConnections)
	setPoolSize(reads, readConnections)
	return &Store{location: location, writes: writes, reads: reads, driver: riverdatabasesql.New(writes)}, nil
}

// OpenPool connects to PostgreSQL as a ladder does, for tables that are not the ladder's. It does not touch the
// database yet. A connection that a restart has cut makes one request fail.
func OpenPool(location Location, connections int) (*sql.DB, error) {
	config, err := postgresConfig(location)
	if err != nil {
		return nil, err
	}
	pool := stdlib.OpenDB(*config)
	setPoolSize(pool, connections)
	return pool, nil
}

func connectSQLite(location Location) (*Store, error) {
	path, err := filepath.Abs(string(location))
	if err != nil {
		return nil, fmt.Errorf("find the absolute path: %w", err)
	}
	// As a URL, the path may hold any character. It must then start with a slash, even on Windows.
	file := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: sqliteOptions,
	}

	writes, err := sql.Open("sqlite", file.String()+sqliteWriteOptions)
	if err != nil {
		return nil, fmt.Errorf("open for writing: %w", err)
	}
	reads, err := sql.Open("sqlite", file.String())
	if err != nil {
		_ = writes.Close()
		return nil, fmt.Errorf("open for reading: %w", err)
	}
	setPoolSize(writes, sqliteWriteConnections)
	setPoolSize(reads, readConnections)
	return &Store{location: location, writes: writes, reads: reads, driver: riversqlite.New(writes)}, nil
}

// setPoolSize limits a pool, and has it keep every connection that it opens.
func setPoolSize(pool *sql.DB, connections int) {
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
}

// Key tells this ladder from others that the same machine works for. It is a few hexadecimal digits.
func (s *Store) Key() string {
	place := s.location.String()
	if path, err := filepath.Abs(place); err == nil && !s.location.IsPostgres() {
		place = path
	}
	hash := sha256.Sum256([]byte(place))
	return hex.EncodeToString(hash[:4])
}

// Folder is where the database lies on this machine. It is empty for PostgreSQL.
func (s *Store) Folder() string {
	if s.location.IsPostgres() {
		return ""
	}
	return filepath.Dir(string(s.location))
}
