package subsimboss

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	// memory is how many turns a contact is worth firing at, and trail how many it is worth sailing to.
	memory, trail = 1, 12
	// calm is how many turns without a hit make it safe to surface.
	calm = 8
	// pingRange is the range at which a ping is worth its turn.
	pingRange         = 7
	usualReactorLimit = 9
)

type square struct{ x, y int }

func (s square) String() string { return fmt.Sprintf("%d|%d", s.x, s.y) }

func (s square) step(direction, squares int) square {
	return square{s.x + squares*[]int{0, 1, 0, -1}[direction], s.y + squares*[]int{-1, 0, 1, 0}[direction]}
}

func (s square) apart(to square) (steps, blast int) {
	dx, dy := max(s.x-to.x, to.x-s.x), max(s.y-to.y, to.y-s.y)
	return dx + dy, max(dx, dy)
}

type contact struct {
	at   square
	turn int
}

type sub struct {
	id, fullShields int
	at, goal        square
	active          bool
	// info has the pairs of its I line, and quiet counts the turns since it was hit.
	info  map[string]int
	quiet int
	// pinged is set if an enemy's ping has just reached it.
	pinged bool
}

// has reports whether any of a store is left. One that is not reported is unlimited.
func (s *sub) has(store string) bool {
	left, limited := s.info[store]
	return !limited || left > 0
}

type fleet struct {
	width, height, size int
	obstacles, mines    map[square]bool
	reactorLimits       map[int]int
	// tightLimits is set if a sonar or a torpedo may be full early.
	tightLimits           bool
	pingsHeard, pingsMade int
	subs                  []*sub
	contacts              []contact
	random                *rand.Rand
}

func (f *fleet) isOpen(at square) bool {
	return at.x >= 1 && at.y >= 1 && at.x <= f.width && at.y <= f.height && !f.obstacles[at]
}

func (f *fleet) anywhere() square {
	for {
		if at := (square{1 + f.random.IntN(f.width), 1 + f.random.IntN(f.height)}); f.isOpen(at) {
			return at
		}
	}
}

func (f *fleet) join() string {
	line := fmt.Sprint("J|Boss", f.random.IntN(1000))
	for range f.size {
		line += "|" + f.anywhere().String()
	}
	return line
}

func (f *fleet) hear(at square, size, turn int) {
	const mineSize, leastSub = 10, 50
	if size == mineSize {
		f.mines[at] = true
	} else if size >= leastSub && !f.obstacles[at] {
		f.contacts = append(f.contacts, contact{at, turn})
	}
}

// endangers reports whether a blast there would reach one of the fleet.
func (f *fleet) endangers(at square) bool {
	return slices.ContainsFunc(f.subs, func(s *sub) bool {
		_, blast := s.at.apart(at)
		return s.info["dead"] == 0 && blast <= 1
	})
}

func (f *fleet) command(turn int) (lines []string) {
	f.contacts = slices.DeleteFunc(f.contacts, func(c contact) bool {
		return turn-c.turn > trail || (c.turn == turn-1 && slices.ContainsFunc(f.subs, func(s *sub) bool { return s.at == c.at }))
	})
	enemyPinged := f.pingsHeard > f.pingsMade
	f.pingsHeard, f.pingsMade = 0, 0
	for _, s := range f.subs {
		seen := s.pinged || (enemyPinged && (len(f.contacts) > 0 || s.quiet < calm))
		if s.pinged = false; s.active {
			kind, values := f.choose(s, turn, seen, enemyPinged)
			if kind == 'P' {
				f.pingsMade++
			}
			lines = append(lines, fmt.Sprintf("%c|%d|%d%s", kind, turn, s.id, values))
		}
	}
	return lines
}

// choose goes down a list of what is worth doing.
func (f *fleet) choose(s *sub, turn int, seen, mayBeSeen bool) (kind byte, values string) {
	for _, c := range slices.Backward(f.contacts) {
		if steps, _ := s.at.apart(c.at); turn-c.turn <= memory && steps <= s.info["torpedo_range"] && s.has("torpedos") && !f.endangers(c.at) {
			return 'F', "|" + c.at.String()
		}
	}
	if direction, squares := f.escape(s); seen && squares >= 2 {
		return 'R', fmt.Sprintf("|%c|%d", "NESW"[direction], squares)
	}
	if s.info["shields"] < s.fullShields && s.quiet >= calm && len(f.contacts) == 0 {
		return 'U', ""
	}
	if s.info["sonar_range"] >= pingRange || (s.info["max_sonar"] == 1 && s.info["sonar_range"] > 1) {
		return 'P', ""
	}
	ahead, free := f.heading(s)
	if behind := s.at.step((ahead+2)%4, 1); s.info["mine_ready"] == 1 && s.has("mines") && free && f.isClear(behind) && !f.holdsOwn(behind) {
		f.mines[behind] = true
		return 'D', "|" + string("NESW"[(ahead+2)%4])
	}

	// Charging what is full would strain the reactor, and a ping never does.
	switch wants := f.wants(s); {
	case len(wants) >= 2 && (!free || (!seen && !mayBeSeen && f.random.IntN(3) > 0)):
		if (wants[0] == "Sonar" || wants[0] == "Torpedo") && !f.tightLimits {
			wants[1] = wants[0]
		}
		return 'S', "|" + wants[0] + "|" + wants[1]
	case len(wants) >= 1 && free:
		return 'M', fmt.Sprintf("|%c|%s", "NESW"[ahead], wants[0])
	}
	return 'P', ""
}

func (f *fleet) isClear(at square) bool { return f.isOpen(at) && !f.mines[at] }

func (f *fleet) holdsOwn(at square) bool {
	return slices.ContainsFunc(f.subs, func(s *sub) bool { return s.at == at })
}

// wants lists the equipment that has room, the most needed first.
func (f *fleet) wants(s *sub) []string {
	need := map[string]int{
		"Torpedo": 2 * (pingRange - s.info["torpedo_range"]), "Sonar": 1,
		"Sprint": 2 * (2 - s.info["sprint_range"]), "Mine": f.random.IntN(10) - 7,
	}
	full := map[string]string{"Torpedo": "max_torpedo", "Sonar": "max_sonar", "Sprint": "max_sprint", "Mine": "mine_ready"}
	wants := slices.DeleteFunc([]string{"Torpedo", "Sprint", "Mine", "Sonar"}, func(name string) bool { return s.info[full[name]] == 1 })
	slices.SortStableFunc(wants, func(a, b string) int { return cmp.Compare(need[b], need[a]) })
	return wants
}

// heading leads toward the latest contact, or else across the sea, and keeps away from known mines.
func (f *fleet) heading(s *sub) (best int, free bool) {
	if steps, _ := s.at.apart(s.goal); !f.isOpen(s.goal) || steps <= 3 || f.random.IntN(30) == 0 {
		s.goal = f.anywhere()
	}
	if len(f.contacts) > 0 {
		if steps, _ := s.at.apart(f.contacts[len(f.contacts)-1].at); steps > 3 {
			s.goal = f.contacts[len(f.contacts)-1].at
		}
	}
	least := 0
	for _, direction := range f.random.Perm(4) {
		to := s.at.step(direction, 1)
		if steps, _ := to.apart(s.goal); f.isClear(to) && (!free || steps < least) {
			best, least, free = direction, steps, true
		}
	}
	return best, free
}

// escape returns the longest sprint that the engine, the reactor and the sea allow.
func (f *fleet) escape(s *sub) (best, longest int) {
	limit, set := f.reactorLimits[s.id]
	if !set {
		limit = usualReactorLimit
	}
	for _, direction := range f.random.Perm(4) {
		squares := 0
		for squares < min(s.info["sprint_range"], limit-s.info["reactor_damage"]-1) && f.isClear(s.at.step(direction, squares+1)) {
			squares++
		}
		if squares > longest {
			best, longest = direction, squares
		}
	}
	return best, longest
}
