package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A write is a transaction that keeps its first error, and then does nothing more.
type write struct {
	ctx context.Context
	tx  *sql.Tx
	err error
}

// write commits all that do did, or nothing.
func (s *Store) write(ctx context.Context, do func(w *write) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A client that hangs up must not cost SQLite's one connection, as cancelling would.
	ctx = context.WithoutCancel(ctx)
	tx, err := s.writes.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }()
	w := &write{ctx: ctx, tx: tx}
	w.exec("UPDATE ladder SET revision = revision + 1")
	// After a failed statement, what do concluded rests on nothing.
	if err := do(w); w.err != nil {
		return w.err
	} else if err != nil {
		return err
	}
	return tx.Commit()
}

// exec returns how many rows it changed.
func (w *write) exec(query string, args ...any) (changed int64) {
	if w.err == nil {
		var result sql.Result
		if result, w.err = w.tx.ExecContext(w.ctx, query, args...); w.err == nil {
			changed, w.err = result.RowsAffected()
		}
	}
	return changed
}

// number returns 0 if the query gives no row, or NULL.
func (w *write) number(query string, args ...any) int64 {
	var n sql.NullInt64
	if w.err == nil {
		if err := w.tx.QueryRowContext(w.ctx, query, args...).Scan(&n); !errors.Is(err, sql.ErrNoRows) {
			w.err = err
		}
	}
	return n.Int64
}

func (w *write) nextID(table string) int64 { return w.number("SELECT max(id) FROM "+table) + 1 }

func (w *write) changeRoster() { w.exec("UPDATE ladder SET roster = roster + 1") }

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A row lists the fields that its query's columns go to.
type row[T any] interface {
	*T
	fields() []any
}

func each[T any, R row[T]](ctx context.Context, db querier, visit func(T), query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	var item, empty T
	for fields := R(&item).fields(); rows.Next(); item = empty {
		if err := rows.Scan(fields...); err != nil {
			return err
		}
		visit(item)
	}
	return rows.Err()
}

func all[T any, R row[T]](ctx context.Context, db querier, query string, args ...any) ([]T, error) {
	items := []T{}
	err := each[T, R](ctx, db, func(item T) { items = append(items, item) }, query, args...)
	return items, err
}

func one[T any, R row[T]](ctx context.Context, db querier, query string, args ...any) (item T, err error) {
	items, err := all[T, R](ctx, db, query, args...)
	if err != nil {
		return item, err
	} else if len(items) == 0 {
		return item, ErrNotFound
	}
	return items[0], nil
}

// timeInto scans Unix milliseconds.
type timeInto struct{ *time.Time }

func (t timeInto) Scan(value any) error {
	ms, ok := value.(int64)
	if !ok {
		return fmt.Errorf("%v is no time", value)
	}
	*t.Time = time.UnixMilli(ms).UTC()
	return nil
}

// jsonInto scans JSON text.
type jsonInto struct{ target any }

func (j jsonInto) Scan(value any) error {
	return json.Unmarshal(fmt.Appendf(nil, "%s", value), j.target)
}

func (w *write) json(value any) string {
	text, err := json.Marshal(value)
	w.err = errors.Join(w.err, err)
	return string(text)
}

// storable makes any text fit for PostgreSQL.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}
