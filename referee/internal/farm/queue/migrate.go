package queue

import (
	"context"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

//go:embed migrations/*.sql
var migrations embed.FS

// The lock belongs to a transaction, which a pooler such as PgBouncer keeps on one connection. The timeout frees the
// lock of a machine that vanishes.
const takeSetupLock = `
	SELECT set_config('idle_in_transaction_session_timeout', '2min', true),
		pg_advisory_xact_lock(hashtext('periscope farm'))`

// migrate makes or upgrades the schema, while it holds a lock that keeps other processes from doing the same.
func (d *Database) migrate(ctx context.Context) error {
	lock, err := d.pool.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("connect: %w", err)
	}
	defer func() { _ = lock.Rollback() }() // At worst, the lock ends with the connection.
	if _, err := lock.ExecContext(ctx, takeSetupLock); err != nil {
		return fmt.Errorf("wait for others who are setting up: %w", err)
	}
	if err := d.makeSchema(ctx); err != nil {
		return fmt.Errorf("make the schema %s: %w", schema, err)
	}

	migrator, err := d.migrator()
	if err != nil {
		return fmt.Errorf("load the migrations: %w", err)
	}
	// A database of a later release is refused before anything in it changes.
	if _, err := store.IsUpToDate(ctx, migrator); err != nil {
		return err
	}
	if err := store.MigrateQueue(ctx, d.driver, schema); err != nil {
		return fmt.Errorf("upgrade the queue's tables: %w", err)
	}
	if _, err := migrator.Up(ctx); err != nil {
		return fmt.Errorf("upgrade the workers' tables: %w", err)
	}
	return nil
}

// makeSchema looks first, since even IF NOT EXISTS takes a right that a user with a ready schema may lack.
func (d *Database) makeSchema(ctx context.Context) error {
	var exists bool
	if err := d.pool.QueryRowContext(ctx, "SELECT to_regnamespace($1) IS NOT NULL", schema).Scan(&exists); err != nil {
		return err
	}
	if exists {
		return nil
	}
	_, err := d.pool.ExecContext(ctx, "CREATE SCHEMA "+schema)
	return err
}

func (d *Database) migrator() (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectPostgres, d.pool, files,
		goose.WithDisableGlobalRegistry(true), goose.WithTableName(schema+".format_version"))
}
