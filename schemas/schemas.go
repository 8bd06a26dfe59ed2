// Package schemas holds the JSON Schemas of replays and league files, and validates documents against them.
package schemas

//go:generate go test ../referee/internal/schemagen -update

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	_ "embed"
)

var (
	//go:embed replay.schema.json
	replayText string
	//go:embed league.schema.json
	leagueText string

	replaySchema = newSchema("replay", replayText)
	leagueSchema = newSchema("league", leagueText)
)

// Replay returns the schema of replays. It is open: it accepts fields that it does not know.
func Replay() *Schema { return replaySchema }

// League returns the schema of league files. It is closed: an unknown key is a mistake.
func League() *Schema { return leagueSchema }

// A Schema validates one kind of document. Goroutines may share it.
type Schema struct {
	text    string
	compile func() (*jsonschema.Schema, error)
}

func newSchema(name, text string) *Schema {
	return &Schema{text: text, compile: sync.OnceValues(func() (*jsonschema.Schema, error) {
		compiler := jsonschema.NewCompiler()
		compiler.AssertFormat = true
		url := "periscope:///" + name
		if err := compiler.AddResource(url, strings.NewReader(text)); err != nil {
			return nil, err
		}
		return compiler.Compile(url)
	})}
}

// Compile does now the few milliseconds of work that the first [Schema.Validate] would do.
func (s *Schema) Compile() {
	_, _ = s.compile() // Validate reports the error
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
	compiled, err := s.compile()
	if err != nil {
		return fmt.Errorf("compile the schema: %w", err)
	}
	err = compiled.Validate(value)
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		return firstViolation(invalid)
	}
	return err
}

// A Violation is one place where a document breaks its schema.
type Violation struct {
	// Path leads to the value, as in "turns[3].seat". It is empty for the whole document.
	Path    string
	Problem string
}

func (v *Violation) Error() string {
	if v.Path == "" {
		return v.Problem
	}
	return v.Path + ": " + v.Problem
}

// firstViolation picks one fault, the same on every run, although the validator finds them in a random order.
func firstViolation(invalid *jsonschema.ValidationError) *Violation {
	leaf := firstLeaf(invalid)
	var path strings.Builder
	for part := range strings.SplitSeq(leaf.InstanceLocation, "/") {
		if _, err := strconv.Atoi(part); err == nil {
			path.WriteString("[" + part + "]")
		} else if part != "" {
			path.WriteString("." + part)
		}
	}
	return &Violation{Path: strings.TrimPrefix(path.String(), "."), Problem: leaf.Message}
}

func firstLeaf(invalid *jsonschema.ValidationError) *jsonschema.ValidationError {
	if len(invalid.Causes) == 0 {
		return invalid
	}
	leaves := make([]*jsonschema.ValidationError, len(invalid.Causes))
	for i, cause := range invalid.Causes {
		leaves[i] = firstLeaf(cause)
	}
	return slices.MinFunc(leaves, func(a, b *jsonschema.ValidationError) int {
		return slices.CompareFunc(strings.Split(a.InstanceLocation, "/"), strings.Split(b.InstanceLocation, "/"), comparePathParts)
	})
}

// comparePathParts puts index 9 before index 10.
func comparePathParts(a, b string) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	return strings.Compare(a, b)
}
