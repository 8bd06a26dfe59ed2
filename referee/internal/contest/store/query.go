package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"
)

// A querier is a pool of connections or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// A rowType reads rows into values of one type.
type rowType[T any] struct {
	// name says in errors what was being read.
	name string
	// selection is how every query for these rows starts. Each call adds its own clauses, such as WHERE.
	selection string
	// fields returns where in a value each of the selected columns goes.
	fields func(*T) []any
}

// each visits the rows one by one, so that they need not all fit in memory.
func (r rowType[T]) each(ctx context.Context, db querier, visit func(T), clauses string, args ...any) error {
	rows, err := db.QueryContext(ctx, r.selection+" "+clauses, args...)
	if err != nil {
		return r.failed(err)
	}
	defer func() { _ = rows.Close() }()

	var value, empty T
	fields := r.fields(&value)
	for rows.Next() {
		value = empty // Otherwise JSON would be decoded into the slices of the row before.
		if err := rows.Scan(fields...); err != nil {
			return r.failed(err)
		}
		visit(value)
	}
	if err := rows.Err(); err != nil {
		return r.failed(err)
	}
	return nil
}

// all returns an empty list, and not nil, if there is no row. That way the API shows it as [].
func (r rowType[T]) all(ctx context.Context, db querier, clauses string, args ...any) ([]T, error) {
	values := []T{}
	collect := func(value T) { values = append(values, value) }
	if err := r.each(ctx, db, collect, clauses, args...); err != nil {
		return nil, err
	}
	return values, nil
}

// ReadRows runs a query on tables that are not the ladder's. The name says in errors what was being read, and fields
// returns where in a value each column goes.
func ReadRows[T any](
	ctx context.Context, pool *sql.DB, name, query string, fields func(*T) []any, args ...any,
) ([]T, error) {
	return rowType[T]{name: name, selection: query, fields: fields}.all(ctx, pool, "", args...)
}

// one returns the first row, or ErrNotFound.
func (r rowType[T]) one(ctx context.Context, db querier, clauses string, args ...any) (T, error) {
	var none T
	values, err := r.all(ctx, db, clauses, args...)
	if err != nil {
		return none, err
	}
	if len(values) == 0 {
		return none, ErrNotFound
	}
	return values[0], nil
}

func (r rowType[T]) failed(err error) error {
	return fmt.Errorf("read %s: %w", r.name, err)
}

// A scanner reads one column that needs converting.
type scanner func(column any) error

// Scan implements [sql.Scanner].
func (s scanner) Scan(column any) error {
	return s(column)
}

// timeField reads a column of Unix milliseconds, in which 0 stands for no time.
func timeField(target *time.Time) scanner {
	return func(column any) error {
		milliseconds, isInteger := column.(int64)
		if !isInteger {
			return fmt.Errorf("%v is not a time", column)
		}
		if milliseconds != 0 {
			*target = time.UnixMilli(milliseconds).UTC()
		}
		return nil
	}
}

// jsonField reads a column of JSON text, which a driver may give as a string or as bytes.
func jsonField(target any) scanner {
	return func(column any) error {
		return json.Unmarshal(fmt.Appendf(nil, "%s", column), target)
	}
}
