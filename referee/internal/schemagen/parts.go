package schemagen

import (
	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
)

func gameNames() []any {
	var names []any
	for _, definition := range leagues.Games() {
		names = append(names, definition.Name)
	}
	return names
}

// ifGame applies a schema only to the documents that name a game.
func ifGame(name string, then *jsonschema.Schema) *jsonschema.Schema {
	condition := objectWith("game", &jsonschema.Schema{Const: name})
	condition.Required = []string{"game"}
	return &jsonschema.Schema{If: condition, Then: then}
}

// objectWith describes one property of an object.
func objectWith(name string, property *jsonschema.Schema) *jsonschema.Schema {
	object := &jsonschema.Schema{Properties: jsonschema.NewProperties()}
	object.Properties.Set(name, property)
	return object
}

func listOf(item *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Items: item}
}

// limitMap holds the schema of a map's rows to those of one game.
func limitMap(rows *jsonschema.Schema, shape entry.Shape) {
	rows.MinItems = new(uint64(shape.FewestRows))
	rows.MaxItems = new(uint64(shape.MostRows))
	rows.Items.Pattern = shape.RowPattern
}

// causes lists every way in which a game can end.
func causes(shape entry.Shape) []any {
	var all []any
	for _, ending := range shape.Endings {
		all = append(all, ending)
	}
	return append(all, game.Sunk, game.TurnLimit, game.Timeout, game.Crash, game.BadOrder)
}
