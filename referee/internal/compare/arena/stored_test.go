package arena

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
)

// version3 holds an arena in format 3, and what `arena show --json` printed for it. Never edit them. It has a Python
// project v1, a boss, a removed boss called gone, and 13 games.
const version3 = "testdata/version3"

func openSample(t *testing.T) *Arena {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(version3)))
	opened, err := Open(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(opened.Close)
	return opened
}

func TestAnArenaOfFormat3OpensWhole(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	opened := openSample(t)
	printed, err := os.ReadFile(filepath.Join(version3, "show.json"))
	require.NoError(t, err)
	var then Standings
	require.NoError(t, json.Unmarshal(printed, &then))
	now, err := opened.Standings(ctx, StandingsQuery{})
	require.NoError(t, err)
	require.Len(t, now.Ranking, 2)
	for i, row := range now.Ranking {
		assert.Equal(t, then.Ranking[i].Origin, row.Origin)
		assert.Equal(t, then.Ranking[i].Against, row.Against)
		assert.Equal(t, then.Ranking[i].Data, row.Data)
		assert.InDelta(t, then.Ranking[i].Elo, row.Elo, 0.1)
	}

	_, err = opened.Restore(ctx, "gone")
	require.NoError(t, err)
	list, err := opened.Games(ctx, GamesQuery{Limit: MaxListed})
	require.NoError(t, err)
	require.Len(t, list.Games, 13)
	for _, listed := range list.Games {
		replay, err := opened.Game(ctx, int64(listed.Number))
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
		assert.Equal(t, listed.Result, replay.Result)
	}
	owed, err := opened.OwedGames(ctx)
	require.NoError(t, err)
	assert.Len(t, owed, 1)

	dir := t.TempDir()
	_, err = opened.Export(ctx, "v1", dir)
	require.NoError(t, err)
	source, err := os.ReadFile(filepath.Join(dir, "bot", "helper.py"))
	require.NoError(t, err)
	assert.Equal(t, "VALUE = 1\n", string(source))
}

// The sums are written apart from the games, so they could drift from them.
func TestTheSumsAgreeWithTheGames(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	opened := openSample(t)
	_, err := opened.Restore(ctx, "gone")
	require.NoError(t, err)
	fromSums, err := opened.Standings(ctx, StandingsQuery{})
	require.NoError(t, err)
	fromGames, err := opened.Standings(ctx, StandingsQuery{Where: "game > 0"})
	require.NoError(t, err)
	assert.Equal(t, fromSums.Ranking, fromGames.Ranking)

	for _, row := range fromSums.Ranking {
		report, err := opened.Report(ctx, row.Name, filter.Question{})
		require.NoError(t, err)
		assert.Equal(t, row.Games, report.Games)
		assert.Equal(t, row.Points, report.Points())
		assert.Equal(t, row.Data, report.Data)
	}
}
