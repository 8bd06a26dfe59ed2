package bosses

import (
	"cmp"
	"math"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

// The admiral weighs up the situation, tries every ordering of a turn's orders, and sails the best few on for a while.
// It counts everything in life, and does a fixed amount of work, so no clock affects its play.
type admiral struct {
	temper
	chart *chart
	// For each number of cells that the enemy must consider: the bits of doubt that are missing, and how seen that is.
	missingDoubt, seenness [maps.Size*maps.Size + 1]float64
	// The enemy's moves since it last used a device bound that device's charge.
	sinceTorpedo, sinceSilence int
}

func (a *admiral) Place(g *sdk.Game) maps.Cell {
	a.chart = newChart(g.Engine.Map())
	for cells := range a.missingDoubt {
		a.missingDoubt[cells] = math.Log2(maps.Size * maps.Size / float64(max(cells, 1)))
		a.seenness[cells] = a.Crowd / (a.Crowd + float64(max(cells-1, 0)))
	}
	// From the middle the most ways lie open, so the first moves tell the enemy least.
	cells := openWater(g)
	offCentre := func(c maps.Cell) float64 { return math.Hypot(float64(c.X()-maps.Size/2), float64(c.Y()-maps.Size/2)) }
	slices.SortStableFunc(cells, func(a, b maps.Cell) int { return cmp.Compare(offCentre(a), offCentre(b)) })
	return pick(g, cells[:1+len(cells)/6])
}

func (a *admiral) Turn(g *sdk.Game) []ocean.Order {
	for _, order := range g.EnemyOrders {
		switch order.Verb {
		case ocean.Move:
			a.sinceTorpedo, a.sinceSilence = a.sinceTorpedo+1, a.sinceSilence+1
		case ocean.Torpedo:
			a.sinceTorpedo = 0
		case ocean.Silence:
			a.sinceSilence = 0
		}
	}
	s := a.assess(g)

	// Sonar and mines give little away, and using them first frees them to be charged again.
	var orders []ocean.Order
	sub := g.Me
	if g.Ready(ocean.Sonar) && s.sonarBits > a.SonarLeastBits {
		orders, sub.Charges[ocean.Sonar] = append(orders, sdk.Sonar(s.sonarSector)), 0
	}
	direction, cells := bestMine(g, sub)
	laid := float64(cells) > a.MineLeastCells
	if laid {
		orders, sub.Charges[ocean.Mine] = append(orders, sdk.Mine(direction)), 0
	}

	orders = append(orders, s.choose(sub)...)
	if direction, cells := bestMine(g, g.After(orders...)); !laid && float64(cells) > a.MineLeastCells {
		orders = append(orders, sdk.Mine(direction))
	}
	return orders
}

// A chart is what never changes in a match.
type chart struct {
	// steps is the distance over water, or far if there is no way.
	steps [256][256]uint8
	// sides lists the water next to each cell, and blast the cells that an explosion there reaches.
	sides [256][]side
	blast [256]maps.Set
}

const far = 255

type side struct {
	direction maps.Direction
	cell      maps.Cell
}

func newChart(sea maps.Map) *chart {
	c := &chart{}
	for from := range sea.Water().All() {
		for to := range c.steps[from] {
			c.steps[from][to] = far
		}
		var reached maps.Set
		for steps, ring := uint8(0), maps.SetOf(from); !ring.Empty(); steps++ {
			for to := range ring.All() {
				c.steps[from][to] = steps
			}
			reached = reached.Union(ring)
			ring = ring.Spread().Intersect(sea.Water()).Minus(reached)
		}
		for _, direction := range maps.Directions() {
			if cell, onMap := from.Step(direction); onMap && sea.Water().Has(cell) {
				c.sides[from] = append(c.sides[from], side{direction, cell})
			}
		}
		c.blast[from] = blastOf(from).Intersect(sea.Water())
	}
	return c
}
