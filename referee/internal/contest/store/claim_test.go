package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// dropLock does to a claim what a restart of the database does, or a limit on idle connections.
func dropLock(t *testing.T, claim *Claim) {
	var hasEnded bool
	const waitMS = 60_000
	row := claim.reads.QueryRow("SELECT pg_terminate_backend($1, $2)", claim.connection.PgConn().PID(), waitMS)
	require.NoError(t, row.Scan(&hasEnded))
	require.True(t, hasEnded)
}

func TestAServerTakesItsLockAgain(t *testing.T) {
	t.Parallel()
	location := emptyPostgres(t)
	claim := must(ClaimLadder(t.Context(), location))
	defer claim.Close()
	dropLock(t, claim)
	require.NoError(t, claim.renew(t.Context()))

	_, err := ClaimLadder(t.Context(), location)
	assert.ErrorIs(t, err, ErrClaimed)
	assert.NoError(t, claim.SetPaused(t.Context(), true))

	var holdsUpVacuum bool
	const query = "SELECT backend_xmin IS NOT NULL OR backend_xid IS NOT NULL FROM pg_stat_activity WHERE pid = $1"
	row := claim.reads.QueryRow(query, claim.connection.PgConn().PID())
	require.NoError(t, row.Scan(&holdsUpVacuum))
	assert.False(t, holdsUpVacuum)
}

func TestAServerThatWasReplacedWritesNoMoreAndStops(t *testing.T) {
	t.Parallel()
	location := emptyPostgres(t)
	first := must(ClaimLadder(t.Context(), location))
	defer first.Close()
	dropLock(t, first)
	second := must(ClaimLadder(t.Context(), location))
	defer second.Close()

	assert.ErrorIs(t, first.SetPaused(t.Context(), true), ErrClaimLost)
	assert.False(t, must(second.State(t.Context())).Paused)
	assert.ErrorIs(t, first.Hold(t.Context()), ErrClaimLost)
}
