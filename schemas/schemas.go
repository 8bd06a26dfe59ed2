// Package schemas holds the JSON Schemas of replays, expanded matches and league files, and validates
// documents against them.
package schemas

//go:generate go test ../referee/internal/schemagen -update

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	_ "embed"
)

const (
	publishedDraft = "https://json-schema.org/draft/2020-12/schema"
	olderDraft     = "http://json-schema.org/draft-07/schema#"
)

var (
	//go:embed replay.schema.json
	replayText string
	//go:embed league.schema.json
	leagueText string
	//go:embed expanded.schema.json
	expandedText string
	//go:embed quick/replay.json
	quickReplayText string

	replaySchema   = newReplaySchema()
	leagueSchema   = newSchema("league", leagueText, publishedDraft)
	expandedSchema = newSchema("expanded", expandedText, publishedDraft)
)

// newReplaySchema validates with a flat form of the published schema, which is four times as quick.
func newReplaySchema() *Schema {
	// Most of compiling is checking the schema itself, which is several times quicker under the older draft. A test
	// holds the quick schema to the keywords that mean the same in both.
	schema := newSchema("replay", quickReplayText, olderDraft)
	schema.text = replayText
	schema.checkFurther = checkEventFields
	return schema
}

// Expanded returns the schema of what `referee replay expand` prints. It is open too.
func Expanded() *Schema { return expandedSchema }

// Replay returns the schema of replays. It is open: it accepts fields that it does not know.
func Replay() *Schema { return replaySchema }

// League returns the schema of league files. It is closed: an unknown key is a mistake.
func League() *Schema { return leagueSchema }

// A Schema validates one kind of document. Goroutines may share it.
type Schema struct {
	text string
	// compiled compiles the text at its first call, so that a command that validates nothing does not wait for it.
	compiled func() (*jsonschema.Schema, error)
	// checkFurther, if set, is given a document that has passed.
	checkFurther func(document any) error
}

func newSchema(name, text, draft string) *Schema {
	compileText := func() (*jsonschema.Schema, error) {
		return compile(name, strings.Replace(text, publishedDraft, draft, 1))
	}
	return &Schema{text: text, compiled: sync.OnceValues(compileText)}
}

func compile(name, text string) (*jsonschema.Schema, error) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat = true
	url := "periscope:///" + name // the compiler knows each schema by a URL, but fetches nothing
	if err := compiler.AddResource(url, strings.NewReader(text)); err != nil {
		return nil, err
	}
	return compiler.Compile(url)
}

// Compile does now the few milliseconds of work that the first [Schema.Validate] would do.
func (s *Schema) Compile() {
	_, _ = s.compiled() // Validate reports the error
}

// String gives the schema as JSON.
func (s *Schema) String() string { return s.text }

// Validate checks a JSON document. If it is JSON but breaks the schema, the error is a [*Violation].
func (s *Schema) Validate(document []byte) error {
	// Numbers become float64 on purpose: the validator panics on a json.Number with a huge exponent.
	var value any
	if err := json.Unmarshal(document, &value); err != nil {
		return err
	}
	if err := s.validateValue(value); err != nil || s.checkFurther == nil {
		return err
	}
	return s.checkFurther(value)
}

func (s *Schema) validateValue(value any) error {
	compiled, err := s.compiled()
	if err != nil {
		return fmt.Errorf("compile the schema: %w", err)
	}
	if isValidInParts(compiled, value) {
		return nil
	}
	err = compiled.Validate(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return firstViolation(invalid)
	}
	return err
}
