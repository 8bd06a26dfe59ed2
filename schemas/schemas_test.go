package schemas

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// eachSubschema visits a schema and all within it. The name is that of the property which a schema is for, if any.
func eachSubschema(name string, value any, visit func(name string, keywords []string)) {
	schema, isSchema := value.(map[string]any)
	if !isSchema {
		return
	}
	visit(name, slices.Collect(maps.Keys(schema)))
	for _, keyword := range []string{"items", "additionalProperties", "if", "then", "else"} {
		eachSubschema("", schema[keyword], visit)
	}
	for _, keyword := range []string{"allOf", "anyOf"} {
		list, _ := schema[keyword].([]any)
		for _, item := range list {
			eachSubschema("", item, visit)
		}
	}
	properties, _ := schema["properties"].(map[string]any)
	for property, within := range properties {
		eachSubschema(property, within, visit)
	}
}

func TestTheShortCutsChangeNoVerdict(t *testing.T) {
	_, err := compile("replay", quickReplayText)
	require.NoError(t, err, "it is a schema under the draft that it names")
	var schema any
	require.NoError(t, json.Unmarshal([]byte(quickReplayText), &schema))

	alikeInBothDrafts := strings.Fields(`$schema title description type const enum format pattern minLength maxLength
		minimum maximum items minItems maxItems uniqueItems properties additionalProperties required
		allOf anyOf if then else`)
	listsOfTurns := 0
	eachSubschema("", schema, func(name string, keywords []string) {
		assert.Subset(t, alikeInBothDrafts, keywords)
		if name == turnsKey && slices.Contains(keywords, "items") {
			listsOfTurns++
			assert.Subset(t, []string{"description", "type", "items"}, keywords)
		}
	})
	assert.Positive(t, listsOfTurns)
}

func TestEveryTurnOfALongListIsChecked(t *testing.T) {
	const count = 3*leastTurnsInPart + 1
	schema := newSchema("numbers", `{"properties": {"turns": {"items": {"maximum": 0}}}}`, olderDraft)
	for _, wrong := range []int{0, count / 2, count/2 + 1, count - 1} {
		turns := make([]int, count)
		turns[wrong] = 1
		document, err := json.Marshal(map[string]any{turnsKey: turns})
		require.NoError(t, err)
		assert.ErrorContains(t, schema.Validate(document), fmt.Sprintf("turns[%d]: ", wrong))
	}
}

// eventsOfEachType returns the first event of each type in a replay, each with its turn.
func eventsOfEachType(replay map[string]any) (events, turns map[string]map[string]any) {
	events = map[string]map[string]any{}
	turns = map[string]map[string]any{}
	for _, turn := range slices.Backward(replay[turnsKey].([]any)) {
		inTurn, _ := turn.(map[string]any)["events"].([]any)
		for _, each := range inTurn {
			event := each.(map[string]any)
			events[event["type"].(string)] = event
			turns[event["type"].(string)] = turn.(map[string]any)
		}
	}
	return events, turns
}

func TestTheQuickSchemaAndThePublishedOneAgree(t *testing.T) {
	published := newSchema("replay", replayText, publishedDraft)
	agreed := func(replay map[string]any, what string) bool {
		document, err := json.Marshal(replay)
		require.NoError(t, err)
		isValid := published.Validate(document) == nil
		assert.Equal(t, isValid, Replay().Validate(document) == nil, what)
		return isValid
	}

	refused := map[string]bool{}
	for _, example := range []string{"bronze", "subsim", "sonar"} {
		text, err := os.ReadFile("../replays/examples/" + example + ".json")
		require.NoError(t, err)
		var replay map[string]any
		require.NoError(t, json.Unmarshal(text, &replay))
		require.True(t, agreed(replay, example))

		events, turns := eventsOfEachType(replay)
		for eventType, event := range events {
			replay[turnsKey] = []any{turns[eventType]}
			damaged := []map[string]any{event}
			if eventType == "place" {
				damaged = append(damaged, turns[eventType], replay)
			}
			for _, fields := range damaged {
				for name, value := range maps.Clone(fields) {
					what := example + " " + eventType + " " + name
					fields[name] = []any{true}
					assert.False(t, agreed(replay, what), what)
					delete(fields, name)
					refused[what] = !agreed(replay, what) || refused[what]
					fields[name] = value
				}
			}
		}
	}
	assert.True(t, refused["bronze move x"])
	assert.False(t, refused["bronze move device"])
	assert.True(t, refused["subsim blast value"])
	assert.True(t, refused["sonar hit segment"])
}
