package sdk

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/leagues/ocean/testdata/recordings"
	"github.com/periscope-referee/periscope/maps"
)

// follow gives each seat of a recorded game its input and its orders, without telling it the league.
// Before each turn, it shows the seat's knowledge beside the truth about the enemy.
func follow(t *testing.T, recorded recordings.Game, look func(g *Game, enemy ocean.Submarine)) {
	if len(recorded.Turns) < 3 {
		return
	}
	rules, err := rulesOf("")
	require.NoError(t, err)
	var games [2]*Game
	for seat, turn := range recorded.Turns[:2] {
		games[seat], err = newGame(rules, turn.Input)
		require.NoError(t, err)
		words := strings.Fields(turn.Output)
		x, _ := strconv.Atoi(words[0])
		y, _ := strconv.Atoi(words[1])
		at, _ := maps.At(x, y)
		games[seat].place(at)
	}
	engine, err := ocean.NewEngine(recorded.League.Rules.(*ocean.Rules), maps.Generate(recorded.Seed))
	require.NoError(t, err)
	truth := engine.Start(games[0].Me.At, games[1].Me.At)
	for _, turn := range recorded.Turns[2:] {
		g := games[turn.Seat]
		require.NoError(t, g.read(turn.Input))
		if truth.Subs[turn.Seat] != g.Me || truth.Turns+1 != g.Turn {
			require.Equal(t, truth.Subs[turn.Seat], g.Me, recorded.Name)
			require.Equal(t, truth.Turns+1, g.Turn)
		}
		look(g, truth.Subs[1-turn.Seat])
		orders := ocean.AppendOrders(nil, turn.Output)
		engine.Play(&truth, orders, nil)
		g.give(orders)
	}
}

func TestTheTruthIsNeverRuledOut(t *testing.T) {
	looks := 0
	for _, recorded := range recordings.All(t) {
		follow(t, recorded, func(g *Game, enemy ocean.Submarine) {
			looks++
			for tracker, truth := range map[*Tracker]ocean.Submarine{g.Enemy: enemy, g.Self: g.Me} {
				if !tracker.Cells().Has(truth.At) || !truth.Mines.Minus(tracker.Mines()).Empty() || tracker.restarts > 0 {
					t.Fatalf("%s, turn %d: the tracker has lost the submarine or a mine", recorded.Name, g.Turn)
				}
			}
		})
	}
	assert.Greater(t, looks, 110_000)
}

func TestOddsBeatAnEvenGuessOnContestBots(t *testing.T) {
	var even, weighted, looks float64
	for _, recorded := range recordings.Contest(t) {
		follow(t, recorded, func(g *Game, enemy ocean.Submarine) {
			even, weighted = even+math.Log2(float64(g.Enemy.Cells().Len())), weighted-math.Log2(g.Enemy.Odds()[enemy.At])
			looks++
		})
	}
	t.Logf("bits of doubt a turn: %.3f with an even guess, %.3f with the odds", even/looks, weighted/looks)
	assert.Less(t, weighted, even)
}

func openSea(t testing.TB) *Tracker {
	rules, err := rulesOf("")
	require.NoError(t, err)
	sea, err := maps.Parse(strings.Repeat("...............\n", maps.Size))
	require.NoError(t, err)
	engine, err := ocean.NewEngine(rules, sea)
	require.NoError(t, err)
	return NewTracker(rules, engine)
}

func (t *Tracker) hear(line string) *Tracker {
	for _, order := range ocean.AppendOrders(nil, line) {
		t.Acted(order)
	}
	return t
}

func cells(coordinates ...int) (set maps.Set) {
	for i := 0; i < len(coordinates); i += 2 {
		cell, _ := maps.At(coordinates[i], coordinates[i+1])
		set.Add(cell)
	}
	return set
}

func TestEachFactNarrowsTheSearch(t *testing.T) {
	assert.Equal(t, 14*13, openSea(t).hear("MOVE N|MOVE E|MOVE E").Cells().Len())
	assert.Equal(t, maps.Sector(5), openSea(t).hear("SURFACE 5").Cells())
	assert.Equal(t, 41, openSea(t).hear("TORPEDO 7 7").Cells().Len())

	swept := openSea(t)
	swept.Swept(1, false)
	assert.Equal(t, 200, swept.Cells().Len())
	swept.Swept(2, true)
	assert.Equal(t, maps.Sector(2), swept.Cells())

	shot := openSea(t)
	shot.Attacked(ocean.Order{Verb: ocean.Torpedo, X: 7, Y: 7})
	for life, want := range map[int]int{6: 216, 5: 8, 4: 1} {
		clone := shot.Clone()
		clone.SawLife(life)
		assert.Equal(t, want, clone.Cells().Len())
	}

	// Two life lost here can only be a direct hit, and the silence cannot cross the trail.
	shot.hear("MOVE E|MINE|MOVE S|SILENCE").SawLife(4)
	assert.Equal(t, cells(8, 8, 9, 8, 10, 8, 11, 8, 12, 8, 7, 8, 6, 8, 5, 8, 4, 8, 8, 9, 8, 10, 8, 11, 8, 12), shot.Cells())
	assert.Equal(t, cells(7, 7, 9, 7, 8, 6, 8, 8), shot.Mines())
	at, _ := maps.At(9, 7)
	assert.InDelta(t, 0.25, shot.MineOdds()[at], 1e-9)

	triggered := openSea(t).hear("MINE|MOVE E|MOVE E|MOVE E|TRIGGER 0 0")
	assert.Equal(t, cells(4, 0, 3, 1), triggered.Cells())
	assert.True(t, triggered.Mines().Empty())
}

func TestImpossibleFactsStartTheSearchAfresh(t *testing.T) {
	tracker := openSea(t).hear("MOVE N|MOVE S")
	tracker.SawLife(2)
	assert.Equal(t, 225, tracker.Cells().Len())
	assert.Equal(t, 1, tracker.restarts)
}

func TestEndlessSilencesStayBounded(t *testing.T) {
	tracker := openSea(t)
	for range 300 {
		tracker.hear("SILENCE|MINE")
		require.LessOrEqual(t, len(tracker.paths), maxPaths)
		require.Less(t, tracker.paths[0].mines.depth, maxMines)
	}
	total := 0.0
	for _, odds := range tracker.Odds() {
		total += odds
	}
	assert.InDelta(t, 1, total, 1e-6)
	assert.Equal(t, 225, tracker.Cells().Len())
}

// BenchmarkTrackerAtItsWorst is a turn after hundreds of silences, each with a mine.
func BenchmarkTrackerAtItsWorst(b *testing.B) {
	tracker := openSea(b)
	for range 300 {
		tracker.hear("SILENCE|MINE")
	}
	for b.Loop() {
		tracker.hear("SILENCE|MINE").MineOdds()
	}
}
