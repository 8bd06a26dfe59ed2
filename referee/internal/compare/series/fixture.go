package series

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// A fixture is one game of a plan.
//
// Games are numbered from 0, round by round. In a round, every pairing plays one pair of games on the round's seed.
type fixture struct {
	// pairing is an index in the plan's pairings.
	pairing int
	round   int
	// bots has each seat's index in the plan's Bots.
	bots [2]int
	seed int64
}

func (p *Plan) fixture(pairings [][2]int, game int) fixture {
	pair := game / 2
	f := fixture{pairing: pair % len(pairings), round: pair / len(pairings)}
	f.seed = pairs.SeedOf(p.Seed, f.round)
	f.bots = pairings[f.pairing]
	if game%2 == 1 {
		slices.Reverse(f.bots[:])
	}
	return f
}
