package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// ladderTables lists the tables that a copy of a ladder needs. Those of the workers and of River's jobs are left out.
func ladderTables() []string {
	return []string{
		"ladder", "leagues", "entrants", "tokens", "versions", "finals", "tasks", "matches", "records", "stderr",
		"links", "sessions", "unrated_games", "rating_points", "promotions",
		"arena_bots", "matchups", "own_numbers", "facts", "owed_games",
	}
}

// copyFrom fills a store that holds no ladder yet with the rows of another.
func (s *Store) copyFrom(ctx context.Context, source *Store) error {
	snapshot, err := source.beginSnapshot(ctx)
	if err != nil {
		return fmt.Errorf("begin a snapshot of the ladder: %w", err)
	}
	defer func() { _ = snapshot.Rollback() }()

	return s.write(ctx, "copy the ladder", func(tx *transaction) error {
		entrants, err := tx.number("SELECT count(*) FROM entrants")
		if err != nil {
			return err
		}
		if entrants > 0 {
			return refuse("%s holds a ladder, and was left as it is; restore into a new place", s.location)
		}
		if err := tx.allowPauses(s.location); err != nil {
			return err
		}
		for _, table := range ladderTables() {
			if err := tx.replaceTable(ctx, table, snapshot); err != nil {
				return fmt.Errorf("table %s: %w", table, err)
			}
		}
		// The jobs were not copied. A server will find them lost, and give the tasks new ones.
		return tx.exec("UPDATE tasks SET job_id = 0")
	})
}

// beginSnapshot returns a transaction that sees the ladder as it is at one moment, however long it lasts.
func (s *Store) beginSnapshot(ctx context.Context) (*sql.Tx, error) {
	if !s.location.IsPostgres() {
		return s.reads.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	}
	snapshot, err := s.reads.BeginTx(ctx, &sql.TxOptions{ReadOnly: true, Isolation: sql.LevelRepeatableRead})
	if err != nil {
		return nil, err
	}
	if _, err := snapshot.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = 0"); err != nil {
		_ = snapshot.Rollback()
		return nil, err
	}
	return snapshot, nil
}

// replaceTable gives a table exactly the rows that it has in the source.
func (tx *transaction) replaceTable(ctx context.Context, table string, source querier) error {
	if err := tx.exec("DELETE FROM " + table); err != nil {
		return err
	}
	rows, err := source.QueryContext(ctx, "SELECT * FROM "+table)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	return tx.insertRows(table, rows)
}

func (tx *transaction) insertRows(table string, rows *sql.Rows) error {
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	insert, err := tx.sqlTx.PrepareContext(tx.ctx, insertStatement(table, columns))
	if err != nil {
		return err
	}
	defer func() { _ = insert.Close() }()

	values := make([]any, len(columns))
	pointers := make([]any, len(columns))
	for i := range values {
		pointers[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(pointers...); err != nil {
			return fmt.Errorf("read a row: %w", err)
		}
		if _, err := insert.ExecContext(tx.ctx, values...); err != nil {
			return fmt.Errorf("insert a row: %w", err)
		}
	}
	return rows.Err()
}

func insertStatement(table string, columns []string) string {
	placeholders := make([]string, len(columns))
	for i := range columns {
		placeholders[i] = fmt.Sprintf("$%d", i+1)
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)",
		table, strings.Join(columns, ", "), strings.Join(placeholders, ", "))
}

// allowPauses lifts the limit on a write's idle time, since a copy may wait long for a large table of its source.
func (tx *transaction) allowPauses(location Location) error {
	if !location.IsPostgres() {
		return nil
	}
	return tx.exec("SET LOCAL idle_in_transaction_session_timeout = 0")
}
