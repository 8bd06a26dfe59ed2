package schemas

import (
	"encoding/json"
	"fmt"
	"sync"

	_ "embed"
)

//go:embed quick/event-fields.json
var eventFieldsText []byte

// eventFields returns the required fields by game, and then by the type of event.
var eventFields = sync.OnceValues(func() (map[string]map[string][]string, error) {
	var byGame map[string]map[string][]string
	err := json.Unmarshal(eventFieldsText, &byGame)
	return byGame, err
})

// checkEventFields does what the quick schema leaves out: it finds an event that lacks a field of its type. The replay
// must have passed that schema.
func checkEventFields(replay any) error {
	byGame, err := eventFields()
	if err != nil {
		return fmt.Errorf("read the fields of events: %w", err)
	}
	fields := replay.(map[string]any)
	byType := byGame[fields["game"].(string)]
	for i, turn := range fields[turnsKey].([]any) {
		events, _ := turn.(map[string]any)["events"].([]any)
		for j, each := range events {
			event := each.(map[string]any)
			eventType := event["type"].(string)
			for _, name := range byType[eventType] {
				if event[name] == nil {
					path := fmt.Sprintf("turns[%d].events[%d]", i, j)
					return &Violation{Path: path, Problem: fmt.Sprintf("an event of type %s needs %q", eventType, name)}
				}
			}
		}
	}
	return nil
}
