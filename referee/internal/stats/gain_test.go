package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheIntervalOfAPairedGainCoversTheTruth(t *testing.T) {
	const (
		runs = 1000
		lead = 60.0
	)
	random := rand.New(rand.NewPCG(1, 2))
	covered := 0
	for range runs {
		var counts PairedCounts
		for range 100 {
			var halfPoints [2]int
			for range 2 {
				// Half of the time, the two bots share a game's luck.
				luck := [2]float64{random.Float64(), random.Float64()}
				if random.IntN(2) == 0 {
					luck[1] = luck[0]
				}
				for side, elo := range []float64{lead - 150, -150} {
					if luck[side] < scoreOf(elo) {
						halfPoints[side] += 2
					}
				}
			}
			counts[halfPoints[0]][halfPoints[1]]++
		}
		if gain := counts.Gain(); gain.Low <= lead && lead <= gain.High {
			covered++
		}
	}
	assert.InDelta(t, 0.95, float64(covered)/runs, 0.02)
}

func TestAGainFromResultsThatAreAllAlikeIsUncertain(t *testing.T) {
	var counts PairedCounts
	counts[4][4] = 50
	gain := counts.Gain()
	assert.True(t, gain.Low < 0 && gain.High > 0, "%+v", gain)
}
