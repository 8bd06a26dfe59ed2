package schemagen

import (
	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/replays"
)

// replaySchema is open, so that a field that a later release adds does not fail an earlier validator.
func replaySchema(comments map[string]string) *jsonschema.Schema {
	types := describer{comments: comments, allowUnknownFields: true}
	root := types.describe(&replays.Replay{})
	root.Properties.Value("format").Const = replays.Format
	root.Properties.Value("version").Const = replays.Version
	root.Properties.Value("game").Enum = gameNames()

	for _, definition := range leagues.Games() {
		root.AllOf = append(root.AllOf, ifGame(definition.Name, replayOfGame(types, definition)))
	}
	return root
}

// replayOfGame describes the parts of a replay that differ from game to game.
func replayOfGame(types describer, definition game.Definition) *jsonschema.Schema {
	shape := games.Of(definition.Name).Shape

	league := objectWith("game", &jsonschema.Schema{Const: definition.Name})
	league.Properties.Set("rules", types.describe(definition.NewRules()))
	turn := objectWith("events", listOf(types.describe(definition.NewEvent())))

	replay := objectWith("league", league)
	replay.Properties.Set("map", mapSchema(shape))
	replay.Properties.Set("players", &jsonschema.Schema{MaxItems: new(uint64(shape.MostPlayers))})
	replay.Properties.Set("result", objectWith("cause", &jsonschema.Schema{Enum: causes(shape)}))
	replay.Properties.Set("turns", listOf(turn))
	return replay
}

// mapSchema describes the rows of a game's map.
func mapSchema(shape entry.Shape) *jsonschema.Schema {
	return &jsonschema.Schema{
		Description: shape.MapDescription,
		MinItems:    new(uint64(shape.FewestRows)),
		MaxItems:    new(uint64(shape.MostRows)),
		Items:       &jsonschema.Schema{Pattern: shape.RowPattern},
	}
}

// causes lists every way in which a game can end.
func causes(shape entry.Shape) []any {
	var all []any
	for _, ending := range shape.Endings {
		all = append(all, ending)
	}
	return append(all, game.Sunk, game.TurnLimit, game.Timeout, game.Crash, game.BadOrder)
}
