// Hunter shows the tracker at work: it closes in on the enemy, and fires once a hit is likely.
//
//	referee play player-kit/examples/hunter/main.go boss:wood2 --league wood2
package main

import (
	"fmt"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

const (
	// minAdvantage is just under one life, so that rounding cannot spoil a sure hit.
	minAdvantage = 0.99
	// The hunter is drawn to an enemy within farSteps, and comes no closer than nearSteps on purpose.
	nearSteps = 4
	farSteps  = 20
	// roomWeight makes one cell of room count for more than any closeness to the enemy.
	roomWeight = 100
)

type hunter struct{}

func main() { sdk.Run(hunter{}) }

// Place starts in the largest body of water: some maps have lakes.
func (hunter) Place(g *sdk.Game) maps.Cell {
	var best maps.Cell
	mostRoom := 0
	for cell := range g.Water().All() {
		if cells := room(cell, g.Water()); cells > mostRoom {
			best = cell
			mostRoom = cells
		}
	}
	return best
}

// Turn shows what each side knows of the other, fires if that pays, and moves.
func (hunter) Turn(g *sdk.Game) []ocean.Order {
	knowledge := fmt.Sprintf("you: %d cells, me: %d", g.Enemy.Cells().Len(), g.Self.Cells().Len())
	orders := []ocean.Order{sdk.Msg(knowledge)}
	sdk.LogEnemy(g.Enemy.Cells())
	sdk.DrawHeat("odds", g.Enemy.Odds())
	sdk.LogNumber("my_cells", float64(g.Self.Cells().Len()))
	if target, ok := aim(g); ok {
		sdk.DrawMarks("range", g.Targets())
		sdk.DrawLabel("range", target, "fire")
		orders = append(orders, sdk.Torpedo(target))
	}
	return append(orders, sail(g))
}

// aim looks for a shot that is expected to take at least one life more from the enemy than from the hunter.
func aim(g *sdk.Game) (maps.Cell, bool) {
	if !g.Ready(ocean.Torpedo) {
		return 0, false
	}
	odds := g.Enemy.Odds()
	var best maps.Cell
	bestAdvantage := minAdvantage
	for target := range g.Targets().All() {
		advantage := -float64(g.Rules.Torpedo.Damage(target, g.Me.At))
		for cell := range g.Enemy.Cells().All() {
			advantage += odds[cell] * float64(g.Rules.Torpedo.Damage(target, cell))
		}
		if advantage > bestAdvantage {
			best = target
			bestAdvantage = advantage
		}
	}
	return best, bestAdvantage > minAdvantage
}

// sail takes the move that leaves the most room, and among equals heads for the enemy. With no move, it surfaces.
func sail(g *sdk.Game) ocean.Order {
	best := sdk.Surface()
	bestScore := -1
	for _, direction := range g.Moves() {
		move := sdk.Move(direction, ocean.Torpedo)
		after := g.After(move)
		free := g.Water().Minus(after.Visited)
		score := roomWeight*room(after.At, free) + closeness(g, after.At)
		if score > bestScore {
			best = move
			bestScore = score
		}
	}
	return best
}

// closeness grows by one for each step that a cell is nearer to where the enemy may be.
func closeness(g *sdk.Game, from maps.Cell) int {
	enemy := g.Enemy.Cells()
	for steps := nearSteps; steps < farSteps; steps++ {
		reached := g.Engine.Map().Reach(maps.SetOf(from), steps)
		if !reached.Intersect(enemy).Empty() {
			return farSteps - steps
		}
	}
	return 0
}

// room counts a cell and the free cells that can be reached from it.
func room(from maps.Cell, free maps.Set) int {
	reached := maps.SetOf(from)
	for {
		further := reached.Union(reached.Spread().Intersect(free))
		if further == reached {
			return reached.Len()
		}
		reached = further
	}
}
