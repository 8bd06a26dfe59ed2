package ocean

import "github.com/periscope-referee/periscope/maps"

// An Engine plays one league on one map. It never changes, so goroutines may share it.
type Engine struct {
	sea     maps.Map
	water   maps.Set
	allowed [256]bool
	// full is the charges that each device needs.
	full         [Mine + 1]int
	torpedoRange [256]maps.Set
	torpedoBlast Blast
	mineBlast    Blast

	life, surfaceDamage, silenceRange, maxTurns, maxOrders int
}

// NewEngine prepares the tables for a league and a map.
func NewEngine(rules *Rules, sea maps.Map) (*Engine, error) {
	if err := rules.Validate(); err != nil {
		return nil, err
	}
	e := &Engine{
		sea: sea, water: sea.Water(),
		life: rules.Life, surfaceDamage: rules.SurfaceDamage, maxTurns: rules.MaxTurns, maxOrders: rules.MaxOrders,
	}
	for _, name := range rules.Orders {
		e.allowed[parseVerb(name)] = true
	}
	for _, device := range Devices() {
		e.full[device], _ = rules.charges(device)
	}
	if e.allowed[Torpedo] {
		e.torpedoBlast = rules.Torpedo.Blast
		for cell := range e.water.All() {
			e.torpedoRange[cell] = sea.Reach(maps.SetOf(cell), rules.Torpedo.Range)
		}
	}
	if e.allowed[Silence] {
		e.silenceRange = rules.Silence.Range
	}
	if e.allowed[Mine] {
		e.mineBlast = rules.Mine.Blast
	}
	return e, nil
}

// Map is the sea that the engine plays on.
func (e *Engine) Map() maps.Map { return e.sea }

// TorpedoRange returns the cells that a torpedo reaches from a cell, that cell included.
func (e *Engine) TorpedoRange(from maps.Cell) maps.Set { return e.torpedoRange[from] }

// Start returns the state after the two placements.
func (e *Engine) Start(seat0, seat1 maps.Cell) State {
	var s State
	for seat, at := range [2]maps.Cell{seat0, seat1} {
		s.Subs[seat] = Submarine{At: at, Life: e.life, Visited: maps.SetOf(at)}
		s.Scores[seat] = e.life
	}
	return s
}

// Missing is how many more charges a device needs, or -1 if the league lacks it.
func (e *Engine) Missing(sub *Submarine, device Verb) int {
	if !device.isDevice() || !e.allowed[device] {
		return -1
	}
	return e.full[device] - sub.Charges[device]
}

// Damage is the life that an explosion on one cell takes from a submarine on another.
func (b Blast) Damage(explosion, submarine maps.Cell) int {
	switch {
	case explosion == submarine:
		return b.DirectDamage
	case explosion.Touches(submarine):
		return b.SplashDamage
	}
	return 0
}
