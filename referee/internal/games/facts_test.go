package games

import (
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/testdata/duel"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/replays"
)

func bossDuel(t *testing.T, leagueName, bossName string, seed int64) *replays.Replay {
	league, err := leagues.Load(leagueName, leagues.Overrides{})
	require.NoError(t, err)
	boss := func(input io.Reader, output io.Writer) error {
		return Of(league.Game).RunBoss(bossName, league.Rules, input, output)
	}
	setup := game.Setup{Seats: 2, Seed: seed}
	_, lines := duel.Play(t, league.Rules, setup, boss, boss)
	return record(t, league, setup, scriptedAnswerer(lines))
}

// firstHitByCounters plays a match again until the rules credit someone with damage.
func firstHitByCounters(t *testing.T, replay *replays.Replay) (hasHit [2]bool) {
	g, err := replay.GameAfter(0)
	require.NoError(t, err)
	g.Start()
	for _, turn := range replay.Turns {
		_, err := replay.Play(g, turn)
		require.NoError(t, err)
		for seat, counters := range g.Result().Counters {
			hasHit[seat] = counters["torpedo_damage_dealt"]+counters["mine_damage_dealt"]+counters["hits"] > 0
		}
		if hasHit[0] || hasHit[1] {
			break
		}
	}
	return hasHit
}

func TestTheFirstHitIsTheOneThatTheRulesCountFirst(t *testing.T) {
	for _, entry := range All() {
		var hits [][2]bool
		for seed := range int64(3) {
			replay := bossDuel(t, entry.DefaultLeague, entry.Bosses[len(entry.Bosses)/2], seed)
			hits = append(hits, entry.FirstHit(replay))
			assert.Equal(t, firstHitByCounters(t, replay), entry.FirstHit(replay), "%s, seed %d", entry.Name, seed)
		}
		assert.NotEqual(t, make([][2]bool, 3), hits, "nobody hit in %s", entry.Name)
	}
}

func TestTrackingSumsUpTheViewersChart(t *testing.T) {
	const positionsChart = 1
	replay := bossDuel(t, "bronze", "bronze", 1)
	staged, err := Of("ocean").Scene(replay)
	require.NoError(t, err)
	var positions [2][]int
	for _, turn := range replay.Turns[2:] {
		cells := staged.Frames[turn.Turn].Views[0].Readings[positionsChart][turn.Seat]
		positions[1-turn.Seat] = append(positions[1-turn.Seat], cells)
	}

	tracking, err := Observer("ocean").Track(replay)
	require.NoError(t, err)
	for seat, all := range positions {
		slices.Sort(all)
		located := slices.DeleteFunc(slices.Clone(all), func(cells int) bool { return cells > facts.LocatedCells })
		assert.Equal(t, float64(len(located))/float64(len(all)), tracking[seat].Located)
		assert.GreaterOrEqual(t, tracking[seat].Positions, float64(all[(len(all)-1)/2]))
		assert.LessOrEqual(t, tracking[seat].Positions, float64(all[len(all)/2]))
	}
	assert.NotEqual(t, tracking[0], tracking[1])
}
