package schemagen

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/show/expand"
	"github.com/periscope-referee/periscope/replays"
)

const definitionsPath = "#/$defs/"

func replaySchema(comments map[string]string) *jsonschema.Schema {
	return unionOfGames(comments, &replays.Replay{}, replays.Format, replays.Version)
}

func expandedSchema(comments map[string]string) *jsonschema.Schema {
	return unionOfGames(comments, &expand.Match{}, expand.Format, expand.Version)
}

// unionOfGames describes a document once for each game. The schema is open, so that a field that a later release adds
// does not fail an earlier validator.
func unionOfGames(comments map[string]string, document any, format string, version int) *jsonschema.Schema {
	root := &jsonschema.Schema{Definitions: jsonschema.Definitions{}}
	for _, definition := range leagues.Games() {
		types := gameTypes{
			comments:    comments,
			definition:  definition,
			shape:       games.Of(definition.Name).Shape,
			definitions: root.Definitions,
		}
		name := types.define(document)
		described := root.Definitions[name]
		described.Properties.Value("format").Const = format
		described.Properties.Value("version").Const = version
		types.narrow(described)
		root.OneOf = append(root.OneOf, referenceTo(name))
	}
	return root
}

func referenceTo(name string) *jsonschema.Schema {
	return &jsonschema.Schema{Ref: definitionsPath + name}
}

// gameTypes gives each Go type a named definition, as that type is in one game.
type gameTypes struct {
	comments    map[string]string
	definition  game.Definition
	shape       entry.Shape
	definitions jsonschema.Definitions
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func (g gameTypes) named(name string) string { return capitalized(g.definition.Name) + name }

// nameOf puts the game's name before that of a type which differs from game to game.
func (g gameTypes) nameOf(goType reflect.Type) string {
	shared := []reflect.Type{
		reflect.TypeFor[replays.Player](), reflect.TypeFor[replays.Agent](), reflect.TypeFor[leagues.TimeLimits](),
		reflect.TypeFor[game.Fault](), reflect.TypeFor[game.Warning](),
	}
	isOurs := strings.HasPrefix(goType.PkgPath(), module)
	switch {
	case !isOurs || slices.Contains(shared, goType):
		return goType.Name()
	case goType == reflect.TypeFor[expand.Match]():
		return g.named("ExpandedMatch")
	case goType.PkgPath() == reflect.TypeOf(g.definition.NewRules()).Elem().PkgPath() && goType.Name() != "Rules":
		return g.named(strings.TrimSuffix(goType.Name(), "Rules") + "Rules")
	}
	return g.named(goType.Name())
}

// define adds the definitions of a value's type and of all that it holds, and returns the name of the first.
func (g gameTypes) define(value any) string {
	reflector := jsonschema.Reflector{
		Anonymous:                 true,
		AllowAdditionalProperties: true,
		CommentMap:                g.comments,
		Namer:                     g.nameOf,
		Mapper:                    g.describeInterface,
	}
	schema := reflector.Reflect(value)
	maps.Copy(g.definitions, schema.Definitions)
	return strings.TrimPrefix(schema.Ref, definitionsPath)
}

// describeInterface stands the game's own type in for an interface. It leaves any other type to the reflector.
func (g gameTypes) describeInterface(goType reflect.Type) *jsonschema.Schema {
	switch goType {
	case reflect.TypeFor[game.Rules]():
		return referenceTo(g.define(g.definition.NewRules()))
	case reflect.TypeFor[expand.State]():
		return referenceTo(g.define(g.shape.State))
	case reflect.TypeFor[expand.Knowledge]():
		return referenceTo(g.define(g.shape.Knowledge))
	case reflect.TypeFor[game.Event](), reflect.TypeOf(g.definition.NewEvent()).Elem():
		return referenceTo(g.defineEvents())
	}
	return nil
}

// defineEvents splits the game's flat event into a definition for each type, and returns the name of their union.
func (g gameTypes) defineEvents() string {
	flat := describer{comments: g.comments, allowUnknownFields: true}.describe(g.definition.NewEvent())
	union := &jsonschema.Schema{Description: "One thing that happened. Its type decides which other fields it has."}
	for _, event := range g.shape.Events {
		described := objectWith("type", &jsonschema.Schema{Const: event.Type, Description: event.Meaning})
		described.Type = "object"
		described.Required = strings.Fields("type " + event.Required)
		for field := range strings.FieldsSeq(event.Required + " " + event.Optional) {
			described.Properties.Set(field, flat.Properties.Value(field))
		}
		name := g.named(capitalized(event.Type) + "Event")
		g.definitions[name] = described
		union.OneOf = append(union.OneOf, referenceTo(name))
	}
	g.definitions[g.named("Event")] = union
	return g.named("Event")
}

// narrow adds to a document's definitions what the Go types cannot say.
func (g gameTypes) narrow(document *jsonschema.Schema) {
	document.Properties.Value("game").Const = g.definition.Name
	document.Properties.Value("players").MaxItems = new(uint64(g.shape.MostPlayers))
	rows := document.Properties.Value("map")
	rows.Description += " " + g.shape.MapDescription
	limitMap(rows, g.shape)
	g.definitions[g.named("League")].Properties.Value("game").Const = g.definition.Name
	g.definitions[g.named("Result")].Properties.Value("cause").Enum = causes(g.shape)
}
