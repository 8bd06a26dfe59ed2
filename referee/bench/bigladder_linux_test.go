package bench

import (
	"database/sql"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

const (
	bigEntrants = 2500
	bigMatches  = 1_000_000

	// Each entrant has one version, with the same ID. The boss comes first, and the made-up entrants after it.
	bossID         = 1
	firstEntrantID = bossID + 1
	lastEntrantID  = bossID + bigEntrants
)

// BenchmarkBigLadder serves one league of 2,500 entrants and a million results, made up from known strengths.
func BenchmarkBigLadder(b *testing.B) {
	dir := build(b)
	dataDir := b.TempDir()
	// The first start only creates the database.
	startLadder(b, dir, "--data", dataDir, "--trusted").stop()
	fillDatabase(b, filepath.Join(dataDir, store.FileName))

	start := time.Now()
	running := startLadder(b, dir, "--data", dataDir, "--trusted")
	defer running.stop()
	startup := time.Since(start)

	var slowestStandings, slowestEntrant time.Duration
	for b.Loop() {
		page := running.timeGet("/leagues/bronze?cursor=1200")
		api := running.timeGet(web.API + "/leagues/bronze/standings?limit=1000")
		slowestStandings = max(slowestStandings, page, api)
		slowestEntrant = max(slowestEntrant, running.timeGet("/entrants/e1234"))
	}
	hideLoopTime(b)
	b.ReportMetric(startup.Seconds(), "start-s")
	b.ReportMetric(running.refitSeconds(), "refit-s")
	b.ReportMetric(slowestStandings.Seconds()*1000, "slowest-standings-ms")
	b.ReportMetric(slowestEntrant.Seconds()*1000, "slowest-entrant-ms")
}

func (l *runningLadder) get(path string) string {
	response, err := http.Get(l.client.Server + path)
	require.NoError(l.b, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(l.b, err)
	require.NoError(l.b, response.Body.Close())
	require.Equal(l.b, http.StatusOK, response.StatusCode)
	return string(body)
}

func (l *runningLadder) timeGet(path string) time.Duration {
	start := time.Now()
	l.get(path)
	return time.Since(start)
}

// refitSeconds returns how long the ladder says that it took to fit the ratings.
func (l *runningLadder) refitSeconds() float64 {
	pattern := regexp.MustCompile(`(?m)^periscope_ladder_refit_seconds (.*)`)
	groups := pattern.FindStringSubmatch(l.get("/metrics"))
	require.NotNil(l.b, groups)
	seconds, err := strconv.ParseFloat(groups[1], 64)
	require.NoError(l.b, err)
	return seconds
}

// fillDatabase pauses a new ladder, and writes made-up entrants and matches straight into its SQLite file.
func fillDatabase(b *testing.B, path string) {
	db, err := sql.Open("sqlite", path)
	require.NoError(b, err)
	defer func() { _ = db.Close() }()
	tx, err := db.Begin()
	require.NoError(b, err)
	execute(b, tx, "UPDATE ladder SET paused = 1")
	insertEntrants(b, tx)
	insertMatches(b, tx)
	require.NoError(b, tx.Commit())
}

func execute(b *testing.B, tx *sql.Tx, statement string, args ...any) {
	_, err := tx.Exec(statement, args...)
	require.NoError(b, err)
}

func insertEntrants(b *testing.B, tx *sql.Tx) {
	for id := firstEntrantID; id <= lastEntrantID; id++ {
		execute(b, tx, `INSERT INTO entrants (id, name, name_key, kind, version_id, created_at)
			VALUES ($1, $2, $2, 'local', $1, 0)`, id, fmt.Sprint("e", id))
		execute(b, tx, `INSERT INTO versions (id, entrant_id, number, state, command, created_at)
			VALUES ($1, $1, 1, 'ready', 'true', 0)`, id)
	}
}

// insertMatches makes up pairs of matches, with the seats swapped in the second of each pair.
func insertMatches(b *testing.B, tx *sql.Tx) {
	const rowsPerInsert = 500
	random := rand.New(rand.NewPCG(1, 1))
	var rows []string
	for id := 1; id <= bigMatches; id += 2 {
		entrant := firstEntrantID + random.IntN(bigEntrants)
		opponent := drawOpponent(random, entrant)
		rows = append(rows, matchRow(random, id, entrant, opponent))
		rows = append(rows, matchRow(random, id+1, opponent, entrant))
		if len(rows) == rowsPerInsert {
			execute(b, tx, "INSERT INTO matches ("+matchColumns+") VALUES "+strings.Join(rows, ","))
			rows = nil
		}
	}
}

// drawOpponent pairs as a ladder does: a quarter of the games are against the boss, and the rest against near equals.
func drawOpponent(random *rand.Rand, entrant int) int {
	const usualDistance = 300
	neighbour := entrant + int(usualDistance*random.NormFloat64())
	playsBoss := random.IntN(4) == 0
	isAnotherEntrant := neighbour != entrant && firstEntrantID <= neighbour && neighbour <= lastEntrantID
	if playsBoss || !isAnotherEntrant {
		return bossID
	}
	return neighbour
}

// matchRow draws the winner of a match by the players' true strengths, and returns a row of the table matches.
func matchRow(random *rand.Rand, id, first, second int) string {
	const secondScore = 1
	firstScore := secondScore - 1
	if random.Float64() < rating.Expected(trueElo(first)-trueElo(second)) {
		firstScore = secondScore + 1
	}
	// The two players come twice, as versions and as entrants.
	return fmt.Sprintf("(%d, 1, 0, %d, %d, %d, %d, %d, %d, 'sunk', 99, 0, 0)",
		id, first, second, first, second, firstScore, secondScore)
}

// trueElo puts the entrants half an Elo point apart, in the order of their IDs, with the boss in the middle.
func trueElo(id int) float64 {
	if id == bossID {
		return 0
	}
	return float64(id-bigEntrants/2) / 2
}

const matchColumns = `id, league_id, final_id, version0, version1, entrant0, entrant1, score0, score1,
	cause, turns, seed, played_at`
