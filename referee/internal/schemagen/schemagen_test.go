package schemagen

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the schema files")

const moduleRoot = "../../.."

func TestSchemaFilesAreFresh(t *testing.T) {
	files, err := Generate(moduleRoot)
	require.NoError(t, err)
	require.Len(t, files, 6)
	for name, want := range files {
		path := filepath.Join(moduleRoot, "schemas", name)
		if *update {
			require.NoError(t, os.WriteFile(path, want, 0o666))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), "%s is stale: run go generate ./schemas", name)
	}
}

func TestEveryTypedPropertyIsDescribed(t *testing.T) {
	files, err := Generate(moduleRoot)
	require.NoError(t, err)

	checked := 0
	for name, text := range files {
		if !strings.HasSuffix(name, ".schema.json") {
			continue
		}
		var schema any
		require.NoError(t, json.Unmarshal(text, &schema))
		checked += checkDescriptions(t, name, schema)
	}
	assert.Greater(t, checked, 80)
}

// checkDescriptions visits a part of a schema and all inside it. It returns how many properties it has checked.
func checkDescriptions(t *testing.T, path string, node any) int {
	checked := 0
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			checked += checkDescriptions(t, path, item)
		}
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for name, value := range properties {
			property := value.(map[string]any)
			if property["type"] != nil {
				assert.NotEmpty(t, property["description"], "%s/%s", path, name)
				checked++
			}
		}
		for name, child := range node {
			checked += checkDescriptions(t, path+"/"+name, child)
		}
	}
	return checked
}
