package subsim

import "strconv"

// The equipment, by index in a submarine's charges.
const (
	sonar = iota
	torpedo
	mine
	sprint
	none
)

func equipmentNames() []string { return []string{"sonar", "torpedo", "mine", "sprint", "none"} }

// A fate is how far a submarine is from being afloat.
type fate int

const (
	afloat fate = iota
	// A melting submarine is sunk, and will explode this turn.
	melting
	// A wreck stays on the map until the turn ends.
	wreck
	// A vanished submarine has left the map this turn, and still reports its square.
	vanished
	gone
)

type submarine struct {
	Sub
	seat, id int
	at       square
	fate     fate
	// meltedIn is the phase of its meltdown.
	meltedIn int

	shields, reactorDamage int
	// surfaceTurns counts down while it is surfaced.
	surfaceTurns int
	charges      [none]int
	// command is nil until one has come for this turn.
	command *command
}

func (s *submarine) isActive() bool { return s.fate == afloat && s.surfaceTurns == 0 }

func (s *submarine) isFull(equipment int) bool {
	return equipment == none || s.charges[equipment] >= [none]int{s.MaxSonarCharge, s.MaxTorpedoCharge, s.MaxMineCharge, s.MaxSprintCharge}[equipment]
}

func (s *submarine) rangeOf(equipment int, rules *Rules) int {
	switch charge := s.charges[equipment]; {
	case equipment == torpedo:
		return max(charge-1, 0)
	case equipment == sonar && charge > 0:
		return charge + 1
	case equipment == sprint && charge >= 3:
		return charge/3 + 1
	}
	return rules.UnchargedRange
}

// spend takes one round from a store, and reports whether there was one.
func spend(store *int) bool {
	if *store > 0 {
		*store--
		return true
	}
	return *store == unlimited
}

// info is the submarine's I line, after its turn.
func (s *submarine) info(rules *Rules) string {
	at, active := s.at, "|0"
	if s.fate == gone {
		at = square{}
	} else if s.isActive() {
		active = "|1"
	}
	line := append(make([]byte, 0, 96), strconv.Itoa(s.id)+"|"+at.String()+active...)
	add := func(applies bool, key string, value int) {
		if applies {
			line = strconv.AppendInt(append(append(append(line, '|'), key...), '='), int64(value), 10)
		}
	}
	add(true, "shields", s.shields)
	add(s.Size != 100, "size", s.Size)
	add(s.Torpedoes != unlimited, "torpedos", s.Torpedoes)
	add(s.Mines != unlimited, "mines", s.Mines)
	for _, equipment := range []int{sonar, sprint, torpedo} {
		name, reach := equipmentNames()[equipment], s.rangeOf(equipment, rules)
		add(reach > 0, name+"_range", reach)
		add(s.isFull(equipment), "max_"+name, 1)
	}
	add(s.isFull(mine), "mine_ready", 1)
	add(s.surfaceTurns > 0, "surface_remain", s.surfaceTurns)
	add(s.reactorDamage > 0, "reactor_damage", s.reactorDamage)
	add(s.fate != afloat, "dead", 1)
	return string(line)
}
