package schemagen

import (
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/replays"
)

// quickReplaySchema is what the referee itself validates with. It has no references and no unions, which would take
// four times as long. So it leaves to requiredEventFields which fields each type of event needs.
func quickReplaySchema() *jsonschema.Schema {
	types := describer{allowUnknownFields: true}
	root := types.describe(&replays.Replay{})
	root.Version = jsonschema.Version
	root.Properties.Value("format").Const = replays.Format
	root.Properties.Value("version").Const = replays.Version
	root.Properties.Value("game").Enum = gameNames()

	for _, definition := range leagues.Games() {
		root.AllOf = append(root.AllOf, ifGame(definition.Name, replayOfGame(types, definition)))
	}
	return root
}

// requiredEventFields lists the fields by game, and then by the type of event.
func requiredEventFields() map[string]map[string][]string {
	byGame := map[string]map[string][]string{}
	for _, each := range games.All() {
		byGame[each.Name] = map[string][]string{}
		for _, event := range each.Shape.Events {
			byGame[each.Name][event.Type] = strings.Fields(event.Required)
		}
	}
	return byGame
}

// replayOfGame describes the parts of a replay that differ from game to game.
func replayOfGame(types describer, definition game.Definition) *jsonschema.Schema {
	shape := games.Of(definition.Name).Shape

	league := objectWith("game", &jsonschema.Schema{Const: definition.Name})
	league.Properties.Set("rules", types.describe(definition.NewRules()))
	turn := objectWith("events", listOf(types.describe(definition.NewEvent())))

	replay := objectWith("league", league)
	rows := listOf(&jsonschema.Schema{})
	limitMap(rows, shape)
	replay.Properties.Set("map", rows)
	replay.Properties.Set("players", &jsonschema.Schema{MaxItems: new(uint64(shape.MostPlayers))})
	replay.Properties.Set("result", objectWith("cause", &jsonschema.Schema{Enum: causes(shape)}))
	replay.Properties.Set("turns", listOf(turn))
	return replay
}
