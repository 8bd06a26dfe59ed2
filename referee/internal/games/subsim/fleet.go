package subsim

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues/subsim"
)

// A Fleet is all that one player has.
type Fleet struct {
	// Subs are in the order of their numbers.
	Subs []Sub `json:"subs"`
	// Mines are those that it has laid, and that have not exploded.
	Mines []Square `json:"mines,omitempty"`
	// Score is the player's so far.
	Score int `json:"score"`
	// Removed is set once the player has been put out of the game.
	Removed bool `json:"removed,omitempty"`
}

func (f *Fleet) apply(event *subsim.Event) {
	switch event.Type {
	case placeEvent:
		f.Subs = append(f.Subs, Sub{X: event.X, Y: event.Y, Shields: valueOf(event)})
	case mineEvent:
		f.Mines = append(f.Mines, squareOf(event))
	case scoreEvent:
		f.Score = valueOf(event)
	case leaveEvent:
		f.Removed = true
	}
}

func (f *Fleet) isAfloat() bool {
	return !f.Removed && slices.ContainsFunc(f.Subs, func(sub Sub) bool { return !sub.Sunk })
}

// strength is the damage that it would take to sink the fleet: each submarine's shields, and one more for its hull.
func (f *Fleet) strength() int {
	if f.Removed {
		return 0
	}
	total := 0
	for _, sub := range f.Subs {
		if !sub.Sunk {
			total += sub.Shields + 1
		}
	}
	return total
}

// These are the indexes of a submarine's charges.
const (
	sonarCharge = iota
	torpedoCharge
	mineCharge
	sprintCharge
	chargeCount
)

// A Sub is one submarine. One that is sunk keeps its last square.
type Sub struct {
	// X is the column, from 1 in the west.
	X int `json:"x"`
	// Y is the row, from 1 in the north.
	Y int `json:"y"`
	// Shields is the damage that it can take without sinking.
	Shields int `json:"shields"`
	// Reactor is the damage to its reactor.
	Reactor int `json:"reactor,omitempty"`
	// Surfaced is set until it dives again.
	Surfaced bool `json:"surfaced,omitempty"`
	// Sunk is set from the turn on which it sank.
	Sunk bool `json:"sunk,omitempty"`
	// Charges are those of the sonar, the torpedo, the mine and the sprint engine.
	Charges [chargeCount]int `json:"charges"`
}

func (s *Sub) square() Square {
	return Square{s.X, s.Y}
}

func (s *Sub) apply(event *subsim.Event) {
	switch event.Type {
	case moveEvent:
		s.X = event.X
		s.Y = event.Y
	case sprintEvent:
		s.X = event.X
		s.Y = event.Y
		s.Charges[sprintCharge] = 0
	case pingEvent:
		s.Charges[sonarCharge] = 0
	case torpedoEvent:
		s.Charges[torpedoCharge] = 0
	case mineEvent:
		s.Charges[mineCharge] = 0
	case dudEvent:
		s.setCharge(event.Device, 0)
	case chargeEvent:
		s.setCharge(event.Device, valueOf(event))
	case strainEvent:
		s.Reactor = valueOf(event)
	case damageEvent:
		s.Shields = valueOf(event)
	case surfaceEvent:
		s.Surfaced = true
	case diveEvent:
		s.Surfaced = false
		s.Shields = valueOf(event)
	case sunkEvent:
		s.Sunk = true
	}
}

func (s *Sub) setCharge(device string, charge int) {
	switch device {
	case sonarDevice:
		s.Charges[sonarCharge] = charge
	case torpedoDevice:
		s.Charges[torpedoCharge] = charge
	case mineDevice:
		s.Charges[mineCharge] = charge
	case sprintDevice:
		s.Charges[sprintCharge] = charge
	}
}
