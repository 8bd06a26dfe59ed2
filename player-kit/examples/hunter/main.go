// Hunter shows the tracker at work: it closes in on the enemy, and fires once a hit is likely.
//
//	referee play player-kit/examples/hunter/main.go boss:wood2 --league wood2
package main

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

type hunter struct{}

func main() { sdk.Run(hunter{}) }

func (hunter) Place(g *sdk.Game) maps.Cell {
	return slices.MaxFunc(slices.Collect(g.Water().All()), func(a, b maps.Cell) int {
		return room(a, g.Water()) - room(b, g.Water())
	})
}

func (hunter) Turn(g *sdk.Game) []ocean.Order {
	orders := []ocean.Order{sdk.Msg(fmt.Sprintf("you: %d cells, me: %d", g.Enemy.Cells().Len(), g.Self.Cells().Len()))}
	if target, ok := aim(g); ok {
		orders = append(orders, sdk.Torpedo(target))
	}
	return append(orders, sail(g))
}

// aim looks for a shot that is expected to take at least one life more from the enemy than from the hunter.
func aim(g *sdk.Game) (best maps.Cell, found bool) {
	if !g.Ready(ocean.Torpedo) {
		return 0, false
	}
	odds, most := g.Enemy.Odds(), 0.99
	for target := range g.Targets().All() {
		expected := -float64(g.Rules.Torpedo.Damage(target, g.Me.At))
		for cell := range g.Enemy.Cells().All() {
			expected += odds[cell] * float64(g.Rules.Torpedo.Damage(target, cell))
		}
		if expected > most {
			best, most, found = target, expected, true
		}
	}
	return best, found
}

// sail keeps the most room, and among equals heads for torpedo range.
func sail(g *sdk.Game) ocean.Order {
	order, bestScore := sdk.Surface(), -1
	for _, direction := range g.Moves() {
		move := sdk.Move(direction, ocean.Torpedo)
		after := g.After(move)
		score := 100 * room(after.At, g.Water().Minus(after.Visited))
		for steps := 4; steps < 20; steps++ {
			if !g.Engine.Map().Reach(maps.SetOf(after.At), steps).Intersect(g.Enemy.Cells()).Empty() {
				score++
			}
		}
		if score > bestScore {
			order, bestScore = move, score
		}
	}
	return order
}

// room counts the free cells that can be reached from a cell.
func room(from maps.Cell, free maps.Set) int {
	reached := maps.SetOf(from)
	for size := 0; size < reached.Len(); reached = reached.Union(reached.Spread().Intersect(free)) {
		size = reached.Len()
	}
	return reached.Len()
}
