package schemagen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

const declarationsHeading = `// The types of Periscope's replays, and of what "referee replay expand" prints.
// Generated from the Go types by "go generate ./schemas". Do not edit.

`

// declarations writes the two schemas as TypeScript. It knows only the keywords that they use.
func declarations(replay, expanded *jsonschema.Schema) []byte {
	var text strings.Builder
	text.WriteString(declarationsHeading)
	fmt.Fprintf(&text, "/** One whole match. Its game narrows it. */\nexport type Replay = %s;\n", typeOf(replay))
	fmt.Fprintf(&text, "\n/** A match with each turn worked out. */\nexport type ExpandedMatch = %s;\n", typeOf(expanded))

	definitions := maps.Clone(replay.Definitions)
	maps.Copy(definitions, expanded.Definitions)
	for _, name := range slices.Sorted(maps.Keys(definitions)) {
		text.WriteString("\n" + declare(name, definitions[name]))
	}
	return []byte(text.String())
}

func declare(name string, schema *jsonschema.Schema) string {
	text := docComment("", schema)
	if schema.Properties == nil {
		return text + fmt.Sprintf("export type %s = %s;\n", name, typeOf(schema))
	}
	text += "export interface " + name + " {\n"
	for property := schema.Properties.Oldest(); property != nil; property = property.Next() {
		colon := "?:"
		if slices.Contains(schema.Required, property.Key) {
			colon = ":"
		}
		text += docComment("  ", property.Value) + fmt.Sprintf("  %s%s %s;\n", property.Key, colon, typeOf(property.Value))
	}
	return text + "}\n"
}

func docComment(indent string, schema *jsonschema.Schema) string {
	if schema.Description == "" {
		return ""
	}
	return indent + "/** " + schema.Description + " */\n"
}

func typeOf(schema *jsonschema.Schema) string {
	switch {
	case schema.Ref != "":
		return strings.TrimPrefix(schema.Ref, definitionsPath)
	case schema.Const != nil:
		return literal(schema.Const)
	case len(schema.Enum) > 0:
		return union(schema.Enum, literal)
	case len(schema.OneOf) > 0:
		return union(schema.OneOf, typeOf)
	case schema.Type == "array":
		return arrayOf(typeOf(schema.Items))
	case schema.Type == "object":
		return "Record<string, " + typeOf(schema.AdditionalProperties) + ">"
	case schema.Type == "integer":
		return "number"
	}
	return schema.Type
}

// literal takes a whole number or a word, which Go and TypeScript write alike.
func literal(value any) string { return fmt.Sprintf("%#v", value) }

func union[T any](members []T, write func(T) string) string {
	var written []string
	for _, member := range members {
		written = append(written, write(member))
	}
	return strings.Join(written, " | ")
}

func arrayOf(item string) string {
	if strings.Contains(item, " | ") {
		return "(" + item + ")[]"
	}
	return item + "[]"
}
