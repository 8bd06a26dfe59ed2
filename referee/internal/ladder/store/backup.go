package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Backup copies the ladder as it is at one moment, from either database, into a new SQLite file.
func (s *Store) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s exists, and was left as it is", path)
	}
	drafts, err := os.MkdirTemp(filepath.Dir(path), ".backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	draft := filepath.Join(drafts, FileName)
	target, err := Create(ctx, Location(draft))
	if err != nil {
		return err
	}
	err = target.copyFrom(ctx, s)
	if err == nil {
		_, err = target.writes.ExecContext(ctx, "PRAGMA journal_mode = DELETE") // all is then in the one file
	}
	if target.Close(); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// Restore fills a database that holds no ladder yet from a backup, which may be of an earlier release.
func Restore(ctx context.Context, path string, location Location) error {
	drafts, err := os.MkdirTemp("", "periscope-restore-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	// It is a copy that is upgraded.
	draft := filepath.Join(drafts, FileName)
	if err := copyFile(path, draft); err != nil {
		return err
	}
	source, err := Create(ctx, Location(draft))
	if err != nil {
		return fmt.Errorf("%s is no backup that can be read: %w", path, errors.Unwrap(err))
	}
	defer source.Close()
	if setup, err := source.Setup(ctx); err != nil || len(setup.Leagues) == 0 {
		return fmt.Errorf("%s holds no ladder", path)
	}
	target, err := Create(ctx, location)
	if err != nil {
		return err
	}
	defer target.Close()
	return target.copyFrom(ctx, source)
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// copyFrom leaves River's jobs behind. The tasks get new ones.
func (s *Store) copyFrom(ctx context.Context, source *Store) error {
	options := &sql.TxOptions{ReadOnly: true}
	if source.location.IsPostgres() {
		options.Isolation = sql.LevelRepeatableRead
	}
	snapshot, err := source.reads.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }()
	if source.location.IsPostgres() {
		if _, err := snapshot.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
			return err
		}
	}
	return s.write(ctx, func(w *write) error {
		if w.number("SELECT count(*) FROM entrants") > 0 {
			return fmt.Errorf("%s holds a ladder, and was left as it is; restore into a new place", s.location)
		}
		for _, table := range strings.Fields("ladder leagues entrants tokens versions finals tasks matches records stderr") {
			w.exec("DELETE FROM " + table)
			if err := w.copyTable(ctx, snapshot, table); err != nil {
				return fmt.Errorf("copy %s: %w", table, err)
			}
		}
		w.exec("UPDATE tasks SET job_id = 0")
		return nil
	})
}

func (w *write) copyTable(ctx context.Context, source querier, table string) error {
	rows, err := source.QueryContext(ctx, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, fields, marks := make([]any, len(columns)), make([]any, len(columns)), make([]string, len(columns))
	for i := range columns {
		fields[i], marks[i] = &values[i], fmt.Sprint("$", i+1)
	}
	insert, err := w.tx.PrepareContext(w.ctx, fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(columns, ", "), strings.Join(marks, ", ")))
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }()
	for err == nil && rows.Next() {
		if err = rows.Scan(fields...); err == nil {
			_, err = insert.ExecContext(w.ctx, values...)
		}
	}
	return errors.Join(err, rows.Err())
}
