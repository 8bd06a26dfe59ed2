package series

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

func planOf(t testing.TB, games int, names ...string) *Plan {
	noClock := leagues.Override{Key: "time.clock", Value: "none"}
	league, err := leagues.Load("wood2", leagues.Overrides{Set: []leagues.Override{noClock}})
	require.NoError(t, err)
	plan := &Plan{League: league, Seed: 1, Games: games}
	for _, name := range names {
		plan.Bots = append(plan.Bots, Bot{Player: replays.Player{Name: name, Command: name}})
	}
	return plan
}

// invent makes up every game of a plan, from the half points of each pairing's first bot.
func invent(plan *Plan, halfPoints func() int) []*record {
	var all []*record
	for number := range plan.Games * len(plan.pairings()) {
		seat := number % 2
		scores := make([]int, 2)
		scores[seat] = halfPoints()
		scores[1-seat] = win - scores[seat]
		result := game.Result{Scores: scores, Winner: game.Winner(scores), Counters: make([]map[string]int, 2)}
		all = append(all, &record{Game: number, Result: result, Answers: "same"})
	}
	return all
}

func reportOn(plan *Plan, records []*record) *Report {
	t := newTally(plan)
	for _, r := range records {
		t.add(r)
	}
	return t.report("", games.Ratios("ocean"))
}

func TestATestStopsAtTheSamePairHoweverGamesFinish(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	plan := planOf(t, 2000, "new", "old", "older")
	plan.SPRT = &stats.SPRT{Elo1: 50}
	records := invent(plan, func() int { return min(random.IntN(4), 2) })
	want := reportOn(plan, records)
	for _, p := range want.Pairings {
		assert.Equal(t, "elo1", p.SPRT.Accepted)
		assert.Less(t, p.Games, 1000)
	}

	// Here every loss is quick, and comes in before any other game.
	var losses, others []*record
	random.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	for _, r := range records {
		if r.halfPoints(r.Game%2) == 0 {
			losses = append(losses, r, r)
		} else {
			others = append(others, r)
		}
	}
	assert.Equal(t, want, reportOn(plan, append(losses, others...)))
}

func TestExtremeScoresGiveNumbersAndAVerdict(t *testing.T) {
	for _, c := range []struct {
		games, halfPoints int
		verdict           string
	}{
		{10, 2, "new is stronger than old."},
		{10, 0, "new is weaker than old."},
		{0, 1, "0 games are too few to compare new with old."},
		{10, 1, "Every pair was tied, so new and old may be playing alike."},
		{2, 2, "2 games are too few to compare new with old."},
	} {
		for _, test := range []*stats.SPRT{nil, {Elo1: 5}, {Elo1: 5, Normalized: true}} {
			plan := planOf(t, c.games, "new", "old")
			plan.SPRT = test
			report := reportOn(plan, invent(plan, func() int { return c.halfPoints }))
			_, err := json.Marshal(report)
			assert.NoError(t, err)
			assert.NotRegexp(t, "NaN|Inf", report.String())
			if test == nil {
				assert.Equal(t, c.verdict, report.Pairings[0].Verdict)
			}
		}
	}
}

func TestAVerdictsColourSaysWhoIsBetter(t *testing.T) {
	for _, c := range []struct {
		games, halfPoints int
		test              *stats.SPRT
		want              termtext.Style
	}{
		{games: 10, halfPoints: win, want: termtext.Good},
		{games: 10, halfPoints: 0, want: termtext.Bad},
		{games: 10, halfPoints: draw, want: termtext.Plain},
		{games: 8, halfPoints: win, want: termtext.Plain},
		{games: 400, halfPoints: win, test: &stats.SPRT{Elo1: 20}, want: termtext.Good},
		{games: 400, halfPoints: 0, test: &stats.SPRT{Elo1: 20}, want: termtext.Bad},
		{games: 10, halfPoints: win, test: &stats.SPRT{Elo1: 1}, want: termtext.Plain},
	} {
		plan := planOf(t, c.games, "new", "old")
		plan.SPRT = c.test
		report := reportOn(plan, invent(plan, func() int { return c.halfPoints }))
		verdict := report.Pairings[0].Verdict
		painted := termtext.Colour.Paint(verdict, termtext.Strong, c.want)
		assert.Equal(t, strings.Replace(report.String(), verdict, painted, 1), report.Render(termtext.Colour))
	}
}

func TestAFewDecisivePairsAmongTiesProveNothing(t *testing.T) {
	plan := planOf(t, 120, "new", "old")
	played := 0
	winEightThenDraw := func() int {
		played++
		if played <= 8 {
			return win
		}
		return draw
	}
	report := reportOn(plan, invent(plan, winEightThenDraw))
	assert.Equal(t, stats.Counts{0, 0, 56, 0, 4}, report.Pairings[0].Pairs)
	assert.Contains(t, report.Pairings[0].Verdict, "Too few pairs")
	allWon := stats.Counts{0, 0, 0, 0, 10}.Estimate()
	oneDrawn := stats.Counts{0, 0, 0, 1, 9}.Estimate()
	assert.Greater(t, allWon.Elo, oneDrawn.Elo, "a draw cannot raise the Elo")
}

func TestEveryPairingPlaysTheSameSeedsFromBothSeats(t *testing.T) {
	for roundRobin, pairings := range map[bool]int{false: 3, true: 6} {
		plan := planOf(t, 10, "a", "b", "c", "d")
		plan.RoundRobin = roundRobin
		seeds := map[[2]int][]int64{}
		for number := range newTally(plan).plannedGames() {
			f := plan.fixture(plan.pairings(), number)
			seeds[f.bots] = append(seeds[f.bots], f.seed)
		}
		assert.Len(t, seeds, 2*pairings)
		for _, list := range seeds {
			assert.Equal(t, seeds[[2]int{0, 1}], list)
			assert.Len(t, list, 5)
		}
	}
}

func TestALongSeriesKeepsLittle(t *testing.T) {
	plan := planOf(t, 20_000, "new", "old")
	tally := newTally(plan)
	for _, r := range invent(plan, func() int { return 2 }) {
		r.Result.Faults = []game.Fault{{Seat: 1 - r.Game%2, Kind: game.Crash}}
		tally.add(r)
	}
	report := tally.report("", games.Ratios("ocean"))
	assert.Empty(t, tally.early)
	assert.LessOrEqual(t, len(report.Pairings[0].History), maxHistory)
	assert.Len(t, report.Faults, maxFaults)
	assert.Equal(t, 20_000, report.Bots[1].Faults[game.Crash])
}

func TestOnlyBotsThatAnswerAlikeAreSaidToPlayAlike(t *testing.T) {
	plan := planOf(t, 10, "new", "old")
	played := 0
	seat1Wins := func() int {
		played++
		return win * (1 - played%2)
	}
	records := invent(plan, seat1Wins)
	assert.Contains(t, reportOn(plan, records).Pairings[0].Verdict, "may be playing alike")

	records[3].Answers = "other"
	want := "Seat 1 won every game, so the games do not tell new and old apart."
	assert.Equal(t, want, reportOn(plan, records).Pairings[0].Verdict)

	records = invent(plan, func() int { return draw })
	for _, stored := range records {
		stored.Answers = ""
	}
	want = "Every pair was tied, so the games do not tell new and old apart."
	assert.Equal(t, want, reportOn(plan, records).Pairings[0].Verdict)
}
