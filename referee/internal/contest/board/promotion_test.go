package board

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
)

var fullSimulation = flag.Bool("full", false, "simulate resubmission on many more ladders, and in more ways")

const resubmissions = 100

// A gamble is one way of resubmitting in the hope of luck.
type gamble struct {
	// lead is the entrant's true lead over the boss, in every version.
	lead float64
	// A version is replaced once it has played leastGames, unless it is ahead of the boss and has not played mostGames.
	leastGames int
	mostGames  int
	// rivals are the true leads of the league's other entrants.
	rivals []float64
}

// resubmit gives the first player a new version that is exactly as strong as the last.
func (s *simulation) resubmit() {
	const firstResubmission = 10_000
	player := &s.players[0]
	version := int64(firstResubmission + player.Number)
	s.trueElo[version] = s.trueElo[player.Version]
	s.entrantOf[version] = player.Entrant
	player.Version = version
	player.Number++
}

// paysOff plays one ladder, and reports whether the entrant moved up. The last version plays until it settles.
func (g gamble) paysOff(t *testing.T, seed uint64) bool {
	sim := newSimulation(seed, 0, 10_000)
	sim.enter(g.lead)
	sim.enterAll(g.rivals...)
	isPromoted := func() bool { return sim.players[0].League != "" }
	for range resubmissions {
		for !g.givesUp(sim) && !isPromoted() {
			sim.play(sim.NextPairs(nil, roomFor(10)))
			sim.promote()
		}
		if isPromoted() {
			return true
		}
		sim.resubmit()
	}
	sim.settle(t)
	return isPromoted()
}

func (g gamble) givesUp(sim *simulation) bool {
	running := sim.competition(lowestLeague, NoFinal)
	version := sim.players[0].Version
	games := running.games[version]
	estimate := running.ratingOf(version)
	isSettled := sim.policy.stage(games, estimate, false) == Settled
	return isSettled || games >= g.mostGames || (games >= g.leastGames && estimate.Elo < 0)
}

func (g gamble) successRate(t *testing.T, ladders int) float64 {
	successes := 0
	for seed := range uint64(ladders) {
		if g.paysOff(t, seed) {
			successes++
		}
	}
	t.Logf("%+v: promoted in %d of %d ladders", g, successes, ladders)
	return float64(successes) / float64(ladders)
}

func TestResubmittingDoesNotEarnAPromotion(t *testing.T) {
	t.Parallel()
	ladders := 40
	gambles := []gamble{{leastGames: 40, mostGames: 40}}
	if *fullSimulation {
		ladders = 200
		gambles = append(gambles,
			gamble{leastGames: 40, mostGames: 1000},
			gamble{leastGames: 40, mostGames: 200, rivals: []float64{-200, -100, -50}},
		)
	}
	for _, way := range gambles {
		assert.Less(t, way.successRate(t, ladders), 0.10)
		way.lead = 100
		assert.Greater(t, way.successRate(t, ladders), 0.95)
	}
}

func TestOnlyVersionsThatHadAChanceRaiseTheHurdle(t *testing.T) {
	hurdleAfter := func(lead float64) Hurdle {
		sim := newSimulation(1, 0, 0)
		sim.enter(lead)
		for range 3 {
			sim.play(sim.NextPairs(nil, roomFor(20)))
			sim.resubmit()
		}
		return sim.Ratings().Hurdles[sim.players[0].Version]
	}
	afterWeakVersions := hurdleAfter(-800)
	afterEqualVersions := hurdleAfter(0)
	assert.Equal(t, 1, afterWeakVersions.Attempt)
	assert.Equal(t, 4, afterEqualVersions.Attempt)
	assert.InDelta(t, 1.5, afterEqualVersions.Elo/afterWeakVersions.Elo, 0.01)
}

func TestAVersionThatNeverLosesMovesUpAfterItsPlacementWhateverCameBefore(t *testing.T) {
	sim := newSimulation(1, 0, 0)
	sim.enter(0)
	for range 20 {
		sim.play(sim.NextPairs(nil, roomFor(5)))
		sim.resubmit()
	}
	sim.trueElo[sim.players[0].Version] = 5000
	sim.play(sim.NextPairs(nil, roomFor(sim.policy.PlacementGames/gamesPerPair)))
	assert.Len(t, sim.Promotions(), 1)
}
