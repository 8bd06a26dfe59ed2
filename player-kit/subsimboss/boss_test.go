package subsimboss

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/testdata/duel"
)

func TestTheBossUsesEveryCommandAndMakesNoError(t *testing.T) {
	for _, name := range []string{"subsim", "subsim-classic"} {
		used := map[byte]bool{}
		for seed, custom := range []string{"SubSize|0|60", "SubMaxSonarCharge|0|0,SubMaxTorpedoCharge|1|2,SubMaxReactorDamage|0|1", "SubMineCount|0|0,SubTorpedoCount|1|1,SubMaxMineCharge|1|0"} {
			league, err := leagues.Load(name, leagues.Overrides{Set: []leagues.Override{
				{Key: "rules.subs_per_player", Value: "2"}, {Key: "rules.random_obstacles", Value: "90"}, {Key: "rules.per_sub", Value: custom},
			}})
			require.NoError(t, err)
			result, lines := duel.Play(t, league.Rules, game.Setup{Seats: 2, Seed: int64(seed)}, Play, Play)
			assert.Empty(t, result.Faults)
			assert.Zero(t, result.Counters[0]["errors"]+result.Counters[0]["meltdowns"])
			for _, line := range lines[0] {
				used[line[0]] = true
			}
		}
		for _, kind := range []byte("SMRDFUP") {
			assert.True(t, used[kind], "%c in %s", kind, name)
		}
	}
}
