package sdk

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// maxPaths bounds a tracker's memory and time. Before a silence could pass it, paths that end alike are merged.
const maxPaths = 8192

// A Tracker follows one submarine from public facts alone, by keeping every path that it may have taken.
//
// It is sound: the true cell and the true mines are never ruled out. Tell it the facts in the order that they happened.
type Tracker struct {
	rules  *ocean.Rules
	engine *ocean.Engine
	water  maps.Set
	paths  []path
	// spare is the other buffer that a silence fills.
	spare []path
	// restarts counts the contradictions, which true facts never give.
	restarts int
}

// A path is one history that fits the facts, or several that were merged.
type path struct {
	// trail is the cells that are surely visited.
	trail maps.Set
	mines *mine
	// weight is how likely the path is. It never decides whether a path is kept.
	weight float64
	// The submarine's life lies between these.
	leastLife, mostLife int16
	at                  maps.Cell
}

// NewTracker starts with a submarine that may be on any water cell. The engine must be one for these rules.
func NewTracker(rules *ocean.Rules, engine *ocean.Engine) *Tracker {
	t := &Tracker{rules: rules, engine: engine, water: engine.Map().Water()}
	t.start(rules.Life)
	return t
}

func (t *Tracker) start(leastLife int) {
	for cell := range t.water.All() {
		t.paths = append(t.paths, path{at: cell, trail: maps.SetOf(cell), weight: 1, leastLife: int16(leastLife), mostLife: int16(t.rules.Life)})
	}
}

// Clone returns a copy, to try out what an order would reveal.
func (t *Tracker) Clone() *Tracker {
	clone := *t
	clone.paths, clone.spare = slices.Clone(t.paths), nil
	return &clone
}

// Acted takes an order that the tracked submarine ran. Only its public part is read; a SURFACE needs its sector in N.
func (t *Tracker) Acted(order ocean.Order) {
	target, _ := maps.At(order.X, order.Y)
	switch order.Verb {
	case ocean.Move:
		t.keep(func(p *path) bool { return t.move(p, order.Direction) })
	case ocean.Surface:
		t.keep(func(p *path) bool {
			p.trail = maps.SetOf(p.at)
			p.hurt(t.rules.SurfaceDamage)
			return p.at.Sector() == order.N
		})
	case ocean.Silence:
		t.silence()
	case ocean.Torpedo:
		// Steps over water lead both ways, so the cells that reach the target are those that it reaches.
		from := t.engine.TorpedoRange(target)
		t.keep(func(p *path) bool { return from.Has(p.at) })
		t.explode(order, ownBlastOdds)
	case ocean.Mine:
		t.layMine()
	case ocean.Trigger:
		t.triggerMine(target)
		t.explode(order, ownBlastOdds)
	}
}

// Attacked takes an order that the other submarine ran. Only explosions matter.
func (t *Tracker) Attacked(order ocean.Order) { t.explode(order, 1) }

// Swept takes the answer to the other submarine's sonar.
func (t *Tracker) Swept(sector int, found bool) {
	t.keep(func(p *path) bool { return (p.at.Sector() == sector) == found })
}

// SawLife takes the tracked submarine's life, which tells how near it was to the explosions since the last call.
func (t *Tracker) SawLife(life int) {
	t.keep(func(p *path) bool {
		fits := int(p.leastLife) <= life && life <= int(p.mostLife)
		p.leastLife, p.mostLife = int16(life), int16(life)
		return fits
	})
}

// Cells returns every cell where the submarine may be.
func (t *Tracker) Cells() maps.Set {
	var cells maps.Set
	for i := range t.paths {
		cells.Add(t.paths[i].at)
	}
	return cells
}

// keep drops the paths that do not fit. Facts that fit none were wrong, and the tracker then starts afresh.
func (t *Tracker) keep(fits func(*path) bool) {
	kept := 0
	for i := range t.paths {
		if fits(&t.paths[i]) {
			t.paths[kept] = t.paths[i]
			kept++
		}
	}
	if t.paths = t.paths[:kept]; kept == 0 {
		t.start(0)
		t.restarts++
	}
}

func (t *Tracker) move(p *path, direction maps.Direction) bool {
	ways := 0
	for _, way := range maps.Directions() {
		if _, open := t.step(p, way); open {
			ways++
		}
	}
	next, open := t.step(p, direction)
	if open {
		p.at = next
		p.trail.Add(next)
		p.weight *= moveOdds(ways)
	}
	return open
}

func (t *Tracker) step(p *path, direction maps.Direction) (maps.Cell, bool) {
	next, onMap := p.at.Step(direction)
	return next, onMap && t.water.Has(next) && !p.trail.Has(next)
}

// explode scales the weight of the paths that it hurts by odds.
func (t *Tracker) explode(order ocean.Order, odds float64) {
	var blast ocean.Blast
	switch {
	case order.Verb == ocean.Torpedo && t.rules.Torpedo != nil:
		blast = t.rules.Torpedo.Blast
	case order.Verb == ocean.Trigger && t.rules.Mine != nil:
		blast = t.rules.Mine.Blast
	default:
		return
	}
	target, _ := maps.At(order.X, order.Y)
	for i := range t.paths {
		p := &t.paths[i]
		if damage := blast.Damage(target, p.at); damage > 0 {
			p.hurt(damage)
			p.weight *= odds
		}
	}
}

func (p *path) hurt(damage int) {
	p.leastLife, p.mostLife = max(p.leastLife-int16(damage), 0), max(p.mostLife-int16(damage), 0)
}

func (t *Tracker) silence() {
	if t.rules.Silence == nil {
		return
	}
	reach := t.rules.Silence.Range
	if branches := 1 + min(4*reach, 2*(maps.Size-1)); len(t.paths)*branches > maxPaths {
		t.merge()
	}
	branches := t.spare[:0]
	for _, from := range t.paths {
		first, total := len(branches), silenceOdds(0)
		branches = append(branches, from)
		branches[first].weight *= total
		for _, direction := range maps.Directions() {
			p := from
			for steps := 1; steps <= reach; steps++ {
				next, open := t.step(&p, direction)
				if !open {
					break
				}
				p.at, p.weight = next, from.weight*silenceOdds(steps)
				p.trail.Add(next)
				branches, total = append(branches, p), total+silenceOdds(steps)
			}
		}
		for i := first; i < len(branches); i++ {
			branches[i].weight /= total
		}
	}
	t.paths, t.spare = branches, t.paths
	t.rescale()
}

// merge leaves one path a cell, which allows whatever any of its parts allowed.
func (t *Tracker) merge() {
	var byCell [256][]path
	for _, p := range t.paths {
		byCell[p.at] = append(byCell[p.at], p)
	}
	t.paths = t.paths[:0]
	for _, parts := range byCell {
		if len(parts) == 0 {
			continue
		}
		merged := parts[0]
		for _, p := range parts[1:] {
			merged.trail = merged.trail.Intersect(p.trail)
			merged.leastLife, merged.mostLife = min(merged.leastLife, p.leastLife), max(merged.mostLife, p.mostLife)
			merged.weight += p.weight
		}
		merged.mines = mergeMines(parts)
		t.paths = append(t.paths, merged)
	}
}
