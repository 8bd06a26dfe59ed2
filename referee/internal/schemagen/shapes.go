package schemagen

import (
	"fmt"

	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/maps"
)

// A shape is what a game's replays must satisfy, beyond what its Go types can say.
type shape struct {
	sea         *jsonschema.Schema
	mostPlayers uint64
	// endings are those that not all games have.
	endings []any
}

func shapes() map[string]shape {
	return map[string]shape{
		ocean.Definition().Name: {
			sea: &jsonschema.Schema{
				Description: "A dot is water and an x is land.",
				MinItems:    new(uint64(maps.Size)), MaxItems: new(uint64(maps.Size)),
				Items: &jsonschema.Schema{Pattern: fmt.Sprintf("^[.x]{%d}$", maps.Size)},
			},
			mostPlayers: 2,
			endings:     []any{ocean.OrderLimit},
		},
		subsim.Definition().Name: {
			sea: &jsonschema.Schema{
				Description: "A dot is water and an x is an obstacle.",
				MinItems:    new(uint64(10)), MaxItems: new(uint64(200)), Items: &jsonschema.Schema{Pattern: "^[.x]{10,200}$"},
			},
			mostPlayers: 100,
			endings:     []any{game.Aborted},
		},
		sonar.Definition().Name: {
			sea: &jsonschema.Schema{
				Description: "All is water: a dot for each cell of the hexagonal sea.",
				MinItems:    new(uint64(4)), MaxItems: new(uint64(24)), Items: &jsonschema.Schema{Pattern: "^[.]{8,48}$"},
			},
			mostPlayers: 4,
		},
	}
}
