package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

// FormatVersion is the format of the databases that this release sets up. Migrations are numbered from 1.
func FormatVersion() int {
	files, _ := migrations.ReadDir("migrations") // it is embedded
	return len(files)
}

// migrate makes or upgrades River's tables and the ladder's.
func (s *Store) migrate(ctx context.Context) error {
	migrator, err := s.migrator()
	if err != nil {
		return err
	}
	// A database of a later release is refused before anything in it changes.
	if _, err := IsUpToDate(ctx, migrator); err != nil {
		return err
	}
	if err := MigrateQueue(ctx, s.driver, ""); err != nil {
		return fmt.Errorf("upgrade the queue's tables: %w", err)
	}
	if _, err := migrator.Up(ctx); err != nil {
		return fmt.Errorf("upgrade the ladder's tables: %w", err)
	}
	return nil
}

// MigrateQueue makes or upgrades River's tables in a schema, or in the usual one if that is empty.
func MigrateQueue(ctx context.Context, driver riverdriver.Driver[*sql.Tx], schema string) error {
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler), Schema: schema})
	if err != nil {
		return err
	}
	_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	return err
}

// checkUpToDate fails unless the tables are those of this release.
func (s *Store) checkUpToDate(ctx context.Context) error {
	migrator, err := s.migrator()
	if err != nil {
		return err
	}
	upToDate, err := IsUpToDate(ctx, migrator)
	if err != nil {
		return err
	}
	if !upToDate {
		return errors.New("the database is not set up for this release; start `referee ladder serve` on it first")
	}
	return nil
}

func (s *Store) migrator() (*goose.Provider, error) {
	dialect := goose.DialectSQLite3
	if s.location.IsPostgres() {
		dialect = goose.DialectPostgres
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, fmt.Errorf("find the migrations: %w", err)
	}
	migrator, err := goose.NewProvider(dialect, s.writes, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return nil, fmt.Errorf("load the migrations: %w", err)
	}
	return migrator, nil
}

// IsUpToDate reports whether every migration has been applied. It fails if a later release has changed the database.
func IsUpToDate(ctx context.Context, migrator *goose.Provider) (bool, error) {
	current, latest, err := migrator.GetVersions(ctx)
	if err != nil {
		return false, fmt.Errorf("read the format version: %w", err)
	}
	if current > latest {
		return false, fmt.Errorf(
			"the database has format version %d, and this referee knows up to version %d: upgrade it", current, latest)
	}
	return current == latest, nil
}
