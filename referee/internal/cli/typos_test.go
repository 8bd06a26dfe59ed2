package cli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAMistypedFlagGetsASuggestion(t *testing.T) {
	messages := map[string]string{
		"play a b --leaguw wood2":     "unknown flag: --leaguw; did you mean --league?",
		"play a b --LEAGUE=wood2":     "unknown flag: --LEAGUE; did you mean --league?",
		"play a b --turn_ms 5":        "unknown flag: --turn_ms; did you mean --turn-ms?",
		"play a b --first 5":          "unknown flag: --first; did you mean --first-turn-ms?",
		"play a b -seed=5":            "unknown shorthand flag: 's' in -seed=5; did you mean --seed?",
		"series a b -j 4":             "unknown shorthand flag: 'j' in -j; did you mean --jobs or --json?",
		"series a b -sprt 0,5":        "unknown shorthand flag: 's' in -sprt; did you mean --sprt?",
		"ladder serve --memory-mib":   "unknown flag: --memory-mib; did you mean --sandbox-memory-mib?",
		"play a b --games 4":          "unknown flag: --games; it is a flag of 'referee series' and 'referee tune'",
		"--versiom":                   "unknown flag: --versiom; did you mean --version?",
		"play a b --frobnicate":       "unknown flag: --frobnicate",
		"series a b -s":               "unknown shorthand flag: 's' in -s",
		"play a b --\x1bleague":       `unknown flag: --\x1bleague; did you mean --league?`,
		"paly a b --league wood2":     `unknown command "paly"; did you mean "play"?`,
		"replay shwo a.json --turn 1": `unknown command "shwo"; did you mean "show"?`,
	}
	for line, want := range messages {
		got := runArgs(t, strings.Fields(line)...)
		firstLine, _, _ := strings.Cut(got.stderr, "\n")
		assert.Equal(t, "referee: "+want, firstLine)
		assert.Equal(t, exitUsage, got.status, line)
	}
}
