package replays

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// differ compares two values as JSON, so that a difference is named as the file spells it.
func differ(path string, recorded, replayed any) error {
	var texts [2][]byte
	for i, value := range [2]any{recorded, replayed} {
		var err error
		if texts[i], err = json.Marshal(value); err != nil {
			return err
		}
	}
	if slices.Equal(texts[0], texts[1]) {
		return nil
	}
	var trees [2]any
	for i, text := range texts {
		if err := json.Unmarshal(text, &trees[i]); err != nil {
			return err
		}
	}
	return firstDifference(path, trees[0], trees[1])
}

func firstDifference(path string, recorded, replayed any) error {
	recordedParts, replayedParts := partsOf(recorded), partsOf(replayed)
	if recordedParts == nil || replayedParts == nil {
		if a, b := describe(recorded), describe(replayed); a != b {
			return fmt.Errorf("%s: the file has %s, the rules give %s", path, game.Excerpt(a), game.Excerpt(b))
		}
		return nil
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(recordedParts)), maps.Keys(replayedParts))
	slices.SortFunc(names, compareParts)
	for _, name := range names {
		if err := firstDifference(path+name, recordedParts[name], replayedParts[name]); err != nil {
			return err
		}
	}
	return nil
}

// partsOf keys what an object or an array holds by the end of its path. For other values it returns nil.
func partsOf(value any) map[string]any {
	parts := map[string]any{}
	switch value := value.(type) {
	case map[string]any:
		for name, part := range value {
			parts["."+name] = part
		}
	case []any:
		for i, part := range value {
			parts["["+strconv.Itoa(i)+"]"] = part
		}
	default:
		return nil
	}
	return parts
}

// compareParts sorts an event's type first, as it explains any other difference, and index 9 before index 10.
func compareParts(a, b string) int {
	rank := func(name string) string {
		if name == ".type" {
			return ""
		}
		if name[0] == '[' {
			return fmt.Sprintf("%12s", name)
		}
		return name
	}
	return strings.Compare(rank(a), rank(b))
}

func describe(value any) string {
	if value == nil {
		return "nothing"
	}
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}
