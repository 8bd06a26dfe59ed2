package subsim

import (
	"maps"
	"slices"
)

const (
	// earshot is the path distance at which a sprint is heard.
	earshot      = 4
	mineSize     = 10
	obstacleSize = "4294967295"
)

func (m *match) sleep(actors []*submarine) {
	for _, s := range actors {
		m.charge(s)
	}
}

// charge puts power into the reactor's damage if the equipment cannot take it.
func (m *match) charge(s *submarine) {
	for _, equipment := range s.command.equipment {
		if s.isFull(equipment) {
			m.strain(s, 1)
			continue
		}
		s.charges[equipment]++
		m.note(s.event("charge").of(equipmentNames()[equipment]).with(s.charges[equipment]))
	}
}

func (m *match) strain(s *submarine, damage int) {
	s.reactorDamage += damage
	m.note(s.event("strain").with(s.reactorDamage))
	if s.reactorDamage >= s.MaxReactorDamage && s.fate == afloat {
		s.fate, s.meltedIn = melting, m.phase
		m.players[s.seat].counters["meltdowns"]++
		m.note(s.event("meltdown"))
	}
}

func (m *match) move(actors []*submarine) {
	var tripped []square
	for _, s := range actors {
		to := s.at.plus(s.command.step)
		if !m.sea.isOpen(to) {
			s.command.illegal = "Illegal move command"
			continue
		}
		s.at, tripped = to, append(tripped, to)
		m.note(s.event("move").at(to))
		m.charge(s)
	}
	m.explode(m.trip(tripped))
}

func (m *match) sprint(actors []*submarine) {
	// Each sprint is heard from where all were before, or from where all are after.
	var runners []*submarine
	hearers := map[*submarine]map[*submarine]bool{}
	for _, s := range actors {
		inRange := s.command.distance <= s.rangeOf(sprint, m.rules)
		if s.charges[sprint] = 0; !inRange {
			m.note(s.event("dud").of("sprint"))
			m.countNoise(s, "sprints")
			continue
		}
		runners, hearers[s] = append(runners, s), map[*submarine]bool{}
		m.listen(s, hearers[s])
	}
	var tripped []square
	for _, s := range runners {
		m.run(s)
		tripped = append(tripped, s.at)
	}
	m.explode(m.trip(tripped))

	for _, s := range runners {
		if s.command.illegal != "" {
			continue
		}
		m.countNoise(s, "sprints")
		m.listen(s, hearers[s])
		for hearer := range hearers[s] {
			m.players[hearer.seat].report.hearSprint(hearer.id)
		}
	}
}

// run stops on the first mine.
func (m *match) run(s *submarine) {
	c := s.command
	for left := c.distance; left > 0 && c.illegal == ""; left-- {
		if to := s.at.plus(c.step); !m.sea.isOpen(to) {
			c.illegal = "Illegal sprint command"
		} else if s.at = to; m.mines[to] != nil {
			break
		}
	}
	m.note(s.event("sprint").at(s.at))
	if s.reactorDamage+c.distance >= s.MaxReactorDamage {
		m.strain(s, c.distance)
	}
}

func (m *match) listen(runner *submarine, hearers map[*submarine]bool) {
	if m.rules.Noise != "local" {
		return
	}
	paths := m.reach(runner.at, earshot)
	for s := range m.onMap {
		if _, reached := paths.distance(s.at); reached && s.seat != runner.seat {
			hearers[s] = true
		}
	}
}

func (m *match) countNoise(s *submarine, kind string) {
	m.players[s.seat].counters[kind]++
	for p := range m.remaining {
		if m.rules.Noise == "counted" && kind == "pings" {
			p.report.pings++
		} else if m.rules.Noise == "counted" {
			p.report.sprints++
		}
	}
}

func (m *match) layMines(actors []*submarine) {
	layers := map[square][]int{}
	for _, s := range actors {
		at := s.at.plus(s.command.step)
		if !m.sea.isOpen(at) {
			s.command.illegal = "Illegal mine command"
			continue
		}
		charged := s.isFull(mine)
		if s.charges[mine] = 0; !spend(&s.Mines) || !charged {
			m.note(s.event("dud").of("mine"))
			continue
		}
		layers[at] = append(layers[at], s.seat)
		m.players[s.seat].counters["mines_laid"]++
		m.note(s.event("mine").at(at))
	}

	var blasts []blast
	for _, at := range slices.SortedFunc(maps.Keys(layers), byRow) {
		switch owners := layers[at]; {
		case m.mines[at] != nil:
			blasts = append(blasts, m.trip([]square{at})...)
		case m.holdsSub(at):
			for _, owner := range owners {
				blasts = append(blasts, blast{at, mine, []int{owner}})
			}
		case len(owners) > 1: // neither is the older
			blasts = append(blasts, blast{at, mine, slices.Compact(owners)})
		default:
			m.mines[at] = owners
		}
	}
	m.explode(blasts)
}

func (m *match) holdsSub(at square) bool {
	for s := range m.onMap {
		if s.at == at {
			return true
		}
	}
	return false
}

func (m *match) fire(actors []*submarine) {
	var blasts []blast
	for _, s := range actors {
		target, reach := s.command.target, s.rangeOf(torpedo, m.rules)
		if !m.sea.isOpen(target) {
			s.command.illegal = "Illegal fire command"
			continue
		}
		s.charges[torpedo] = 0
		m.players[s.seat].counters["torpedoes_fired"]++
		if _, reached := m.reach(s.at, reach).distance(target); !spend(&s.Torpedoes) || reach < 1 || !reached {
			m.note(s.event("dud").of("torpedo"))
			continue
		}
		blasts = append(blasts, blast{target, torpedo, []int{s.seat}})
		m.note(s.event("torpedo").at(target))
	}
	for _, b := range blasts {
		delete(m.mines, b.at)
	}
	m.explode(blasts)
}

func (m *match) surface(actors []*submarine) {
	for _, s := range actors {
		if s.surfaceTurns = s.SurfaceTurns; s.surfaceTurns > 0 {
			m.players[s.seat].counters["surfacings"]++
			m.note(s.event("surface"))
		}
	}
	for s := range m.onMap {
		if s.fate != afloat || s.surfaceTurns == 0 {
			continue
		}
		if s.surfaceTurns--; s.surfaceTurns == 0 {
			s.shields = min(s.shields+1, s.MaxShields)
			m.note(s.event("dive").with(s.shields))
		}
	}
}

func (m *match) ping(actors []*submarine) {
	if len(actors) == 0 {
		return
	}
	sizes := map[square]int{}
	for s := range m.onMap {
		if s.surfaceTurns == 0 {
			sizes[s.at] += s.Size
		}
	}
	for _, s := range actors {
		reach := s.rangeOf(sonar, m.rules)
		s.charges[sonar] = 0
		m.countNoise(s, "pings")
		m.note(s.event("ping").with(reach))
		paths := m.reach(s.at, reach)
		m.echo(m.players[s.seat], paths.reached[1:], sizes)
		for other := range m.onMap {
			if distance, reached := paths.distance(other.at); reached && distance > 0 && other.seat != s.seat && other.surfaceTurns == 0 && m.rules.Noise == "local" {
				m.players[other.seat].report.hearPing(other.id, distance)
			}
		}
	}
}

// echo reports the squares that are not empty.
func (m *match) echo(p *player, reached []square, sizeOfSubs map[square]int) {
	slices.SortFunc(reached, byRow)
	for _, at := range reached {
		size := sizeOfSubs[at]
		if m.mines[at] != nil {
			size += mineSize
		}
		if !m.sea.isOpen(at) {
			p.report.see(at, obstacleSize)
		} else if size > 0 {
			p.report.see(at, size)
			m.note(Event{Type: "contact", Seat: new(p.seat)}.at(at).with(size))
		}
	}
}
