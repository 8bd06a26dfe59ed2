package bosses

import (
	"cmp"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// A shot is an explosion that may be worth setting off. The zero value is none.
type shot struct {
	cell  maps.Cell
	blast ocean.Blast
	fired bool
	// worth is what it would gain by itself.
	worth float64
}

// shots ranks the cells among targets on which an explosion has a real chance.
func (s *situation) shots(targets maps.Set, blast ocean.Blast) []shot {
	const leastWorth = 0.25
	var shots []shot
	for cell := range targets.Intersect(s.g.Enemy.Cells().Surround()).All() {
		candidate := shot{cell: cell, blast: blast, fired: true}
		if candidate.worth, _ = s.gain(candidate, shot{}); candidate.worth > leastWorth {
			shots = append(shots, candidate)
		}
	}
	slices.SortStableFunc(shots, func(a, b shot) int { return cmp.Compare(b.worth, a.worth) })
	return shots
}

// gain is the worth of two explosions together: the damage, the chance to sink the enemy, and what its life will tell.
func (s *situation) gain(first, second shot) (worth, killOdds float64) {
	var reached maps.Set
	for _, each := range [2]shot{first, second} {
		if each.fired {
			reached = reached.Union(s.chart.blast[each.cell])
		}
	}
	if reached.Empty() {
		return 0, 0
	}
	outcomes := [5]float64{1}
	for cell := range reached.All() {
		p, damage := s.odds[cell], first.blast.Damage(first.cell, cell)+second.blast.Damage(second.cell, cell)
		worth += p * float64(min(damage, s.g.EnemyLife))
		if damage >= s.g.EnemyLife {
			killOdds += p
		}
		outcomes[0] -= p
		outcomes[min(damage, len(outcomes)-1)] += p
	}
	return worth + s.Kill*killOdds + s.Knowledge*entropy(outcomes[:]...), killOdds
}
