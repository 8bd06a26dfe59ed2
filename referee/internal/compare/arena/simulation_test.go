package arena

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

var simulatedFields = flag.Int("fields", 12, "how many fields of bots each simulation draws")

// A simulation plays bots of known strength. The one at index i has the version i+1.
type simulation struct {
	elo      []float64
	random   *rand.Rand
	board    *board.Board
	matchups map[[2]int64]rating.Matchup
	games    int
}

func newSimulation(seed int, elo ...float64) *simulation {
	s := &simulation{random: rand.New(rand.NewPCG(uint64(seed), 2)), matchups: map[[2]int64]rating.Matchup{}}
	s.board = newBoard(1, nil, s.random)
	for _, strength := range elo {
		s.add(strength)
	}
	return s
}

func (s *simulation) add(elo float64) {
	s.elo = append(s.elo, elo)
	var bots []store.ArenaBot
	for i := range s.elo {
		bots = append(bots, store.ArenaBot{ID: int64(i + 1), EntrantID: int64(i + 1)})
	}
	newRoster(bots).seatOn(s.board, 1)
}

// playPair draws one game in twenty.
func (s *simulation) playPair(versions [2]int64) {
	key := [2]int64{min(versions[0], versions[1]), max(versions[0], versions[1])}
	expected := rating.Expected(s.elo[key[0]-1] - s.elo[key[1]-1])
	drawChance := 0.2 * expected * (1 - expected)
	for range 2 {
		result := board.Result{League: 1, Versions: key}
		matchup := s.matchups[key]
		switch luck := s.random.Float64(); {
		case luck < drawChance:
			matchup.Points += 0.5
		case luck < expected+drawChance/2:
			result.Scores[0] = 1
			matchup.Points++
		default:
			result.Scores[1] = 1
		}
		s.matchups[key] = rating.Matchup{A: key[0], B: key[1], Games: matchup.Games + 1, Points: matchup.Points}
		s.board.Add(result)
		s.games++
	}
}

// runUntil plays as a run with eight jobs does, up to a number of games in all. It reports whether all bots settled.
func (s *simulation) runUntil(games int, mustFill bool) bool {
	for s.games < games {
		s.board.Refit()
		next := s.board.NextPairs(nil, board.Room{Pairs: min(8, (games-s.games+1)/2), Jobs: 8, MustFill: mustFill})
		if len(next) == 0 {
			return true
		}
		for _, pair := range next {
			s.playPair(pair.Versions)
		}
	}
	return false
}

func (s *simulation) playRoundRobin(pairsEach int) {
	for a := range int64(len(s.elo)) {
		for b := range a {
			for range pairsEach {
				s.playPair([2]int64{a + 1, b + 1})
			}
		}
	}
}

func (s *simulation) field() *rating.Field {
	var matchups []rating.Matchup
	for _, matchup := range s.matchups {
		matchups = append(matchups, matchup)
	}
	return rating.FitField(matchups)
}

// misordered counts the pairs of bots that the fit has the wrong way round.
func (s *simulation) misordered() float64 {
	field := s.field()
	count := 0.0
	for a := range s.elo {
		for b := range a {
			if (s.elo[a] > s.elo[b]) != (field.Own(int64(a+1)).Elo > field.Own(int64(b+1)).Elo) {
				count++
			}
		}
	}
	return count
}

func (s *simulation) gamesOf(version int64) int {
	games := 0
	for key, matchup := range s.matchups {
		if key[0] == version || key[1] == version {
			games += matchup.Games
		}
	}
	return games
}

func drawField(seed int, spread float64) []float64 {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	elo := make([]float64, 20)
	for i := range elo {
		elo[i] = spread * random.Float64()
	}
	return elo
}

// gamesToMatchARoundRobin returns how many games the arena needs, on average over the fields, to misorder no more pairs
// of bots than a round robin with some games a pairing does.
func gamesToMatchARoundRobin(t *testing.T, spread float64, gamesEach int) (arenaGames, roundRobinGames int) {
	roundRobinGames = 190 * gamesEach
	goal := 0.0
	var arenas []*simulation
	for seed := range *simulatedFields {
		// A round robin is cheap to simulate, so each field has several.
		const repeats = 5
		for repeat := range repeats {
			allPlayAll := newSimulation(seed*repeats+repeat, drawField(seed, spread)...)
			allPlayAll.playRoundRobin(gamesEach / 2)
			goal += allPlayAll.misordered() / repeats
		}
		arenas = append(arenas, newSimulation(seed, drawField(seed, spread)...))
	}
	step := roundRobinGames / 50
	for arenaGames = step; arenaGames < 2*roundRobinGames; arenaGames += step {
		misordered := 0.0
		for _, each := range arenas {
			each.runUntil(arenaGames, false)
			misordered += each.misordered()
		}
		if misordered <= goal {
			break
		}
	}
	t.Logf("within %.0f Elo: a round robin misorders %.1f of 190 pairs in %d games, and the arena in %d (%.0f%%)",
		spread, goal/float64(len(arenas)), roundRobinGames, arenaGames, 100*float64(arenaGames)/float64(roundRobinGames))
	return arenaGames, roundRobinGames
}

func TestTheArenaRanksInFewerGamesThanARoundRobin(t *testing.T) {
	t.Parallel()
	arenaGames, roundRobinGames := gamesToMatchARoundRobin(t, 1000, 40)
	assert.Less(t, float64(arenaGames), 0.7*float64(roundRobinGames))
	if *simulatedFields > 100 {
		gamesToMatchARoundRobin(t, 300, 40)
		gamesToMatchARoundRobin(t, 2000, 40)
	}
}

func TestVerdictsOnANewVersionAreSeldomWrong(t *testing.T) {
	t.Parallel()
	for _, lead := range []float64{0, 50, 150} {
		outcomes := map[string]int{}
		games := 0
		runs := 4 * *simulatedFields
		for seed := range runs {
			s := newSimulation(seed, -300, -100, 0)
			require.True(t, s.runUntil(1e6, false))
			before := s.games
			s.add(lead)
			require.True(t, s.runUntil(1e6, false))
			games += s.games - before

			rival, _ := s.field().Strongest([]int64{1, 2, 3})
			outcomes[outcomeOf(s.field().Lead(4, rival))]++
		}
		t.Logf("a lead of %.0f Elo, settled after %d games: %v", lead, games/runs, fmt.Sprint(outcomes))
		if lead == 0 {
			assert.LessOrEqual(t, outcomes[Better]+outcomes[Worse], runs/15)
		} else {
			assert.GreaterOrEqual(t, outcomes[Better], runs*9/10)
		}
	}
}

func TestANewBotPlaysFirstAndMeetsTheBest(t *testing.T) {
	t.Parallel()
	s := newSimulation(1, 0, 20, 40, 60, 800)
	s.runUntil(600, false)
	s.add(30)
	s.runUntil(660, false)
	assert.GreaterOrEqual(t, s.gamesOf(6), 40, "of the 60 games since it came")
	assert.GreaterOrEqual(t, s.matchups[[2]int64{5, 6}].Games, 10)
}

func TestGamesBeyondSettlingGoToThoseThatCouldBeBest(t *testing.T) {
	t.Parallel()
	s := newSimulation(1, -505, -500, 0, 5)
	require.True(t, s.runUntil(1e6, false))
	settledAt := s.games
	before := s.gamesOf(4)
	assert.False(t, s.runUntil(settledAt+1000, true))
	assert.Greater(t, s.gamesOf(4)-before, 900)
}
