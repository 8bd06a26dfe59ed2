package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// claimCheckInterval is how often a server on PostgreSQL makes sure that it still has its lock.
	claimCheckInterval = time.Second
	claimCheckTimeout  = 10 * time.Second

	// The lock belongs to a transaction that stays open, and not to the session, because a pooler such as PgBouncer
	// keeps a client on one connection only for the length of a transaction. The first timeout gives the database a
	// moment to notice that the last server was killed. The second frees the lock of a server whose machine vanishes.
	takeServerLock = `
		BEGIN ISOLATION LEVEL READ COMMITTED;
		SET LOCAL lock_timeout = '3s';
		SET LOCAL idle_in_transaction_session_timeout = '30s';
		SELECT pg_advisory_xact_lock(hashtext('periscope server'))`
	lockNotAvailable = "55P03"
)

var (
	// ErrClaimed means that a ladder has a server already.
	ErrClaimed = errors.New("another server is running on this ladder")
	// ErrClaimLost means that another server claimed the ladder while this one's lock was down.
	ErrClaimLost = errors.New("another server has taken over this ladder, so this one stops")
)

// A Claim is a store that belongs to the ladder's one server.
//
// A lock keeps a second server from starting. On PostgreSQL the lock goes with its connection, and another server may
// get it before it is taken again. So each server also puts its ID into the database, and writes only while it stands.
type Claim struct {
	*Store
	// One of these holds the lock. The connection is nil while the lock is down.
	file       *flock.Flock
	connection *pgx.Conn
}

// ClaimLadder takes the lock, and only then makes or upgrades the ladder. The claim must be held, and closed.
func ClaimLadder(ctx context.Context, location Location) (*Claim, error) {
	claim := &Claim{}
	if err := claim.lock(ctx, location); err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	store, err := Create(ctx, location)
	if err != nil {
		claim.unlock()
		return nil, err
	}
	claim.Store = store

	server := rand.Text()
	if err := store.writeStatement(ctx, "claim the ladder", "UPDATE ladder SET server = $1", server); err != nil {
		claim.Close()
		return nil, err
	}
	store.server = server
	return claim, nil
}

// Close closes the store, and lets another server start. Hold must have returned.
func (c *Claim) Close() {
	c.Store.Close()
	c.unlock()
}

// Hold keeps the lock until the context ends, and takes it again whenever the database drops it. It returns
// [ErrClaimLost] if another server got there first.
func (c *Claim) Hold(ctx context.Context) error {
	if !c.location.IsPostgres() {
		return nil // A file's lock lasts as long as the process.
	}
	for {
		select {
		case <-time.After(claimCheckInterval):
		case <-ctx.Done():
			return nil
		}
		if err := c.renew(ctx); errors.Is(err, ErrClaimLost) {
			return err
		}
	}
}

// renew returns an error other than ErrClaimLost while the database is away. Nobody can claim the ladder then.
func (c *Claim) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, claimCheckTimeout)
	defer cancel()
	if c.connection != nil && c.connection.Ping(ctx) != nil {
		c.unlock()
	}
	var server string
	if err := c.reads.QueryRowContext(ctx, "SELECT server FROM ladder").Scan(&server); err != nil {
		return err
	}
	if server != c.server {
		return ErrClaimLost
	}
	if c.connection != nil {
		return nil
	}
	return c.lock(ctx, c.location)
}

func (c *Claim) lock(ctx context.Context, location Location) error {
	if location.IsPostgres() {
		return c.lockPostgres(ctx, location)
	}
	if err := makeDataFolder(location); err != nil {
		return err
	}
	file := flock.New(filepath.Join(filepath.Dir(string(location)), "server.lock"))
	isLocked, err := file.TryLock()
	if err != nil {
		return fmt.Errorf("lock the data folder: %w", err)
	}
	if !isLocked {
		return ErrClaimed
	}
	c.file = file
	return nil
}

func (c *Claim) lockPostgres(ctx context.Context, location Location) error {
	config, err := postgresConfig(location)
	if err != nil {
		return err
	}
	c.connection, err = pgx.ConnectConfig(ctx, config)
	if err != nil {
		return err
	}
	_, err = c.connection.Exec(ctx, takeServerLock)
	if err == nil {
		return nil
	}
	c.unlock()
	if refusal, isRefusal := errors.AsType[*pgconn.PgError](err); isRefusal && refusal.Code == lockNotAvailable {
		return ErrClaimed
	}
	return fmt.Errorf("claim the ladder: %w", err)
}

// unlock ignores errors, since the lock ends with the process at the latest.
func (c *Claim) unlock() {
	if c.file != nil {
		_ = c.file.Unlock()
	}
	if c.connection != nil {
		ctx, cancel := context.WithTimeout(context.Background(), claimCheckTimeout)
		defer cancel()
		_ = c.connection.Close(ctx)
		c.connection = nil
	}
}
