package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A transaction is one write to the ladder. It holds the ladder's lock.
type transaction struct {
	ctx   context.Context
	sqlTx *sql.Tx
}

// write commits all that change did, or nothing. The action names the write in errors.
func (s *Store) write(ctx context.Context, action string, change func(tx *transaction) error) error {
	err := s.transact(ctx, change)
	if err == nil || isAnswer(err) {
		return err
	}
	if ctx.Err() == nil {
		s.health.noteFailure(err)
	}
	return fmt.Errorf("%s: %w", action, err)
}

// writeStatement is a write of a single statement.
func (s *Store) writeStatement(ctx context.Context, action, statement string, args ...any) error {
	return s.write(ctx, action, func(tx *transaction) error {
		return tx.exec(statement, args...)
	})
}

// writeAndReturn is a write that yields a value.
func writeAndReturn[T any](
	ctx context.Context, s *Store, action string, change func(*transaction) (T, error),
) (T, error) {
	var value T
	err := s.write(ctx, action, func(tx *transaction) error {
		var err error
		value, err = change(tx)
		return err
	})
	if err != nil {
		var none T
		return none, err
	}
	return value, nil
}

func (s *Store) transact(ctx context.Context, change func(tx *transaction) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// Once begun, a write is not cancelled. That would close SQLite's only connection whenever a client hung up.
	ctx = context.WithoutCancel(ctx)
	sqlTx, err := s.writes.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin: %w", err)
	}
	defer func() { _ = sqlTx.Rollback() }() // After a commit, this does nothing.

	tx := &transaction{ctx: ctx, sqlTx: sqlTx}
	if err := s.lockLadder(tx); err != nil {
		return err
	}
	if err := tx.checkToken(); err != nil {
		return err
	}
	if err := change(tx); err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	return nil
}

// lockLadder begins every write. It refuses that of a server which another has replaced.
func (s *Store) lockLadder(tx *transaction) error {
	statement := "UPDATE ladder SET revision = revision + 1"
	if s.location.IsPostgres() {
		// A machine that vanishes in the middle of a write must not hold the ladder's lock for long.
		statement += " WHERE set_config('idle_in_transaction_session_timeout', '20s', true) <> ''"
	}
	var server string
	if err := tx.sqlTx.QueryRowContext(tx.ctx, statement+" RETURNING server").Scan(&server); err != nil {
		return fmt.Errorf("lock the ladder: %w", err)
	}
	if s.server != "" && s.server != server {
		return ErrClaimLost
	}
	return nil
}

func (tx *transaction) exec(statement string, args ...any) error {
	_, err := tx.sqlTx.ExecContext(tx.ctx, statement, args...)
	return err
}

// changesRow runs a statement, and reports whether it changed any row.
func (tx *transaction) changesRow(statement string, args ...any) (bool, error) {
	result, err := tx.sqlTx.ExecContext(tx.ctx, statement, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	if err != nil {
		return false, err
	}
	return rows > 0, nil
}

// number runs a query for one integer. It returns 0 if the query gives no row, or NULL.
func (tx *transaction) number(query string, args ...any) (int64, error) {
	var number sql.NullInt64
	err := tx.sqlTx.QueryRowContext(tx.ctx, query, args...).Scan(&number)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return 0, err
	}
	return number.Int64, nil
}

// nextID needs no sequence, since no other write can run meanwhile.
func (tx *transaction) nextID(table string) (int64, error) {
	last, err := tx.number("SELECT max(id) FROM " + table)
	if err != nil {
		return 0, fmt.Errorf("find the next ID in %s: %w", table, err)
	}
	return last + 1, nil
}

// toJSON returns a value as the text of a JSON column.
func toJSON(value any) (string, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return "", fmt.Errorf("encode %T: %w", value, err)
	}
	return string(text), nil
}

// toInteger returns the value of a column that says yes or no. Both databases store those as integers.
func toInteger(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// storable replaces what PostgreSQL refuses in text: invalid UTF-8, and the zero byte.
func storable(text string) string {
	const replacement = "\ufffd"
	return strings.ReplaceAll(strings.ToValidUTF8(text, replacement), "\x00", replacement)
}
