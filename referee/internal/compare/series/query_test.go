package series

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

func queryFor(where string) Query {
	return Query{Question: filter.Question{Where: where}, RatiosOf: games.Ratios, ObserverOf: games.Observer}
}

func answerOn(t *testing.T, plan *Plan, records []*record, where string) *Report {
	inquiry, err := newInquiry(filter.Question{Where: where}, plan.League, games.Observer("ocean"), plan.names())
	require.NoError(t, err)
	totals := newTally(plan)
	totals.ask(inquiry)
	for _, finished := range records {
		totals.add(finished)
	}
	report, err := totals.answer("", nil)
	require.NoError(t, err)
	return report
}

func TestOnlyWholePairsAndFairFiltersGiveAVerdict(t *testing.T) {
	plan := planOf(t, 40, "new", "old")
	records := invent(plan, func() int { return win })

	report := answerOn(t, plan, records, "game <= 21")
	assert.Equal(t, 21, report.Games)
	assert.Equal(t, 21, report.Bots[1].Games)
	assert.Equal(t, stats.Counts{0, 0, 0, 0, 10}, report.Pairings[0].Pairs)
	assert.Equal(t, "new is stronger than old.", report.Pairings[0].Verdict)

	report = answerOn(t, plan, records, "seat == 1")
	assert.Equal(t, [2]Outcomes{{}, {Wins: 20}}, report.Pairings[0].BySeat)
	assert.Contains(t, report.String(), "Too few whole pairs match")
	assert.NotContains(t, report.String(), "interval")

	report = answerOn(t, plan, records, "won")
	assert.Equal(t, "Games chosen by how they went cannot compare new with old.", report.Pairings[0].Verdict)
}

func TestAFilterDoesNotSwayATest(t *testing.T) {
	plan := planOf(t, 400, "new", "old")
	plan.SPRT = &stats.SPRT{Elo1: 20}
	records := invent(plan, func() int { return win })
	report := answerOn(t, plan, records, "lost")
	assert.True(t, report.Complete)
	assert.Zero(t, report.Games)
	assert.False(t, report.IsEmpty())
	assert.Equal(t, reportOn(plan, records).Games, report.Where.OfGames)
	assert.Nil(t, report.Pairings[0].SPRT)
	assert.Contains(t, report.String(), "The SPRT runs on all games. new passed the test")
}

func TestAStoredSeriesAnswersAsTheRunningOneDid(t *testing.T) {
	const where = `tracking.positions >= 1 and map.land > 0 and first_hit != "unknown" and seat == 0`
	dir := t.TempDir()
	chosen := filepath.Join(t.TempDir(), "chosen.csv")
	running := totals(t, 4, Options{
		Executor: jobs(t, 2), Out: dir, CSV: chosen, Observer: games.Observer("ocean"),
		Question: filter.Question{Where: where},
	})
	assert.Equal(t, 2, running.Games)
	assert.Equal(t, 1+2, bytes.Count(readFile(t, chosen), []byte("\n")))
	assert.Equal(t, 1+4, bytes.Count(readFile(t, dir, sheetFile), []byte("\n")))
	assert.NotContains(t, string(readFile(t, dir, reportFile)), "expression")

	stored, err := Load(t.Context(), os.DirFS(dir), queryFor(where))
	require.NoError(t, err)
	for i := range stored.Bots {
		stored.Bots[i].TurnMS = TurnTimes{}
	}
	assert.Equal(t, running, stored)
}

func TestTheMapsOfAReleasedFolderAreMadeAgain(t *testing.T) {
	var numbers []int
	for stored, err := range Select(t.Context(), os.DirFS(releasedFolder), queryFor("map.width == 15 and game < 3")) {
		require.NoError(t, err)
		numbers = append(numbers, stored.Number)
	}
	assert.ElementsMatch(t, []int{1, 2}, numbers)
}

func TestEachLineAboutLossesLeadsToItsGames(t *testing.T) {
	plan := planOf(t, 20, "new", `o"ld`, "older")
	plan.RoundRobin = true
	played := 0
	records := invent(plan, func() int {
		played++
		return win * min(played%5, 1)
	})
	for _, finished := range records {
		finished.Result.Cause = "sunk"
	}
	report := answerOn(t, plan, records, "seat == 0 or game > 30")
	require.Len(t, report.Losses, 2)
	for i, why := range report.Losses {
		assert.Equal(t, report.Pairings[i].Losses, why.Losses)
		sunk := why.Sections()[0].Lines[0]
		assert.Equal(t, why.Losses, answerOn(t, plan, records, why.Filter(sunk)).Games)
	}
	assert.Contains(t, report.String(), `Why does new lose to o"ld?`)
	assert.Empty(t, reportOn(plan, invent(plan, func() int { return win })).Losses)
}
