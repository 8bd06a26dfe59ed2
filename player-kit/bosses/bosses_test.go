package bosses

import (
	"flag"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
)

var firstSeed = flag.Int64("first-seed", 0, "play the bosses against each other on the seeds from this one on")

// A matchup is a boss against a weaker one.
type matchup struct {
	league string
	boss   string
	weaker string
	// usualScore is what the boss scores in 1,000 pairs of games, as BenchmarkLadder measures it.
	usualScore float64
}

func matchups() []matchup {
	return []matchup{
		{league: "wood1", boss: "wood1", weaker: "wood2", usualScore: 0.985},
		{league: "bronze", boss: "bronze", weaker: "wood1", usualScore: 0.709},
		{league: "bronze", boss: "admiral", weaker: "bronze", usualScore: 0.99},
		{league: "wood1", boss: "admiral", weaker: "wood1", usualScore: 0.97},
		{league: "wood2", boss: "admiral", weaker: "wood2", usualScore: 1},
	}
}

func (m matchup) name() string { return fmt.Sprintf("%s-%s-in-%s", m.boss, m.weaker, m.league) }

func (m matchup) play(t testing.TB, games int) seriesResult {
	return series{
		rules:       loadRules(t, m.league),
		newBot:      bossMaker(m.boss),
		newOpponent: bossMaker(m.weaker),
		firstSeed:   *firstSeed,
		games:       games,
	}.play(t)
}

// A series has a margin of error, so the pass mark must lie well clear of both an even score and the boss's usual one.
//
// The two games of a pair share a map, but pairs are independent, and each has a score from 0 to 1. So the Chernoff
// bound holds, whatever the draws and the seats do: the chance that n pairs score as far out as the mark is at most
// exp(-n * divergence(mark, true score)). Each matchup plays enough pairs to keep both ways of going wrong below
// maxErrorOdds: a sound boss failing, and a boss that is no stronger than its opponent passing. The bound is
// loose: the closest matchup has its mark about five standard deviations from either score, which is under one in a
// million.
func TestEachBossBeatsTheOneBefore(t *testing.T) {
	const (
		evenScore    = 0.5
		maxErrorOdds = 1e-3
		// The usual scores are estimates too, so the test allows for each being this much too high.
		allowance = 0.02
	)
	for _, m := range matchups() {
		t.Run(m.name(), func(t *testing.T) {
			soundScore := m.usualScore - allowance
			mark := passMark(evenScore, soundScore)
			pairs := int(math.Ceil(-math.Log(maxErrorOdds) / divergence(mark, soundScore)))

			score := m.play(t, seats*pairs).score
			t.Logf("scored %.3f in %d pairs, against a pass mark of %.3f", score, pairs, mark)
			assert.Greater(t, score, mark)
		})
	}
}

// divergence is the Kullback-Leibler divergence between coins that win with these two probabilities.
func divergence(observed, expected float64) float64 {
	return observed*math.Log(observed/expected) + (1-observed)*math.Log((1-observed)/(1-expected))
}

// passMark returns the score that has the same divergence from both of these, and so separates them in fewest games.
func passMark(low, high float64) float64 {
	lossRatio := math.Log((1 - low) / (1 - high))
	winRatio := math.Log(high / low)
	return lossRatio / (lossRatio + winRatio)
}

// BenchmarkLadder plays b.N games of each matchup, so it is run with -benchtime Nx. Any fault fails it.
func BenchmarkLadder(b *testing.B) {
	for _, m := range matchups() {
		b.Run(m.name(), func(b *testing.B) {
			result := m.play(b, b.N)
			slowest := max(result.slowestTurn, result.slowestOpponentTurn)
			b.ReportMetric(100*result.score, "score-%")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}

func TestBossesUseTheirLeaguesDevicesAndRepeatThemselves(t *testing.T) {
	allVerbs := []string{"TORPEDO", "SONAR", "SILENCE", "MINE", "TRIGGER"}
	verbsByBoss := map[string][]string{
		"wood2":   {"TORPEDO"},
		"wood1":   {"TORPEDO", "SONAR", "SILENCE"},
		"bronze":  allVerbs,
		"admiral": allVerbs,
	}
	rules := loadRules(t, "bronze")
	for name, wantVerbs := range verbsByBoss {
		orders := ""
		for seed := range int64(5) {
			first := playGame(t, rules, game.Setup{Seed: seed}, New(name), New(name))
			second := playGame(t, rules, game.Setup{Seed: seed}, New(name), New(name))
			assert.Equal(t, first.lines, second.lines)
			assert.Zero(t, first.Counters[0]["skipped_orders"], name)
			orders += "|" + strings.Join(first.lines[0], "|")
		}
		for _, verb := range allVerbs {
			used := strings.Contains(orders, "|"+verb+" ")
			assert.Equal(t, slices.Contains(wantVerbs, verb), used, "%s and %s", name, verb)
		}
	}
}

func TestBossesPlayAnyLeagueByItsNumbers(t *testing.T) {
	oneWaterCell := strings.Fields("x.xxxxxxxxxxxxx" + strings.Repeat(" xxxxxxxxxxxxxxx", 14))
	variants := []string{
		"wood2",
		"wood1",
		"bronze orders=MOVE,SURFACE",
		"bronze orders=MOVE,SURFACE,MINE,TRIGGER",
		"bronze life=1 max_orders=7",
		"bronze torpedo.range=1 silence.range=1 torpedo.charges=5 mine.charges=1",
		"bronze torpedo.range=0 silence.range=0 surface_damage=0",
		"bronze life=1000 max_turns=40 torpedo.range=224 silence.range=14 " +
			"torpedo.charges=0 sonar.charges=0 silence.charges=0 mine.charges=0",
		"bronze life=30 torpedo.direct_damage=0 torpedo.splash_damage=9 mine.direct_damage=1000 mine.splash_damage=0",
	}
	names := Names()
	for _, variant := range variants {
		rules := loadRules(t, variant)
		for i, name := range names {
			opponent := names[(i+1)%len(names)]
			for _, setup := range []game.Setup{{Seed: int64(i)}, {Map: oneWaterCell}} {
				played := playGame(t, rules, setup, New(name), New(opponent))
				assert.Zero(t, played.Counters[0]["skipped_orders"], "%s in %s", name, variant)
			}
		}
	}
}

func TestEachWeightOfTheAdmiralHasAVariableAndARange(t *testing.T) {
	ranges, err := os.ReadFile("admiral-params.txt")
	require.NoError(t, err)
	starts := map[string]string{}
	for _, found := range regexp.MustCompile(`(?m)^(\w+)=([\d.]+),`).FindAllStringSubmatch(string(ranges), -1) {
		starts[found[1]] = found[2]
	}
	assert.Equal(t, tunedWeights(), weights{}.withVariables(func(name string) string { return starts[name] }))

	for _, unusable := range []string{"", "x", "0", "-1", "Inf", "NaN"} {
		assert.Equal(t, tunedWeights(), tunedWeights().withVariables(func(string) string { return unusable }))
	}
}
