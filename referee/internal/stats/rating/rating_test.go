package rating

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// drawElos returns the true Elo of each player, from the weakest to the strongest.
func drawElos(random *rand.Rand, players int) []float64 {
	const spread = 250
	var elos []float64
	for range players {
		elos = append(elos, spread*random.NormFloat64())
	}
	slices.Sort(elos)
	return elos
}

// A pairing is two players, of which a has the smaller index.
type pairing struct {
	a int
	b int
}

// drawPairing pairs as a ladder does: mostly neighbours, and one time in four with the anchor, who is in the middle.
func drawPairing(random *rand.Rand, players int) pairing {
	player := random.IntN(players)
	distance := int(random.NormFloat64() * float64(players) / 8)
	opponent := min(max(player+distance, 0), players-1)
	if random.IntN(4) == 0 {
		opponent = players / 2
	}
	return pairing{a: min(player, opponent), b: max(player, opponent)}
}

// drawPoints plays one game for a player who leads by so much Elo. Between equals, one game in five is a draw.
func drawPoints(random *rand.Rand, lead float64) float64 {
	expected := Expected(lead)
	drawChance := 0.4 * min(expected, 1-expected)
	luck := random.Float64()
	switch {
	case luck < drawChance:
		return 0.5
	case luck < expected+drawChance/2:
		return 1
	default:
		return 0
	}
}

func simulate(random *rand.Rand, elos []float64, games int) []Matchup {
	matchups := map[pairing]Matchup{}
	for range games {
		pair := drawPairing(random, len(elos))
		if pair.a == pair.b {
			continue
		}
		matchups[pair] = Matchup{
			A:      int64(pair.a),
			B:      int64(pair.b),
			Games:  matchups[pair].Games + 1,
			Points: matchups[pair].Points + drawPoints(random, elos[pair.a]-elos[pair.b]),
		}
	}
	return slices.Collect(maps.Values(matchups))
}

// An accuracy sums up how ratings compare with the truth.
type accuracy struct {
	ratings       float64
	covered       float64
	squaredErrors float64
	margins       float64
}

func (a *accuracy) add(rating Rating, trueLead float64) {
	a.ratings++
	a.squaredErrors += (rating.Elo - trueLead) * (rating.Elo - trueLead)
	a.margins += rating.Margin()
	if rating.Low < trueLead && trueLead < rating.High {
		a.covered++
	}
}

func measureAccuracy(players, rounds int) accuracy {
	const gamesPerPlayer = 200
	random := rand.New(rand.NewPCG(1, uint64(players)))
	anchor := int64(players / 2)
	var sums accuracy
	for range rounds {
		elos := drawElos(random, players)
		matchups := simulate(random, elos, gamesPerPlayer*players)
		for player, rating := range Fit(matchups, anchor) {
			if player != anchor {
				sums.add(rating, elos[player]-elos[anchor])
			}
		}
	}
	return sums
}

func TestKnownStrengthsAreRecovered(t *testing.T) {
	tests := []struct {
		name    string
		players int
		rounds  int
	}{
		{name: "exact variances", players: 20, rounds: 50},
		{name: "sampled variances", players: 2 * maxExactPlayers, rounds: 3},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			sums := measureAccuracy(test.players, test.rounds)
			typicalError := math.Sqrt(sums.squaredErrors / sums.ratings)
			meanMargin := sums.margins / sums.ratings
			coverage := sums.covered / sums.ratings
			t.Logf("off by %.1f Elo, mean margin %.1f, %.1f%% covered", typicalError, meanMargin, 100*coverage)

			assert.Less(t, typicalError, 30.0)
			assert.Greater(t, coverage, 0.98)
			assert.InDelta(t, 1.1, meanMargin/Z99/typicalError, 0.3, "the intervals are no wider than they need be")
		})
	}
}

func TestTheOrderOfGamesChangesNothing(t *testing.T) {
	const anchor = 3
	random := rand.New(rand.NewPCG(2, 2))
	matchups := simulate(random, drawElos(random, maxExactPlayers+10), 5000)
	want := Fit(matchups, anchor)

	random.Shuffle(len(matchups), func(i, j int) {
		matchups[i], matchups[j] = matchups[j], matchups[i]
	})
	assert.Equal(t, want, Fit(matchups, anchor))
}

func TestTwoPlayers(t *testing.T) {
	const (
		player = 1
		anchor = 2
	)
	fit := func(games int, points float64) map[int64]Rating {
		return Fit([]Matchup{{A: player, B: anchor, Games: games, Points: points}}, anchor)
	}

	threeToOne := fit(100_000, 75_000)
	assert.InDelta(t, 400*math.Log10(3), threeToOne[player].Elo, 0.1)

	even := fit(400, 200)
	assert.Equal(t, Rating{}, even[anchor])
	assert.InDelta(t, Z99*eloPerUnit/10, even[player].High, 0.1)

	perfect := fit(1_000_000, 1_000_000)
	assert.Positive(t, perfect[player].Low)
	assert.Less(t, perfect[player].High, 5000.0)
}

func TestTheAnchorIsRatedBeforeAnyGame(t *testing.T) {
	assert.Equal(t, map[int64]Rating{7: {}}, Fit(nil, 7))
}
