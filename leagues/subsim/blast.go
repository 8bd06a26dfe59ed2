package subsim

import "slices"

// A blast is a torpedo's or a mine's.
type blast struct {
	at     square
	weapon int
	// owners score for it. There are several only if they laid mines on one square together.
	owners []int
}

// trip takes the mines off these squares, to explode.
func (m *match) trip(squares []square) (blasts []blast) {
	for _, at := range squares {
		if owners := m.mines[at]; owners != nil {
			delete(m.mines, at)
			blasts = append(blasts, blast{at, mine, owners})
		}
	}
	return blasts
}

func around(at square, radius int) (squares []square) {
	for y := at.y - radius; y <= at.y+radius; y++ {
		for x := at.x - radius; x <= at.x+radius; x++ {
			squares = append(squares, square{x, y})
		}
	}
	return squares
}

// explode runs blasts, and the chains that they start. Their order changes nothing: damage adds up, and wrecks still count.
func (m *match) explode(blasts []blast) {
	slices.SortStableFunc(blasts, func(a, b blast) int { return byRow(a.at, b.at) })
	for i := 0; i < len(blasts); i++ {
		b := blasts[i]
		m.resound(b.at, 1, equipmentNames()[b.weapon])
		dealt := make([]int, len(b.owners))
		for s := range m.onMap {
			damage := 2 - s.at.blastDistance(b.at)
			if damage <= 0 {
				continue
			}
			m.hit(s, damage)
			for j, owner := range b.owners {
				if owner != s.seat {
					dealt[j] += damage
				}
			}
		}
		for j, owner := range b.owners {
			m.credit(m.players[owner], b, dealt[j])
		}
		blasts = append(blasts, m.trip(around(b.at, 1))...)
	}
}

func (m *match) resound(at square, radius int, device string) {
	m.note(Event{Type: "blast"}.at(at).of(device).with(radius))
	for p := range m.remaining {
		p.report.hearBlast(at, radius)
	}
}

func (m *match) credit(p *player, b blast, damage int) {
	if damage == 0 || p.fault != nil {
		return
	}
	p.report.addHit(b.weapon, b.at, damage)
	if p.counters[equipmentNames()[b.weapon]+"_damage_dealt"] += damage; b.weapon == torpedo {
		p.counters["torpedo_hits"]++
	}
	m.award(p, damage)
}

// hit makes an ordinary wreck of a submarine that has been melting since an earlier phase.
func (m *match) hit(s *submarine, damage int) {
	m.players[s.seat].counters["damage_taken"] += damage
	sinks := damage > s.shields
	s.shields = max(s.shields-damage, 0)
	m.note(s.event("damage").with(s.shields))
	if (s.fate == afloat && sinks) || (s.fate == melting && s.meltedIn < m.phase) {
		s.fate = wreck
		m.note(s.event("sunk"))
	}
}

// meltDown explodes every reactor that has melted, all at once.
func (m *match) meltDown([]*submarine) {
	var centres []square
	for s := range m.onMap {
		if s.fate == melting {
			centres = append(centres, s.at)
		}
	}
	slices.SortFunc(centres, byRow)
	for s := range m.onMap {
		if slices.Contains(centres, s.at) {
			if s.fate != wreck {
				m.note(s.event("sunk"))
			}
			s.fate = vanished
		}
	}
	for _, at := range centres {
		delete(m.mines, at)
		m.resound(at, 2, "reactor")
	}
	for _, at := range centres {
		m.explode(m.trip(around(at, 2)))
		for s := range m.onMap {
			if damage := 3 - s.at.blastDistance(at); damage > 0 {
				m.hit(s, damage)
			}
		}
	}
}
