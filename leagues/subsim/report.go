package subsim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// A report gathers what one player learns in a turn. Its texts are lines without their type and turn.
type report struct {
	blasts, objects []string
	// pingsHeard are pairs of a submarine's ID and a distance, and sprintsHeard counts by ID.
	pingsHeard   [][2]int
	sprintsHeard map[int]int
	// pings and sprints are everyone's, where noise is counted.
	pings, sprints int
	// hits has the damage dealt, by weapon and square.
	hits [none]map[square]int
}

func (r *report) hearBlast(at square, radius int) {
	r.blasts = append(r.blasts, fmt.Sprint(at, "|", radius))
}

func (r *report) see(at square, size any) { r.objects = append(r.objects, fmt.Sprint(at, "|", size)) }

func (r *report) hearPing(id, distance int) {
	r.pingsHeard = append(r.pingsHeard, [2]int{id, distance})
}

func (r *report) hearSprint(id int) {
	if r.sprintsHeard == nil {
		r.sprintsHeard = map[int]int{}
	}
	r.sprintsHeard[id]++
}

func (r *report) addHit(weapon int, at square, damage int) {
	if r.hits[weapon] == nil {
		r.hits[weapon] = map[square]int{}
	}
	r.hits[weapon][at] += damage
}

func (p *player) tell(lines ...string) {
	for _, line := range lines {
		p.unsent.WriteString(line)
		p.unsent.WriteByte('\n')
	}
}

// sendResults sorts what others caused, so that no order of lines gives their seats away.
func (m *match) sendResults() {
	turn := "|" + strconv.Itoa(m.turn) + "|"
	for p := range m.remaining {
		r := p.report
		p.report = report{}
		tell := func(kind string, texts ...string) {
			for _, text := range texts {
				p.tell(kind + turn + text)
			}
		}
		tell("D", r.blasts...)
		slices.SortFunc(r.pingsHeard, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
		for _, heard := range r.pingsHeard {
			tell("S", fmt.Sprint(heard[0], "|", heard[1]))
		}
		if r.pings > 0 {
			tell("S", strconv.Itoa(r.pings))
		}
		for _, id := range slices.Sorted(maps.Keys(r.sprintsHeard)) {
			tell("R", fmt.Sprint(id, "|", r.sprintsHeard[id]))
		}
		if r.sprints > 0 {
			tell("R", strconv.Itoa(r.sprints))
		}
		tell("O", r.objects...)
		for i, weapon := range []int{torpedo, mine} {
			for _, at := range slices.SortedFunc(maps.Keys(r.hits[weapon]), byRow) {
				tell("TM"[i:i+1], fmt.Sprint(at, "|", r.hits[weapon][at]))
			}
		}
		for _, s := range p.subs {
			tell("I", s.info(m.rules))
		}
		if m.turn > 0 {
			tell("H", strconv.Itoa(p.score))
		}
	}
}
