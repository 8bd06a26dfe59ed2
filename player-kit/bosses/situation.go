package bosses

import (
	"math"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

// A situation is what the admiral works out once a turn.
type situation struct {
	*admiral
	g     *sdk.Game
	water maps.Set
	// The league's numbers, which are zero for a device that it lacks.
	torpedo, mine              ocean.Blast
	torpedoRange, silenceRange int

	// odds is where the enemy is, and focus the share of a direct hit that the best shot at it would do.
	odds  *sdk.Odds
	focus float64
	// sonarBits is what a sweep of sonarSector would tell.
	sonarSector int
	sonarBits   float64

	// For each cell: the odds of an enemy mine on it, and of one that reaches it.
	mineOn, mineNear sdk.Odds
	// For each cell: the odds that the enemy is placed to hit it next turn, and how near the enemy is, from 0 to 1.
	exposed, near sdk.Odds
	enemyArmed    bool

	// stepCost is what each cell costs a voyage, and seenCost what it adds for a submarine whose cell is known.
	stepCost, seenCost sdk.Odds
}

func (a *admiral) assess(g *sdk.Game) *situation {
	s := &situation{admiral: a, g: g, water: g.Water(), odds: g.Enemy.Odds()}
	if g.Rules.Allows(ocean.Torpedo) {
		s.torpedo, s.torpedoRange = g.Rules.Torpedo.Blast, g.Rules.Torpedo.Range
		s.enemyArmed = a.sinceTorpedo+1 >= g.Rules.Torpedo.Charges
	}
	if g.Rules.Allows(ocean.Silence) {
		s.silenceRange = g.Rules.Silence.Range
	}
	if g.Rules.Allows(ocean.Mine) {
		s.mine, s.mineOn = g.Rules.Mine.Blast, *g.Enemy.MineOdds()
	}
	s.sonarSector, s.sonarBits = bestSector(s.odds)
	s.locateEnemy()
	s.priceCells()
	return s
}

func (s *situation) locateEnemy() {
	var strike, nearness [256]float64
	canSneak := s.silenceRange > 0 && s.sinceSilence >= s.g.Rules.Silence.Charges
	for steps := range far {
		// The enemy can move before it fires, and a blast reaches up to two steps further.
		beyond := steps - s.torpedoRange - 1
		switch {
		case beyond <= 0:
			strike[steps] = 1
		case beyond <= 2:
			strike[steps] = 0.7 - 0.2*float64(beyond)
		}
		if canSneak && beyond <= s.silenceRange+1 {
			strike[steps] += (1 - strike[steps]) * min(s.SilentApproach, 1)
		}
		nearness[steps] = max(0, min(1, 1-float64(beyond+1)/12))
	}

	var aim sdk.Odds
	for enemy := range s.water.All() {
		p := s.odds[enemy]
		if p < 1e-3 {
			continue
		}
		for cell, steps := range &s.chart.steps[enemy] {
			s.exposed[cell] += p * strike[steps]
			s.near[cell] += p * nearness[steps]
		}
		aim[enemy] += p / 2
		for cell := range s.chart.blast[enemy].All() {
			aim[cell] += p / 2
			s.focus = max(s.focus, aim[cell])
		}
	}
}

func (s *situation) priceCells() {
	mined, chase := s.g.Me.Mines.Surround(), s.Chase
	if s.g.Me.Life <= s.g.EnemyLife {
		chase += s.Urgency * float64(s.g.Turn) / float64(s.g.Rules.MaxTurns)
	}
	for cell := range s.water.All() {
		safe := 1.0
		for near := range s.chart.blast[cell].All() {
			safe *= 1 - s.mineOn[near]
		}
		s.mineNear[cell] = 1 - safe
		danger := s.mineNear[cell]*float64(s.mine.SplashDamage) + s.mineOn[cell]*float64(s.mine.DirectDamage-s.mine.SplashDamage)

		shot := float64(s.torpedo.DirectDamage) / 2
		s.stepCost[cell] = s.Mines*danger + chase*shot*s.focus*(1-s.near[cell])
		if mined.Has(cell) {
			s.stepCost[cell] += s.Unmined
		}
		s.seenCost[cell] = s.MinesWhenSeen*danger + s.Torpedoes*shot*s.exposed[cell]
	}
}

// loss is what damage costs a submarine with this much life.
func (s *situation) loss(damage, life int) float64 {
	cost := float64(min(damage, life)) * (1 + s.Frailty/float64(max(life, 1)))
	if damage >= life {
		cost += s.Death
	}
	return cost
}

// threat is the expected loss to the enemy's next turn, if it has narrowed the search to the cells in seen.
func (s *situation) threat(at maps.Cell, seen maps.Set, life int) float64 {
	aim := float64(seen.Intersect(s.chart.blast[at]).Len()+1) / float64(2*max(seen.Len(), 1))
	fires := max(0, min(1, (aim-s.AimLow)/s.AimSpan))
	if fires == 0 {
		return 0
	}
	inRange := 0.0
	if s.enemyArmed {
		inRange = s.exposed[at]
	}
	torpedoes := [3]chance{{1 - inRange, 0}, {inRange * (1 - aim), s.torpedo.SplashDamage}, {inRange * aim, s.torpedo.DirectDamage}}
	mines := [3]chance{{1 - s.mineNear[at], 0}, {s.mineNear[at] - s.mineOn[at], s.mine.SplashDamage}, {s.mineOn[at], s.mine.DirectDamage}}
	expected := 0.0
	for _, torpedo := range torpedoes {
		for _, mine := range mines {
			expected += torpedo.odds * mine.odds * s.loss(torpedo.damage+mine.damage, life)
		}
	}
	return s.Fear * fires * expected
}

type chance struct {
	odds   float64
	damage int
}

// device chooses what a MOVE charges.
func (s *situation) device(sub *ocean.Submarine, seen maps.Set) ocean.Verb {
	wants := [...]float64{
		ocean.Torpedo: 1000,
		ocean.Sonar:   s.WantSonar * s.sonarBits,
		ocean.Silence: s.WantSilence + s.WantSilenceWhenSeen*s.seenness[seen.Len()],
		ocean.Mine:    1 - s.MineGlut*float64(sub.Mines.Len()),
	}
	best, most := ocean.NoVerb, math.Inf(-1)
	for _, device := range ocean.Devices() {
		missing, charges := s.g.Engine.Missing(sub, device), sub.Charges[device]
		if missing <= 0 {
			continue
		}
		if want := wants[device] + s.WantStarted*float64(charges)/float64(charges+missing); want > most {
			best, most = device, want
		}
	}
	return best
}
