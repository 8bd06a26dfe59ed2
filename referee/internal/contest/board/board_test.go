package board

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// In a simulation, the leagues have the IDs from 1, and each boss's version is its league's ID. The players' versions
// count from firstPlayer, and each player is named after its version.
const (
	lowestLeague = 1
	lowestBoss   = 1
	firstPlayer  = 100
)

// A simulation is a board whose games are decided by chance, between versions of known strength.
type simulation struct {
	*Board
	trueElo map[int64]float64
	// entrantOf and thinkingMS are by version. A version that is in neither is a boss, and answers at once.
	entrantOf  map[int64]int64
	thinkingMS map[int64]int64
}

// roomFor has so many jobs that only the number of pairs limits the queue.
func roomFor(pairs int) Room { return Room{Pairs: pairs, Jobs: 1000} }

// newSimulation has one league for each boss.
func newSimulation(seed uint64, bossElos ...float64) *simulation {
	trueElo := map[int64]float64{}
	var leagues []League
	for level, elo := range bossElos {
		id := int64(lowestLeague + level)
		trueElo[id] = elo
		leagues = append(leagues, League{ID: id, Name: strconv.Itoa(level), BossName: "boss", BossVersion: id})
	}
	policy := Policy{PlacementGames: 40, Margin: 50, MaxGames: 1000}
	return &simulation{
		Board:      New(policy, leagues, rand.New(rand.NewPCG(seed, 0))),
		trueElo:    trueElo,
		entrantOf:  map[int64]int64{},
		thinkingMS: map[int64]int64{},
	}
}

// enter adds a player, and returns its version.
func (s *simulation) enter(elo float64) int64 {
	version := int64(firstPlayer + len(s.players))
	s.trueElo[version] = elo
	s.entrantOf[version] = version
	player := Player{Entrant: version, Name: strconv.FormatInt(version, 10), Version: version, Number: 1}
	s.SetRoster(append(s.players, player), nil)
	return version
}

func (s *simulation) enterAll(elos ...float64) {
	for _, elo := range elos {
		s.enter(elo)
	}
}

func (s *simulation) play(pairs []Pair) {
	for _, pair := range pairs {
		s.playGame(pair, pair.Versions[0], pair.Versions[1])
		s.playGame(pair, pair.Versions[1], pair.Versions[0])
	}
	s.Refit()
}

func (s *simulation) playGame(pair Pair, first, second int64) {
	scores := [2]int64{0, 1}
	if s.random.Float64() < rating.Expected(s.trueElo[first]-s.trueElo[second]) {
		scores = [2]int64{2, 1}
	}
	s.Add(Result{
		ID:         s.LastResult + 1,
		League:     pair.League,
		Final:      pair.Final,
		Versions:   [2]int64{first, second},
		Entrants:   [2]int64{s.entrantOf[first], s.entrantOf[second]},
		Scores:     scores,
		ThinkingMS: [2]int64{s.thinkingMS[first], s.thinkingMS[second]},
	})
}

// settle plays and promotes until no version needs another game.
func (s *simulation) settle(t *testing.T) {
	for {
		pairs := s.NextPairs(nil, roomFor(8))
		if len(pairs) == 0 {
			return
		}
		require.Less(t, s.LastResult, int64(200_000), "the ladder never rests")
		s.play(pairs)
		s.promote()
	}
}

func (s *simulation) promote() {
	for _, promotion := range s.Promotions() {
		s.players[promotion.Entrant-firstPlayer].League = promotion.To
	}
}

// playFinal plays all of a final's fixtures, and returns the seeds on which each two versions met.
func (s *simulation) playFinal(id int64) map[opponents][]int64 {
	seeds := map[opponents][]int64{}
	for {
		next := s.NextFixtures(id, 5)
		if next.From == next.To {
			return seeds
		}
		s.SetScheduled(id, next.To)
		for _, pair := range next.Pairs {
			met := opponentsOf(pair.Versions[0], pair.Versions[1])
			seeds[met] = append(seeds[met], pair.Seed)
		}
		s.play(next.Pairs)
	}
}

func TestEveryoneEndsInTheLeagueOfTheirStrength(t *testing.T) {
	sim := newSimulation(1, 0, 300, 600)
	sim.enterAll(-400, -150, -100, 130, 200, 430, 500, 650, 900)
	sim.settle(t)

	var levels []int
	for _, player := range sim.players {
		levels = append(levels, levelOf(sim.leagues, player))
	}
	assert.Equal(t, []int{0, 0, 0, 1, 1, 2, 2, 2, 2}, levels)

	for level, standings := range sim.Standings()[NoFinal] {
		bossElo := sim.trueElo[sim.leagues[level].BossVersion]
		for _, row := range standings.Rows {
			if row.Boss {
				continue
			}
			version, err := strconv.ParseInt(row.Entrant, 10, 64)
			require.NoError(t, err)
			assert.InDelta(t, sim.trueElo[version]-bossElo, row.Elo, row.Margin(), row.Entrant)
			assert.Equal(t, Settled, row.Stage)
		}
	}
}

// promotionRate is how often a player who leads the boss by so much Elo ends up promoted.
func promotionRate(t *testing.T, lead float64) float64 {
	const trials = 300
	promoted := 0.0
	for seed := range uint64(trials) {
		sim := newSimulation(seed, 0, 10_000)
		sim.enter(lead)
		sim.settle(t)
		if sim.players[0].League != "" {
			promoted++
		}
	}
	t.Logf("%v Elo above the boss: promoted %.1f%% of the time", lead, 100*promoted/trials)
	return promoted / trials
}

func TestLuckAloneSeldomPromotes(t *testing.T) {
	assert.LessOrEqual(t, promotionRate(t, 0), 0.06)
	assert.Equal(t, 1.0, promotionRate(t, 100))
}

func TestNobodyMovesUpBeforeTheirPlacement(t *testing.T) {
	sim := newSimulation(1, 0, 0)
	sim.enter(5000)
	placementPairs := sim.policy.PlacementGames / gamesPerPair

	sim.play(sim.NextPairs(nil, roomFor(placementPairs-1)))
	leader := sim.Standings()[NoFinal][0].Rows[0]
	assert.Positive(t, leader.Low)
	assert.Empty(t, sim.Promotions())

	sim.play(sim.NextPairs(nil, roomFor(1)))
	assert.Len(t, sim.Promotions(), 1)
}

func TestComingLateCostsNothing(t *testing.T) {
	const trials = 10
	var earlyMean, lateMean float64
	for seed := range uint64(trials) {
		sim := newSimulation(seed, 0)
		early := sim.enter(200)
		sim.enterAll(-300, -200, -100, 0)
		sim.settle(t)
		late := sim.enter(200)
		sim.settle(t)

		ratings := sim.competition(lowestLeague, NoFinal).ratings
		earlyMean += ratings[early].Elo / trials
		lateMean += ratings[late].Elo / trials
	}
	assert.InDelta(t, earlyMean, lateMean, 20)
}

func TestNewVersionsComeFirstAndNobodyStarves(t *testing.T) {
	sim := newSimulation(1, 0)
	veterans := []int64{sim.enter(-50), sim.enter(0), sim.enter(50)}
	sim.play(sim.NextPairs(nil, roomFor(80)))

	// A pair is chosen for the sake of its first version.
	chosenFor := map[int64]int{}
	var newcomers []int64
	for range 10 {
		newcomers = append(newcomers, sim.enter(0))
		pairs := sim.NextPairs(nil, roomFor(8))
		for _, pair := range pairs {
			chosenFor[pair.Versions[0]]++
		}
		sim.play(pairs)
	}

	forNewcomers := 0
	for _, version := range newcomers {
		forNewcomers += chosenFor[version]
	}
	assert.GreaterOrEqual(t, forNewcomers, 60)
	for _, version := range veterans {
		assert.Positive(t, chosenFor[version])
	}
}

func TestOpponentsAreClose(t *testing.T) {
	sim := newSimulation(1, 0)
	for elo := -700.0; elo <= 700; elo += 50 {
		sim.enter(elo)
	}
	for range 30 {
		sim.play(sim.NextPairs(nil, roomFor(30)))
	}

	var gaps, count float64
	for _, pair := range sim.NextPairs(nil, roomFor(100)) {
		if pair.Versions[1] != lowestBoss {
			gaps += math.Abs(sim.trueElo[pair.Versions[0]] - sim.trueElo[pair.Versions[1]])
			count++
		}
	}
	assert.Less(t, gaps/count, 250.0, "random pairing would give 500")
}

func TestABotThatCannotStartSitsOut(t *testing.T) {
	sim := newSimulation(1, 0)
	sound := sim.enter(0)
	broken := sim.enter(0)
	failing := Pair{League: lowestLeague, Versions: [2]int64{sound, broken}}

	pairs := sim.NextPairs([]QueuedPair{{Pair: failing, Failing: true, Blamed: broken}}, roomFor(10))
	assert.Len(t, pairs, 10)
	for _, pair := range pairs {
		assert.Equal(t, [2]int64{sound, lowestBoss}, pair.Versions)
	}

	pairs = sim.NextPairs([]QueuedPair{{Pair: failing, Failing: true}}, roomFor(10))
	assert.Empty(t, pairs, "if neither is blamed, both sit out")
}

func TestInAFinalAllMeetEquallyOftenOnTheSameSeeds(t *testing.T) {
	const games = 6
	for players := 1; players < 8; players++ {
		sim := newSimulation(1, 0, 0)
		for range players {
			sim.enter(0)
		}
		final := DrawFinal(sim.leagues, sim.players, games, 7)
		final.ID = 1
		sim.SetRoster(sim.players, []Final{final})

		seedsByOpponents := sim.playFinal(final.ID)
		assert.Len(t, seedsByOpponents, players*(players+1)/2)
		for _, seeds := range seedsByOpponents {
			assert.Equal(t, seedsByOpponents[opponentsOf(lowestBoss, firstPlayer)], seeds)
		}

		final.Withdraw(firstPlayer)
		sim.SetRoster(sim.players, []Final{final})
		sim.Refit()
		standings := sim.Standings()[final.ID][0]
		assert.Equal(t, standings.Planned, standings.Played)
		for _, row := range standings.Rows {
			assert.Equal(t, games*(players-1), row.Games)
		}
	}
}
