package schemagen

import (
	"fmt"

	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// A shape is what a game's replays must satisfy, beyond what its Go types can say.
type shape struct {
	sea         *jsonschema.Schema
	mostPlayers uint64
	endings     []any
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
			endings:     []any{ocean.Sunk, ocean.TurnLimit, ocean.OrderLimit},
		},
	}
}
