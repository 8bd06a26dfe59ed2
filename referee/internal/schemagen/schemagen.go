// Package schemagen derives the JSON Schemas and the TypeScript types from the Go types and their comments.
//
// It reads the source, so it runs as a test: `go generate ./schemas` rewrites the files, and the test fails when
// they are stale.
package schemagen

import (
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/periscope-referee/periscope/leagues/game"
)

const module = "github.com/periscope-referee/periscope"

// Generate returns the schema files by name. Root is the module's folder.
func Generate(root string) (map[string][]byte, error) {
	comments, err := readComments(root)
	if err != nil {
		return nil, err
	}
	replay := replaySchema(comments)
	expanded := expandedSchema(comments)
	documents := map[string]any{
		"replay.schema.json":      published("replay", "Periscope replay", replay),
		"expanded.schema.json":    published("expanded", "Periscope expanded match", expanded),
		"league.schema.json":      published("league", "Periscope league", leagueSchema(comments)),
		"quick/replay.json":       quickReplaySchema(),
		"quick/event-fields.json": requiredEventFields(),
	}
	files := map[string][]byte{"replay.d.ts": declarations(replay, expanded)}
	for name, document := range documents {
		text, err := json.MarshalIndent(document, "", "  ")
		if err != nil {
			return nil, fmt.Errorf("encode %s: %w", name, err)
		}
		files[name] = append(text, '\n')
	}
	return files, nil
}

func published(name, title string, schema *jsonschema.Schema) *jsonschema.Schema {
	schema.Version = jsonschema.Version
	schema.ID = jsonschema.ID("https://" + module + "/schemas/" + name + ".schema.json")
	schema.Title = title
	return schema
}

// readComments returns the doc comments by "import/path.Type" and "import/path.Type.Field", each on one line.
func readComments(root string) (map[string]string, error) {
	var reflector jsonschema.Reflector
	for _, dir := range []string{"leagues", "replays", "referee/internal/games", "referee/internal/show/expand"} {
		if err := reflector.AddGoComments("", filepath.Join(root, dir), jsonschema.WithFullComment()); err != nil {
			return nil, fmt.Errorf("read the comments in %s: %w", dir, err)
		}
	}
	// The reflector has named each package by its folder, but will look it up by its import path.
	comments := map[string]string{}
	for name, comment := range reflector.CommentMap {
		nameInModule := strings.TrimPrefix(filepath.ToSlash(name), filepath.ToSlash(root))
		comments[path.Join(module, nameInModule)] = strings.Join(strings.Fields(comment), " ")
	}
	return comments, nil
}

// A describer derives schemas from Go types.
type describer struct {
	comments map[string]string
	// allowUnknownFields makes the schemas open.
	allowUnknownFields bool
}

// describe returns the schema of a value's type, for use inside another schema.
func (d describer) describe(value any) *jsonschema.Schema {
	reflector := jsonschema.Reflector{
		Anonymous:                 true,
		DoNotReference:            true, // the validator takes as long to follow a reference as to check a value
		AllowAdditionalProperties: d.allowUnknownFields,
		CommentMap:                d.comments,
		Mapper:                    describeGameInterface,
	}
	schema := reflector.Reflect(value)
	schema.Version = ""
	return schema
}

// describeGameInterface lets rules and events be any object, since their fields are described game by game.
// It returns nil for any other type, which leaves that to the reflector.
func describeGameInterface(goType reflect.Type) *jsonschema.Schema {
	if goType == reflect.TypeFor[game.Rules]() || goType == reflect.TypeFor[game.Event]() {
		return &jsonschema.Schema{Type: "object"}
	}
	return nil
}
