package sonarboss

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/player-kit/testdata/duel"
)

func TestTheBossBeatsRandom(t *testing.T) {
	for name, rules := range map[string]sonar.Rules{
		"the defaults": {Size: 16}, "hidden hits": {Size: 16, HideHits: true}, "one shot": {Size: 10, Ships: 3, OneShot: true},
	} {
		const games = 20
		rules.MaxTurns = 600
		wins := 0
		for i := range games {
			seat, bots := i%2, []duel.Bot{PlayRandom, PlayRandom}
			bots[seat] = Play
			result, _ := duel.Play(t, &rules, game.Setup{Seats: 2, Seed: int64(i / 2)}, bots...)
			assert.Empty(t, result.Faults)
			assert.Zero(t, result.Counters[seat]["own_hits"])
			if result.Winner != nil && *result.Winner == seat && result.Cause == game.Sunk {
				wins++
			}
		}
		assert.GreaterOrEqual(t, wins, games*9/10, name)
	}
}

func TestFourBossesPlayToTheEnd(t *testing.T) {
	for seed := range int64(5) {
		result, _ := duel.Play(t, &sonar.Rules{Size: 16, MaxTurns: 600}, game.Setup{Seats: 4, Seed: seed}, Play, Play, Play, Play)
		assert.Equal(t, game.Sunk, result.Cause)
		assert.Empty(t, result.Faults)
	}
}
