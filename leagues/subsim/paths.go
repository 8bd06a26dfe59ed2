package subsim

// A pathfinder measures path distances. It keeps its room from one search to the next.
type pathfinder struct {
	*sea
	// searches numbers them, and seen and occupied hold that number for the squares that are so in this one.
	searches       int
	seen, occupied []int
	distances      []int
	reached        []square
}

// reach visits every square within a range, the start included. A path may end on a blocker, but not cross it.
// The result holds until the next search.
func (m *match) reach(from square, most int) *pathfinder {
	p := &m.paths
	if p.searches++; p.seen == nil {
		p.seen, p.occupied, p.distances = make([]int, len(p.blocked)), make([]int, len(p.blocked)), make([]int, len(p.blocked))
	}
	if m.rules.Blockers == "everything" && most > 1 {
		for s := range m.onMap {
			p.occupied[p.index(s.at)] = p.searches
		}
		for at := range m.mines {
			p.occupied[p.index(at)] = p.searches
		}
	}
	p.reached = append(p.reached[:0], from)
	p.seen[p.index(from)], p.distances[p.index(from)] = p.searches, 0
	for next := 0; next < len(p.reached); next++ {
		at := p.reached[next]
		i := p.index(at)
		if p.distances[i] >= most || (next > 0 && (p.blocked[i] || p.occupied[i] == p.searches)) {
			continue
		}
		for _, step := range steps() {
			if to := at.plus(step); p.contains(to) && p.seen[p.index(to)] != p.searches {
				p.seen[p.index(to)], p.distances[p.index(to)], p.reached = p.searches, p.distances[i]+1, append(p.reached, to)
			}
		}
	}
	return p
}

func (p *pathfinder) distance(to square) (steps int, reached bool) {
	return p.distances[p.index(to)], p.seen[p.index(to)] == p.searches
}
