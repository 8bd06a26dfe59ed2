package store

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
)

// releaseDir holds files that release 911cfd4 wrote. Never edit them. They were made with its own commands:
//
//	ladder serve --leagues wood2,wood1 --jobs 1 --placement-games 12 --max-games 32
//	ladder invite ada grace idle
//	ladder submit                      ada: a bot that quits, the Python starter, a syntax error; grace: one that quits
//	ladder add house boss:bronze       who was then promoted
//	ladder final --games 4             once all had settled
//	ladder standings --json --final 0  into standings.json, once the final had finished
//	ladder standings --json --final 1  into final.json
//
// Then the server was stopped, and ladder.db was copied from its data folder.
const releaseDir = "testdata/911cfd4"

const releaseMatches = 112

func releasePolicy() board.Policy {
	return board.Policy{PlacementGames: 12, Margin: 50, MaxGames: 32}
}

func TestTheReleasesDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	database := filepath.Join(releaseDir, FileName)
	t.Run("in place", func(t *testing.T) {
		copied := filepath.Join(t.TempDir(), FileName)
		require.NoError(t, copyFile(database, copied))
		checkRelease(t, Location(copied))
	})
	t.Run("restored into PostgreSQL", func(t *testing.T) {
		location := emptyPostgres(t)
		require.NoError(t, Restore(t.Context(), database, location))
		checkRelease(t, location)
	})
	t.Run("in place on PostgreSQL", func(t *testing.T) {
		location := emptyPostgres(t)
		fillFormat1(t, location)
		_, err := Open(t.Context(), location)
		assert.ErrorContains(t, err, "not set up for this release")
		checkRelease(t, location)
	})
}

// fillFormat1 gives a database the tables of format 1, with the rows of the release's own.
func fillFormat1(t *testing.T, location Location) {
	ctx := t.Context()
	copied := filepath.Join(t.TempDir(), FileName)
	require.NoError(t, copyFile(filepath.Join(releaseDir, FileName), copied))
	source := must(connect(Location(copied)))
	defer source.Close()
	target := must(connect(location))
	defer target.Close()
	require.NoError(t, MigrateQueue(ctx, target.driver, ""))
	must(must(target.migrator()).UpTo(ctx, 1))

	tx := &transaction{ctx: ctx, sqlTx: must(target.writes.BeginTx(ctx, nil))}
	for _, table := range strings.Fields("ladder leagues entrants tokens versions finals tasks matches records stderr") {
		require.NoError(t, tx.replaceTable(ctx, table, source.reads))
	}
	require.NoError(t, tx.sqlTx.Commit())
}

func checkRelease(t *testing.T, location Location) {
	db := must(Create(t.Context(), location))
	defer db.Close()
	checkReleaseEntrants(t, db)
	checkReleaseVersions(t, db)
	checkReleaseMatches(t, db)
	checkReleaseStandings(t, db)
	checkDerivedHistory(t, db)
}

// checkDerivedHistory covers what format 1 did not keep, and the migration works out.
func checkDerivedHistory(t *testing.T, db *Store) {
	ctx := t.Context()
	promoted := map[string][]Promotion{}
	for _, entrant := range must(db.Entrants(ctx)) {
		if promotions := must(db.Promotions(ctx, entrant.ID)); len(promotions) > 0 {
			promoted[entrant.Name] = promotions
		}
	}
	firstInWood1 := Match{}
	firstOfFinal := Match{}
	for _, match := range must(db.Matches(ctx, MatchFilter{}, unlimited, unlimited)) {
		if match.League == "wood1" && match.Seats[0].Entrant == "house" {
			firstInWood1 = match
		}
		if match.Final != 0 {
			firstOfFinal = match
		}
	}
	want := map[string][]Promotion{"house": {{League: "wood1", Version: 1, PromotedAt: firstInWood1.PlayedAt}}}
	assert.Equal(t, want, promoted)
	assert.Equal(t, firstOfFinal.PlayedAt, must(db.Finals(ctx))[0].StartedAt)
}

func checkReleaseEntrants(t *testing.T, db *Store) {
	var entrants []Entrant
	for _, e := range must(db.Entrants(t.Context())) {
		entrants = append(entrants, Entrant{Name: e.Name, Kind: e.Kind, League: e.League, Number: e.Number})
	}
	assert.Equal(t, []Entrant{
		{Name: "boss:wood2", Kind: Boss, League: "wood2", Number: 1},
		{Name: "boss:wood1", Kind: Boss, League: "wood1", Number: 1},
		{Name: "ada", Kind: Person, Number: 2},
		{Name: "grace", Kind: Person, Number: 1},
		{Name: "idle", Kind: Person},
		{Name: "house", Kind: Local, League: "wood1", Number: 1},
	}, entrants)
}

func checkReleaseVersions(t *testing.T, db *Store) {
	ctx := t.Context()
	newestFirst := []struct {
		filename string
		state    string
		inSource string
	}{
		{filename: "broken.py", state: Failed, inSource: "never closed"},
		{filename: "bot.py", state: Ready, inSource: "YOUR STRATEGY"},
		{filename: "quitter.py", state: Ready, inSource: "I give up"},
	}
	versions := must(db.Versions(ctx, must(db.Entrant(ctx, "ada")).ID, unlimited, unlimited))
	require.Len(t, versions, len(newestFirst))
	for i, want := range newestFirst {
		assert.Equal(t, want.filename, versions[i].Filename)
		assert.Equal(t, want.state, versions[i].State)
		assert.Contains(t, string(must(db.Source(ctx, versions[i].ID))), want.inSource)
	}
	assert.Contains(t, versions[0].Log, "SyntaxError")

	house := must(db.Entrant(ctx, "house"))
	assert.Equal(t, "boss:bronze", must(db.Version(ctx, house.Version)).Command)
}

func checkReleaseMatches(t *testing.T, db *Store) {
	matches := must(db.Matches(t.Context(), MatchFilter{}, unlimited, unlimited))
	assert.Len(t, matches, releaseMatches)
	var lastWords []string
	for _, match := range matches {
		replay := must(db.Replay(t.Context(), match, bothSeats()))
		assert.NoError(t, replay.Verify(), "match %d", match.ID)
		for _, fault := range replay.Result.Faults {
			lastWords = append(lastWords, fault.Stderr)
		}
	}
	assert.Contains(t, lastWords, "I give up\n")
}

func checkReleaseStandings(t *testing.T, db *Store) {
	ctx := t.Context()
	finals := must(db.Finals(ctx))
	require.Len(t, finals, 1)
	final := finals[0]
	assert.Equal(t, final.ID, must(db.State(ctx)).Final)

	fitted := board.New(releasePolicy(), BoardLeagues(must(db.Setup(ctx)).Leagues), nil)
	fitted.SetRoster(Players(must(db.Entrants(ctx))), finals)
	require.NoError(t, db.Results(ctx, 0, fitted.Add))
	fitted.Refit()
	standings := fitted.Standings()
	assertAsPrinted(t, "standings.json", standings[board.NoFinal])
	assertAsPrinted(t, "final.json", standings[final.ID])

	assert.Empty(t, fitted.NextFixtures(final.ID, unlimited).Pairs)
	for _, group := range standings[final.ID] {
		assert.Equal(t, group.Planned, group.Played)
	}
	checkReleaseFixtures(t, db, fitted, final.ID)
}

// checkReleaseFixtures schedules the final again, and expects the very pairs and seeds that the release played.
func checkReleaseFixtures(t *testing.T, db *Store, fitted *board.Board, final int64) {
	var played []board.Pair
	require.NoError(t, db.Results(t.Context(), 0, func(result Result) {
		isFirstOfPair := result.ID%2 == 1
		if result.Final == final && isFirstOfPair {
			seed := must(db.Match(t.Context(), result.ID)).Seed
			played = append(played, board.Pair{League: result.League, Final: final, Versions: result.Versions, Seed: seed})
		}
	}))
	fitted.SetScheduled(final, 0)
	assert.ElementsMatch(t, played, fitted.NextFixtures(final, unlimited).Pairs)
}

func assertAsPrinted(t *testing.T, file string, standings []board.Standings) {
	var printed []struct {
		League string      `json:"league"`
		Rows   []board.Row `json:"items"`
	}
	require.NoError(t, json.Unmarshal(must(os.ReadFile(filepath.Join(releaseDir, file))), &printed))
	slices.Reverse(printed) // The command prints the highest league first.

	require.Len(t, standings, len(printed))
	for i, want := range printed {
		assert.Equal(t, want.League, standings[i].League)
		assert.Equal(t, want.Rows, standings[i].Rows)
	}
}
