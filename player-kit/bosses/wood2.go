package bosses

import (
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// wood2 hugs walls, follows the enemy's moves, and fires once few cells are left where the enemy may be.
type wood2 struct {
	engine *ocean.Engine
	me     ocean.Submarine
	enemy  maps.Set
}

func newWood2(engine *ocean.Engine, second bool) *wood2 {
	sea := engine.Map()
	var lake maps.Set
	for cell := range sea.Water().All() {
		if reach := sea.Reach(maps.SetOf(cell), maps.Size*maps.Size); reach.Len() > lake.Len() {
			lake = reach
		}
	}
	cells := slices.Collect(lake.All())
	start := cells[len(cells)/4]
	if second {
		start = cells[len(cells)*3/4]
	}
	return &wood2{engine: engine, me: ocean.Submarine{At: start, Visited: maps.SetOf(start)}, enemy: sea.Water()}
}

func (b *wood2) answer(revealed string) string {
	b.follow(revealed)
	var orders []string
	if target, ok := b.aim(); ok {
		orders = append(orders, "TORPEDO "+target.String())
		b.me.Charges[ocean.Torpedo] = 0
	}
	return strings.Join(append(orders, b.move().String()), "|")
}

func (b *wood2) follow(revealed string) {
	water := b.engine.Map().Water()
	for _, order := range ocean.AppendOrders(nil, revealed) {
		switch order.Verb {
		case ocean.Move:
			b.enemy = b.enemy.Step(order.Direction).Intersect(water)
		case ocean.Silence:
			b.enemy = water
		}
	}
}

func (b *wood2) aim() (best maps.Cell, found bool) {
	if b.engine.Missing(&b.me, ocean.Torpedo) != 0 {
		return 0, false
	}
	mostCovered := b.enemy.Len() / 3
	for target := range b.engine.TorpedoRange(b.me.At).All() {
		blast := maps.SetOf(target).Surround()
		if covered := blast.Intersect(b.enemy).Len(); covered > mostCovered && !blast.Has(b.me.At) {
			best, mostCovered, found = target, covered, true
		}
	}
	return best, found
}

func (b *wood2) move() ocean.Order {
	free := b.engine.Map().Water().Minus(b.me.Visited)
	order, next, bestScore := ocean.Order{Verb: ocean.Surface}, b.me.At, 0
	for _, direction := range maps.Directions() {
		cell, onMap := b.me.At.Step(direction)
		if !onMap || !free.Has(cell) {
			continue
		}
		room := maps.SetOf(cell)
		for grown := 0; grown < room.Len(); room = room.Spread().Intersect(free) {
			grown = room.Len()
		}
		if score := 10*room.Len() - maps.SetOf(cell).Spread().Intersect(free).Len(); score > bestScore {
			order, next, bestScore = ocean.Order{Verb: ocean.Move, Direction: direction}, cell, score
		}
	}
	if order.Verb == ocean.Surface {
		b.me.Visited = maps.Set{}
	} else if b.engine.Missing(&b.me, ocean.Torpedo) > 0 {
		order.Device = ocean.Torpedo
		b.me.Charges[ocean.Torpedo]++
	}
	b.me.At = next
	b.me.Visited.Add(next)
	return order
}
