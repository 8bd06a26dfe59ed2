package rig

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Column returns the first column of a statement's rows, from a connection of its own.
func Column[T any](t testing.TB, url, statement string) []T {
	connection, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer func() { _ = connection.Close(t.Context()) }()
	rows, err := connection.Query(t.Context(), statement)
	require.NoError(t, err)
	values, err := pgx.CollectRows(rows, pgx.RowTo[T])
	require.NoError(t, err)
	return values
}

// TablesWithRunsRows names the workers' tables that hold any row, apart from the lists of workers and of migrations.
func TablesWithRunsRows(t testing.TB, url string) []string {
	return Column[string](t, url, `
		SELECT tablename::text FROM pg_tables
		WHERE schemaname = 'periscope_farm' AND tablename NOT IN ('workers', 'format_version', 'river_migration')
			AND query_to_xml(format('SELECT 1 FROM %I.%I', schemaname, tablename), false, true, '')::text <> ''`)
}
