package tuning

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

var runs = flag.Int("runs", 0, "compare the tuner with SPSA on every landscape, in this many runs of each")

// allowance is the Elo by which the tuner may trail SPSA's best settings, or make a bot worse.
const allowance = 3.0

func meanAndWorst(runs int, loss func(seed int) float64) (mean, worst float64) {
	// These seeds are not those on which the tuner's constants were chosen.
	const firstSeed = 1000
	for seed := range runs {
		lost := loss(firstSeed + seed)
		mean += lost / float64(runs)
		worst = max(worst, lost)
	}
	return mean, worst
}

// bestOfSPSA returns the least mean loss among 48 settings, and the loss with those that are customary.
func bestOfSPSA(l landscape, runs, games int) (best, customary float64) {
	best = math.Inf(1)
	for _, cEnd := range []float64{0.025, 0.05, 0.1, 0.167, 0.25, 0.4} {
		for _, rEnd := range []float64{0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05} {
			mean, _ := meanAndWorst(runs, func(seed int) float64 { return l.spsa(seed, games, cEnd, rEnd) })
			best = min(best, mean)
			if cEnd == 0.05 && rEnd == 0.002 {
				customary = mean
			}
		}
	}
	return best, customary
}

func TestTheTunerKeepsUpWithSPSAsBestSettings(t *testing.T) {
	t.Parallel()
	if *runs > 0 {
		compareOnAllLandscapes(t)
		return
	}
	for _, l := range landscapes() {
		if len(l.start) > 8 {
			continue // They take too long for every run of the tests.
		}
		const few = 4
		best, _ := bestOfSPSA(l, few, 10_000)
		ours, _ := meanAndWorst(few, func(seed int) float64 { return l.tune(seed, 15_000) })
		assert.Less(t, ours, best+allowance, l.name)
	}
}

func compareOnAllLandscapes(t *testing.T) {
	for _, games := range []int{2000, 10_000} {
		fmt.Printf("\n| %d games | At the start | Customary SPSA | Best SPSA | Ours | "+
			"With 1.5 times the games | Worst run |\n", games)
		for _, l := range landscapes() {
			best, customary := bestOfSPSA(l, *runs, games)
			same, _ := meanAndWorst(*runs, func(seed int) float64 { return l.tune(seed, games) })
			more, worst := meanAndWorst(*runs, func(seed int) float64 { return l.tune(seed, games*3/2) })
			fmt.Printf("| %s | %.0f | %.1f | %.1f | %.1f | %.1f | %.1f |\n",
				l.name, l.loss(l.start), customary, best, same, more, worst)
			assert.Less(t, more, best+allowance, l.name)
			assert.Less(t, more, l.loss(l.start)+allowance, l.name)
		}
	}
}

func TestABotThatIsTunedAlreadyIsLeftAlmostAsItIs(t *testing.T) {
	t.Parallel()
	tuned := separable("", 5, func(i int, _ float64) slope { return slope{0.4, 0.4, 150 * float64(i), 150 * float64(i)} })
	for _, games := range []int{100, 2000} {
		mean, _ := meanAndWorst(20, func(seed int) float64 { return tuned.tune(seed, games) })
		assert.Less(t, mean, allowance/2, "after %d games", games)
	}
}

func TestTheAnswerSaysWhichParametersMatter(t *testing.T) {
	t.Parallel()
	// One is wrong, one is right and matters, one is best at the end of its range, and the rest are idle.
	slopes := []slope{{0.2, 0.6, 500, 500}, {0.5, 0.5, 900, 900}, {0.5, 2, 40, 40}, {start: 0.5}, {start: 0.1}, {start: 1}}
	l := separable("", len(slopes), func(i int, _ float64) slope { return slopes[i] })
	idleNamed := 0
	for seed := range 8 {
		findings := l.tuner(seed, 4000).Answer()
		assert.True(t, findings[0].Matters && findings[1].Matters && findings[2].Matters, "%+v", findings)
		assert.InDelta(t, 0, math.Log2(findings[0].Gain/80), 1, "the gain is right within a factor of 2")
		assert.InDelta(t, 0, findings[1].Gain, 3)
		assert.Greater(t, findings[2].Best, 0.85)
		idleNamed += len(slices.DeleteFunc(findings[3:], func(f Finding) bool { return !f.Matters }))
	}
	assert.LessOrEqual(t, idleNamed, 1, "of 24")
}

func TestOddResultsLeaveEveryValueInItsRange(t *testing.T) {
	t.Parallel()
	scores := map[string]func(settings [2][]float64) float64{
		"all draws":             func([2][]float64) float64 { return 0.5 },
		"the first always wins": func([2][]float64) float64 { return 1 },
		"the higher always wins": func(settings [2][]float64) float64 {
			return (1 + math.Copysign(1, settings[0][0]-settings[1][0])) / 2
		},
		"the nearer always wins": func(settings [2][]float64) float64 {
			return (1 + math.Copysign(1, math.Abs(settings[1][0]-0.3)-math.Abs(settings[0][0]-0.3))) / 2
		},
	}
	best := map[string]float64{"all draws": 0, "the higher always wins": 1, "the nearer always wins": 0.3}
	for name, scoreOf := range scores {
		tuner := New([]Axis{{Start: 0}, {Start: 1}})
		random := rand.New(rand.NewPCG(1, 1))
		for range 3000 {
			settings := tuner.Propose(random)
			for _, value := range slices.Concat(settings[0], settings[1]) {
				assert.True(t, value >= 0 && value <= 1, "%s: %v", name, value)
			}
			tuner.Add(settings, scoreOf(settings))
		}
		if wanted, isKnown := best[name]; isKnown {
			assert.InDelta(t, wanted, tuner.Answer()[0].Best, 0.1, name)
		}
	}
}
