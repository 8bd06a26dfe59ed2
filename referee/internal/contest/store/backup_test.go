package store

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertPrivate(t *testing.T, path string) {
	if runtime.GOOS != "windows" {
		assert.Zero(t, must(os.Stat(path)).Mode()&0o077, "sources are private")
	}
}

func TestABackupRestoresIntoEitherDatabase(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		f.finish(f.queuePair())
		pending := f.queuePair()
		path := filepath.Join(f.TempDir(), "backup.db")
		require.NoError(f, f.Backup(f.ctx, path))
		assertPrivate(f.T, path)
		assert.Len(f, must(os.ReadDir(filepath.Dir(path))), 1, "no draft or journal is left")
		assert.ErrorContains(f, f.Backup(f.ctx, path), "exists")
		assert.ErrorContains(f, Restore(f.ctx, path, f.location), "holds a ladder")

		location := f.emptyLocation()
		assert.ErrorContains(f, Restore(f.ctx, "store.go", location), "is no backup")
		require.NoError(f, Restore(f.ctx, path, location))
		restored := must(Open(f.ctx, location))
		defer restored.Close()
		assert.Equal(f, must(f.Entrants(f.ctx)), must(restored.Entrants(f.ctx)))
		match := f.matches()[0]
		assert.Equal(f, f.replay(match, bothSeats()), must(restored.Replay(f.ctx, match, bothSeats())))

		task := must(restored.Tasks(f.ctx))[0]
		assert.Equal(f, pending.ID, task.ID)
		state, _, err := restored.JobState(f.ctx, task)
		require.NoError(f, err)
		assert.Equal(f, JobLost, state)
	})
}

func TestADatabaseOfVersion1Opens(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		location := f.emptyLocation()
		require.NoError(f, Restore(f.ctx, "testdata/version1.db", location))
		old := must(Create(f.ctx, location))
		defer old.Close()

		ada := must(old.Entrant(f.ctx, "ada"))
		assert.Contains(f, string(must(old.Source(f.ctx, ada.Version))), "YOUR STRATEGY")
		assert.Len(f, must(old.Finals(f.ctx)), 1)
		matches := must(old.Matches(f.ctx, MatchFilter{}, unlimited, unlimited))
		assert.NotEmpty(f, matches)
		for _, match := range matches {
			assert.NoError(f, must(old.Replay(f.ctx, match, bothSeats())).Verify())
		}
	})
}

// version2.db is a backup of a ladder on which ada has the starter, a bot that quits and a practice game, and the
// admiral has moved up under the name house. Never edit it.
func TestADatabaseOfVersion2Opens(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		location := f.emptyLocation()
		require.NoError(f, Restore(f.ctx, "testdata/version2.db", location))
		old := must(Create(f.ctx, location))
		defer old.Close()

		assert.Equal(f, "## Prizes", must(old.About(f.ctx)))
		assert.Equal(f, 2099, must(old.State(f.ctx)).Deadline.Year())
		assert.Len(f, must(old.RollCall(f.ctx)), 3)
		house := must(old.Entrant(f.ctx, "house"))
		assert.Equal(f, "wood1", must(old.Promotions(f.ctx, house.ID))[0].League)
		assert.Positive(f, must(old.RatingPoints(f.ctx, house.ID, unlimited, 1))[0].Elo)

		ada := must(old.Entrant(f.ctx, "ada"))
		assert.Contains(f, must(old.VersionNumbered(f.ctx, ada.ID, 2)).Log, "I give up")
		games := must(old.UnratedGames(f.ctx, ada.ID, unlimited, unlimited))
		require.Len(f, games, 3)
		assert.EqualValues(f, 42, games[0].Seed)
		for _, game := range games {
			assert.NoError(f, must(old.UnratedReplay(f.ctx, game, bothSeats())).Verify())
		}
	})
}

func TestALaterReleasesDatabaseIsRefused(t *testing.T) {
	onEachDatabase(t, func(f *fixture) {
		must(f.writes.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)"))
		_, err := Create(f.ctx, f.location)
		assert.ErrorContains(f, err, "format version 999")
		if !f.location.IsPostgres() {
			assertPrivate(f.T, string(f.location))
		}
	})
}

func TestABackupHasEveryTable(t *testing.T) {
	f := newFixture(t, emptySQLite(t))
	names := rowType[string]{
		selection: "SELECT name FROM sqlite_master WHERE type = 'table'",
		fields:    func(name *string) []any { return []any{name} },
	}
	const ours = "AND name NOT LIKE 'river%' AND name NOT LIKE 'goose%' AND name NOT LIKE 'sqlite%'"
	assert.ElementsMatch(t, must(names.all(f.ctx, f.reads, ours)), append(ladderTables(), "workers"))
}
