package losses

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
)

func gameWith(isLost bool, values botdata.Values) facts.Game {
	winner := 0
	if isLost {
		winner = 1
	}
	result := game.Result{Cause: game.Sunk, Winner: &winner, Counters: make([]map[string]int, 2)}
	return facts.Game{Match: &facts.Match{Result: result, Numbers: botdata.Numbers{BySeat: []botdata.Values{values}}}}
}

// noise has numbers of awkward shapes: even, rare, long-tailed, and large with a small spread.
func noise(random *rand.Rand) botdata.Values {
	values := botdata.Values{}
	for _, suffix := range []string{"a", "b", "c"} {
		values["normal_"+suffix] = random.NormFloat64()
		values["rare_"+suffix] = math.Floor(random.Float64() + 0.1)
		values["tailed_"+suffix] = math.Exp(2 * random.NormFloat64())
		values["large_"+suffix] = 1e12 + random.Float64()
	}
	return values
}

func realNames(report Report) (names []string) {
	for _, difference := range report.Differences {
		if difference.IsReal {
			names = append(names, difference.Name)
		}
	}
	return names
}

func TestNoiseIsSeldomCalledReal(t *testing.T) {
	const trials = 200
	for name, c := range map[string]struct {
		lossRate float64
		// isTwin makes a pair's games alike, as when the map decides everything.
		isTwin bool
	}{
		"even":       {lossRate: 0.5},
		"few losses": {lossRate: 0.1},
		"twin games": {lossRate: 0.5, isTwin: true},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		misled := 0
		for range trials {
			var analysis Analysis
			for range 50 {
				first := gameWith(random.Float64() < c.lossRate, noise(random))
				second := first
				if !c.isTwin {
					second = gameWith(random.Float64() < c.lossRate, noise(random))
				}
				analysis.Add(first, second)
			}
			misled += min(len(realNames(analysis.Report(1))), 1)
		}
		t.Logf("%s: misled in %d of %d", name, misled, trials)
		assert.LessOrEqual(t, float64(misled), risk*trials, name)
	}
}

func TestRealDifferencesComeFirstAndLeadToTheirLosses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var analysis Analysis
	var games []facts.Game
	for i := range 300 {
		isLost := i%3 == 0
		values := noise(random)
		values["2x"] = random.NormFloat64()
		values["not"] = 1
		values["constant"] = 0.1
		if isLost {
			values["normal_a"] += 0.7
			values["2x"] -= 3
			values["large_b"] += 0.5
			values["not"] = 0
		}
		games = append(games, gameWith(isLost, values))
		games[i].FirstHit = &[2]bool{i%2 == 0, i%2 == 1}
		analysis.Add(games[i])
	}
	report := analysis.Report(1)
	assert.Equal(t, []string{"pdata.not", "pdata.2x", "pdata.large_b", "pdata.normal_a"}, realNames(report))
	assert.Len(t, report.Differences, 14, "what never varies is left out")
	assert.InDelta(t, -3, *report.Differences[1].InLosses, 0.3)
	assert.Equal(t, FirstHit{By: "enemy", Wins: 100, Losses: 50, Where: `lost and first_hit == "enemy"`},
		report.FirstHits[1])

	league, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	vocabulary, err := facts.NewVocabulary(league, facts.Observer{}, nil)
	require.NoError(t, err)
	for _, section := range report.Sections() {
		for _, line := range section.Lines {
			where, err := filter.Compile(line.Where, vocabulary)
			require.NoError(t, err, line.Where)
			assert.True(t, slices.ContainsFunc(games, func(played facts.Game) bool {
				matches, err := where.Matches(played)
				return err == nil && matches && played.Lost()
			}), line.Where)
		}
	}
}

func TestABotThatMakesUpKeysTakesBoundedMemory(t *testing.T) {
	var analysis Analysis
	for i := range 2 * maxLogged {
		analysis.Add(gameWith(true, botdata.Values{fmt.Sprint("key", i): 1}))
	}
	assert.Len(t, analysis.quantities, maxLogged+len([]string{"turns", "seat"}))
	assert.Equal(t, "There is no win to set the losses beside.", analysis.Report(1).Remark())
}

func TestAnEnemysCounterThatRepeatsTheBotsIsLeftOut(t *testing.T) {
	var analysis Analysis
	for i := range 6 {
		played := gameWith(i%2 == 0, nil)
		played.Result.Counters = []map[string]int{{"dealt": i}, {"taken": i, "shots": i * i}}
		analysis.Add(played)
	}
	var names []string
	for _, difference := range analysis.Report(1).Differences {
		names = append(names, difference.Name)
	}
	assert.ElementsMatch(t, []string{"dealt", "enemy.shots"}, names)
}
