package report

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

// Differences compares a league with the built-in one of its name, or else with its game's default one, whose name it
// returns. A replay does not record what was overridden, but this shows it. Each difference is a KEY=VALUE.
func Differences(league *leagues.League) (base string, differences []string) {
	base = games.Of(league.Game).DefaultLeague
	for _, builtin := range leagues.Builtins() {
		if builtin.Name == league.Name {
			base = builtin.Name
		}
	}
	usual, err := leagues.Load(base, leagues.Overrides{})
	if err != nil || usual.Game != league.Game {
		return base, nil
	}

	actual := settingsOf(league)
	usualSettings := settingsOf(usual)
	for key := range usualSettings {
		if _, isSet := actual[key]; !isSet {
			actual[key] = "(not set)"
		}
	}
	for _, key := range slices.Sorted(maps.Keys(actual)) {
		if actual[key] != usualSettings[key] {
			differences = append(differences, key+"="+actual[key])
		}
	}
	return base, differences
}

// settingsOf returns the values of a league's rules and time limits by their keys.
func settingsOf(league *leagues.League) map[string]string {
	// A league is plain data, so neither step can fail.
	encoded, _ := json.Marshal(map[string]any{"rules": league.Rules, "time": league.Time})
	settings := map[string]string{}
	addSettings(settings, "", encoded)
	return settings
}

func addSettings(settings map[string]string, key string, value json.RawMessage) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(value, &fields); err != nil {
		settings[key] = strings.ReplaceAll(string(value), `"`, "")
		return
	}
	for name, field := range fields {
		addSettings(settings, strings.TrimPrefix(key+"."+name, "."), field)
	}
}
