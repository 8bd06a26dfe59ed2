package schemagen

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the schema files")

const root = "../../.."

func TestSchemaFilesAreFresh(t *testing.T) {
	files, err := Generate(root)
	require.NoError(t, err)
	require.Len(t, files, 2)
	for name, want := range files {
		path := filepath.Join(root, "schemas", name)
		if *update {
			require.NoError(t, os.WriteFile(path, want, 0o666))
		}
		got, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), "%s is stale: run go generate ./schemas", name)
	}
}

func TestEveryTypedPropertyIsDescribed(t *testing.T) {
	files, err := Generate(root)
	require.NoError(t, err)

	described := 0
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				walk(path, item)
			}
		case map[string]any:
			properties, _ := node["properties"].(map[string]any)
			for name, property := range properties {
				if property := property.(map[string]any); property["type"] != nil {
					assert.NotEmpty(t, property["description"], "%s/%s", path, name)
					described++
				}
			}
			for name, child := range node {
				walk(path+"/"+name, child)
			}
		}
	}
	for name, text := range files {
		var schema any
		require.NoError(t, json.Unmarshal(text, &schema))
		walk(name, schema)
	}
	assert.Greater(t, described, 80)
}
