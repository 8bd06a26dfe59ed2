package schemagen

import (
	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues"
)

// leagueSchema is closed, so that a typo fails. It requires nothing, since a file that extends another may leave out
// any key.
func leagueSchema(comments map[string]string) *jsonschema.Schema {
	types := describer{comments: comments, allowUnknownFields: false}
	root := types.describe(&leagues.League{})
	root.Properties.Value("game").Enum = gameNames()
	root.Properties.Set("extends", &jsonschema.Schema{
		Description: "The league to start from: a built-in name or level, or a file, relative to this one.",
		AnyOf:       []*jsonschema.Schema{{Type: "string"}, {Type: "integer", Minimum: "1"}},
	})
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string", Description: "Where editors find this schema."})
	requireNothing(root)

	root.Definitions = jsonschema.Definitions{}
	rulesOfAnyGame := &jsonschema.Schema{}
	for _, definition := range leagues.Games() {
		rules := types.describe(definition.NewRules())
		requireNothing(rules)
		root.Definitions[definition.Name] = rules

		reference := &jsonschema.Schema{Ref: "#/$defs/" + definition.Name}
		root.AllOf = append(root.AllOf, ifGame(definition.Name, objectWith("rules", reference)))
		rulesOfAnyGame.AnyOf = append(rulesOfAnyGame.AnyOf, reference)
	}

	// A file that extends another need not name its game, and then its rules may be those of any.
	root.If = objectWith("game", &jsonschema.Schema{Enum: gameNames()})
	root.If.Required = []string{"game"}
	root.Else = objectWith("rules", rulesOfAnyGame)
	return root
}

// requireNothing makes each property optional, at every depth.
func requireNothing(schema *jsonschema.Schema) {
	schema.Required = nil
	for property := schema.Properties.Oldest(); property != nil; property = property.Next() {
		requireNothing(property.Value)
	}
}
