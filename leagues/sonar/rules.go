// Package sonar is Cameron Browne's Sonar: hidden fleets drift across a hexagonal torus, and each miss tells how far
// the nearest submarine is. docs/sonar.md has the rules and the protocol.
package sonar

import (
	"cmp"

	"github.com/periscope-referee/periscope/leagues/game"
)

// Rules are a Sonar league's settings.
type Rules struct {
	// The rows of the sea, an even number. Each has twice as many cells.
	Size int `json:"size" jsonschema:"minimum=4,maximum=24"`
	// The submarines in each fleet. With 0 they are 6, 4 or 3, for two, three or four players.
	Ships int `json:"ships" jsonschema:"minimum=0,maximum=16"`
	// Whether a turn has one shot, and not one for each submarine afloat.
	OneShot bool `json:"one_shot"`
	// Whether an enemy's damaged segments go out of sight again.
	HideHits bool `json:"hide_hits"`
	// The game ends after this many turns of all seats together.
	MaxTurns int `json:"max_turns" jsonschema:"minimum=1,maximum=4000"`
}

// Definition is the game as league files and replays name it.
func Definition() game.Definition {
	return game.Definition{
		Name:     "sonar",
		Revision: 1,
		NewRules: func() game.Rules { return &Rules{} },
		NewEvent: func() game.Event { return &Event{} },
	}
}

// Seats gives the fewest and the most players.
func (r *Rules) Seats() (fewest, most int) { return 2, 4 }

// Validate leaves it to NewGame whether the fleets fit, which depends on the number of players.
func (r *Rules) Validate() error {
	if r.Size%2 == 1 {
		return &game.RuleError{Key: "size", Problem: "must be even"}
	}
	return nil
}

// lengths are those of one fleet.
func (r *Rules) lengths(players int) []int {
	const inAll = 12
	return []int{2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 7}[:cmp.Or(r.Ships, inAll/players)]
}

// An Event is one thing that happened in Sonar. Its type decides which other fields it has.
type Event struct {
	// What happened. The submarines are placed in the first entry, and numbered from 0 in that order.
	Type string `json:"type" jsonschema:"enum=place,enum=advance,enum=miss,enum=hit,enum=sunk,enum=leave"`
	// For place, hit, sunk and leave: the owner.
	Seat *int `json:"seat,omitempty" jsonschema:"minimum=0,maximum=3"`
	// For place: the way that it sails.
	Heading string `json:"heading,omitempty" jsonschema:"enum=E,enum=NE,enum=NW,enum=W,enum=SW,enum=SE"`
	// For place: its cells, the bow first. For advance: the new bow of each submarine that is afloat, in their order.
	Cells []string `json:"cells,omitempty" jsonschema:"maxItems=64"`
	// For miss, hit and sunk: where the turn's seat fired.
	Cell string `json:"cell,omitempty" jsonschema:"pattern=^[a-x][1-9][0-9]?$"`
	// For miss: the steps to the nearest submarine, or absent if none is left.
	Distance int `json:"distance,omitempty" jsonschema:"minimum=1"`
	// For hit and sunk: the submarine's number.
	Sub *int `json:"sub,omitempty" jsonschema:"minimum=0,maximum=63"`
	// For hit and sunk: the segment, from 0 at the bow.
	Segment *int `json:"segment,omitempty" jsonschema:"minimum=0,maximum=6"`
	// True if the shot came of the move "random".
	Random bool `json:"random,omitempty"`
}
