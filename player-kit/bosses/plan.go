package bosses

import (
	"cmp"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

// A plan is a turn in the making.
type plan struct {
	sub ocean.Submarine
	// seen is where the enemy would think the admiral may be.
	seen          maps.Set
	orders        [5]ocean.Order
	count         int
	used          [ocean.Msg]bool
	torpedo, mine shot
	// worth counts what is certain so far. Outlook adds the cost of what follows, weighed by survives: the odds that
	// the game goes on.
	worth, survives, outlook float64
}

func (p *plan) add(order ocean.Order) {
	p.orders[p.count], p.used[order.Verb] = order, true
	p.count++
	if order.Verb <= ocean.Mine {
		p.sub.Charges[order.Verb] = 0
	}
}

// A search goes through the orderings of one turn.
type search struct {
	*situation
	targets []shot
	// The best few plans without and with a silence. Each ends in a different place.
	finalists [2][]plan
}

// How many targets, mines and plans of each kind get a closer look.
const shotsTried, finalistsKept = 2, 4

// choose returns the orders that move and attack.
func (s *situation) choose(sub ocean.Submarine) []ocean.Order {
	x := search{situation: s}
	if missing := s.g.Engine.Missing(&sub, ocean.Torpedo); missing == 0 || missing == 1 {
		x.targets = s.shots(s.g.Engine.Map().Reach(maps.SetOf(sub.At), 1+s.silenceRange+s.torpedoRange), s.torpedo)
	}
	x.extend(&plan{sub: sub, seen: s.g.Self.Cells()})

	mines := s.shots(sub.Mines, s.mine)
	for _, mine := range mines[:min(shotsTried, len(mines))] {
		// A mine that explodes tells the enemy where its owner has been.
		self := s.g.Self.Clone()
		self.Acted(sdk.Trigger(mine.cell))
		x.extend(&plan{sub: sub, seen: self.Cells(), mine: mine, worth: -s.TriggerCost})
	}

	plans := slices.Concat(x.finalists[:]...)
	for i := range plans {
		plans[i].outlook = plans[i].worth - plans[i].survives*s.voyage(&plans[i])
	}
	best := slices.MaxFunc(plans, func(a, b plan) int { return cmp.Compare(a.outlook, b.outlook) })
	return best.orders[:best.count]
}

// extend considers a plan as it is, and with each order that could come next.
func (x *search) extend(p *plan) {
	if p.count > 0 || p.mine.fired {
		x.finish(*p)
	}
	if !p.used[ocean.Torpedo] && x.g.Engine.Missing(&p.sub, ocean.Torpedo) == 0 {
		x.fire(p)
	}
	if p.count == 0 || (p.count == 1 && p.used[ocean.Torpedo]) {
		x.surface(*p)
	}
	if !p.used[ocean.Move] {
		x.move(p)
	}
	if !p.used[ocean.Silence] && x.g.Engine.Missing(&p.sub, ocean.Silence) == 0 {
		x.silence(p)
	}
}

func (x *search) hurt(p *plan, damage int) {
	if damage > 0 {
		p.worth -= x.loss(damage, p.sub.Life)
		p.sub.Life = max(p.sub.Life-damage, 0)
	}
}

func (x *search) fire(p *plan) {
	inRange, tried := x.g.Engine.TorpedoRange(p.sub.At), 0
	for _, target := range x.targets {
		damage := target.blast.Damage(target.cell, p.sub.At)
		if !inRange.Has(target.cell) || damage >= p.sub.Life {
			continue
		}
		next := *p
		next.add(sdk.Torpedo(target.cell))
		next.torpedo, next.seen = target, p.seen.Intersect(x.g.Engine.TorpedoRange(target.cell))
		next.worth -= x.TorpedoCost
		if damage > 0 {
			x.hurt(&next, damage)
			next.seen = next.seen.Intersect(x.chart.blast[target.cell])
		}
		x.extend(&next)
		if damage == 0 {
			tried++
		}
		if tried == shotsTried {
			return
		}
	}
}

// surface is tried when room is short or a kill is in the air, which saves half the search on other turns.
func (x *search) surface(p plan) {
	const shortOfRoom = 40
	killPossible := x.g.EnemyLife <= x.torpedo.DirectDamage+x.mine.DirectDamage && len(x.targets) > 0
	if !killPossible && x.mineNear[p.sub.At] < 0.3 && room(p.sub.At, x.water.Minus(p.sub.Visited)) > shortOfRoom {
		return
	}
	p.add(sdk.Surface())
	p.sub.Visited, p.seen = maps.SetOf(p.sub.At), p.seen.Intersect(maps.Sector(p.sub.At.Sector()))
	if x.hurt(&p, x.g.Rules.SurfaceDamage); p.sub.Life > 0 {
		x.extend(&p)
	} else {
		x.finish(p)
	}
}

func (x *search) move(p *plan) {
	for _, side := range x.chart.sides[p.sub.At] {
		if p.sub.Visited.Has(side.cell) {
			continue
		}
		seen := p.seen.Step(side.direction).Intersect(x.water)
		devices := []ocean.Verb{x.device(&p.sub, seen)}
		if devices[0] != ocean.Silence && !p.used[ocean.Silence] && x.g.Engine.Missing(&p.sub, ocean.Silence) == 1 {
			devices = append(devices, ocean.Silence) // to run silent at once
		}
		for i, device := range devices {
			next := *p
			next.add(sdk.Move(side.direction, device))
			next.sub.At, next.seen = side.cell, seen
			next.sub.Visited.Add(side.cell)
			next.sub.Charges[device]++
			if i == 0 {
				x.extend(&next)
			} else {
				x.silence(&next)
			}
		}
	}
}

func (x *search) silence(p *plan) {
	// The enemy knows the shape of the latest trail, so it rules out the ways that the trail blocks.
	seen := p.seen
	for _, direction := range maps.Directions() {
		front, at := p.seen, p.sub.At
		for steps := 0; steps < x.silenceRange && !front.Empty(); steps++ {
			if next, onMap := at.Step(direction); onMap {
				if at = next; p.sub.Visited.Has(at) {
					break
				}
			}
			front = front.Step(direction).Intersect(x.water)
			seen = seen.Union(front)
		}
	}

	run := func(next plan, direction maps.Direction, steps int) {
		next.add(sdk.Silence(direction, steps))
		next.seen = seen
		next.worth -= x.SilenceCost
		x.extend(&next)
	}
	run(*p, maps.North, 0)
	for _, direction := range maps.Directions() {
		next := *p
		for steps := 1; steps <= x.silenceRange; steps++ {
			cell, onMap := next.sub.At.Step(direction)
			if !onMap || !x.water.Has(cell) || next.sub.Visited.Has(cell) {
				break
			}
			next.sub.At = cell
			next.sub.Visited.Add(cell)
			run(next, direction, steps)
		}
	}
}

// finish prices a whole turn, and keeps it if it is among the best so far.
func (x *search) finish(p plan) {
	if p.mine.fired && !x.trigger(&p) {
		return
	}
	gain, killOdds := x.gain(p.torpedo, p.mine)
	p.survives = 1 - killOdds
	cost := x.threat(p.sub.At, p.seen, p.sub.Life) + x.Stealth*x.missingDoubt[p.seen.Len()]
	if !p.used[ocean.Move] {
		cost += x.Standstill
	}
	if missing := x.g.Engine.Missing(&p.sub, ocean.Torpedo); missing == 0 || missing == 1 {
		cost -= x.Pounce * x.focus * x.exposed[p.sub.At]
	}
	p.worth += gain - p.survives*cost
	if p.sub.Life == 0 {
		p.worth -= 1e6 // only if nothing else can be done
	}

	kind := &x.finalists[0]
	if p.used[ocean.Silence] {
		kind = &x.finalists[1]
	}
	if len(*kind) == finalistsKept && p.worth <= (*kind)[finalistsKept-1].outlook {
		return
	}
	p.outlook = p.worth - p.survives*x.glance(&p)
	rival := slices.IndexFunc(*kind, func(other plan) bool { return other.sub.At == p.sub.At && other.sub.Visited == p.sub.Visited })
	switch {
	case rival < 0:
		*kind = append(*kind, p)
	case p.outlook > (*kind)[rival].outlook:
		(*kind)[rival] = p
	default:
		return
	}
	slices.SortStableFunc(*kind, func(a, b plan) int { return cmp.Compare(b.outlook, a.outlook) })
	*kind = (*kind)[:min(len(*kind), finalistsKept)]
}

// trigger puts the plan's TRIGGER first or last, whichever hurts less, and reports whether the admiral survives it.
func (x *search) trigger(p *plan) bool {
	first, last := p.mine.blast.Damage(p.mine.cell, x.g.Me.At), p.mine.blast.Damage(p.mine.cell, p.sub.At)
	p.add(sdk.Trigger(p.mine.cell))
	if first <= last {
		copy(p.orders[1:p.count], p.orders[:p.count-1])
		p.orders[0] = sdk.Trigger(p.mine.cell)
	}
	x.hurt(p, min(first, last))
	return p.sub.Life > 0
}
