// Sailor is the least that a bot on the SDK can be: it takes the first legal move.
//
//	referee play player-kit/examples/sailor/main.go boss:wood2
package main

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

type sailor struct{}

func (sailor) Place(g *sdk.Game) maps.Cell { return slices.Collect(g.Water().All())[0] }

func (sailor) Turn(g *sdk.Game) []ocean.Order {
	if moves := g.Moves(); len(moves) > 0 {
		return []ocean.Order{sdk.Move(moves[0], ocean.Torpedo)}
	}
	return []ocean.Order{sdk.Surface()}
}

func main() { sdk.Run(sailor{}) }
