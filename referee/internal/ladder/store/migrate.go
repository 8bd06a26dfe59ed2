package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/rivermigrate"
)

//go:embed migrations/*.sql
var migrations embed.FS

// provider refuses a database that a later release has changed.
func (s *Store) provider(ctx context.Context) (_ *goose.Provider, upToDate bool, err error) {
	dialect := goose.DialectSQLite3
	if s.location.IsPostgres() {
		dialect = goose.DialectPostgres
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, false, err
	}
	provider, err := goose.NewProvider(dialect, s.writes, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return nil, false, err
	}
	current, known, err := provider.GetVersions(ctx)
	if err == nil && current > known {
		err = fmt.Errorf("the database has format version %d, and this referee knows up to version %d: upgrade it", current, known)
	}
	return provider, current == known, err
}

func (s *Store) migrate(ctx context.Context) error {
	provider, _, err := s.provider(ctx)
	if err != nil {
		return err
	}
	queue, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err == nil {
		_, err = queue.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}

func (s *Store) checkCurrent(ctx context.Context) error {
	_, upToDate, err := s.provider(ctx)
	if err == nil && !upToDate {
		return errors.New("the database is not set up for this release; start `referee ladder serve` on it first")
	}
	return err
}
