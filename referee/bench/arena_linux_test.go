package bench

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// BenchmarkArena compares the pace of an arena of four walkers with that of a series.
func BenchmarkArena(b *testing.B) {
	dir := build(b)
	b.Setenv("PERISCOPE_CACHE", filepath.Join(dir, "cache"))
	games := strconv.Itoa(timedGames)
	var ratios, gamesPerSecond, kbPerGame []float64
	for b.Loop() {
		folder := b.TempDir()
		for _, name := range []string{"a", "b", "c", "d"} {
			measure(b, dir, "./referee", "arena", "add", name, "./walker", "--dir", folder)
		}
		series := measure(b, dir, "./referee", "series", "./walker", "./walker", "--games", games)
		arena := measure(b, dir, "./referee", "arena", "run", "--games", games, "--dir", folder)
		database, err := os.Stat(filepath.Join(folder, store.ArenaFileName))
		require.NoError(b, err)

		ratios = append(ratios, series.seconds/arena.seconds)
		gamesPerSecond = append(gamesPerSecond, timedGames/arena.seconds)
		kbPerGame = append(kbPerGame, float64(database.Size())/timedGames/1000)
	}
	hideLoopTime(b)
	b.ReportMetric(median(ratios), "arena/series")
	b.ReportMetric(median(gamesPerSecond), "games/s")
	b.ReportMetric(median(kbPerGame), "KB/game")
}

const (
	bigArenaBots  = 200
	bigArenaGames = 1_000_000
	// bigArenaFill copies the one real game, and gives each copy other bots. Every bot meets every other, which is the
	// most that a ranking can have to fit. The newer bot wins more often, the further apart they are.
	bigArenaFill = `
		WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < $2),
		seated(n, a, b) AS (SELECT n, 1 + n % $1, 1 + (n % $1 + 1 + n / $1 % ($1 - 1)) % $1 FROM numbers)
		INSERT INTO matches (id, league_id, final_id, version0, version1, entrant0, entrant1, score0, score1, cause, turns,
			seed, played_at)
		SELECT n, 1, 0, a, b, a, b, abs(random()) % 1000 < 1000 / (1 + pow(10, (b - a) / 80.0)), 0, 'sunk', 100, n, 1
		FROM seated;
		UPDATE matches SET score1 = 1 - score0 WHERE id > 1;
		INSERT INTO facts SELECT m.id, f.data FROM matches m, facts f WHERE m.id > 1 AND f.id = 1;
		DELETE FROM matchups;
		INSERT INTO matchups
		SELECT min(version0, version1), max(version0, version1), sum((score0 > score1) = (version0 < version1)), 0,
			sum((score0 > score1) <> (version0 < version1)), 0, 0, 0, 0
		FROM matches GROUP BY 1, 2;
		INSERT INTO own_numbers
		SELECT b.id, 'key' || k.id, 1, 1, 1, 1 FROM arena_bots b, arena_bots k WHERE k.id <= 8`
)

// BenchmarkBigArena times the commands that read an arena of 200 bots and a million made-up games.
func BenchmarkBigArena(b *testing.B) {
	dir := build(b)
	for i := range bigArenaBots {
		measure(b, dir, "./referee", "arena", "add", fmt.Sprint("v", i+1), "boss:wood2")
		if i == 1 {
			measure(b, dir, "./referee", "arena", "run", "--games=1")
		}
	}
	database, err := sql.Open("sqlite", filepath.Join(dir, store.DefaultArena, store.ArenaFileName))
	require.NoError(b, err)
	_, err = database.Exec(bigArenaFill, bigArenaBots, bigArenaGames)
	require.NoError(b, err)
	require.NoError(b, database.Close())

	commands := map[string][]string{
		"show":       {"arena", "show"},
		"show-NAME":  {"arena", "show", "v100"},
		"show-where": {"arena", "show", "--where", "map.land > 0.1"},
	}
	for name, args := range commands {
		b.Run(name, func(b *testing.B) {
			var seconds []float64
			for b.Loop() {
				seconds = append(seconds, measure(b, dir, "./referee", args...).seconds)
			}
			hideLoopTime(b)
			b.ReportMetric(median(seconds), "s")
		})
	}
}
