package mind

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/replays"
)

// mindOf gives seat 0 a turn for each text. The sea is 10 by 5, and the enemy is always on 2 1.
func mindOf(stderrByTurn ...string) Mind {
	replay := &replays.Replay{Players: make([]replays.Player, 1)}
	var whereabouts [][]Whereabouts
	for turn, stderr := range stderrByTurn {
		replay.Turns = append(replay.Turns, replays.Turn{Turn: turn, Stderr: stderr})
		whereabouts = append(whereabouts, []Whereabouts{{Cell: new(12), Possible: []int{12, 13}}})
	}
	return Of(replay, Sea{ReadCell: Grid(0, 10, 5), Track: func() [][]Whereabouts { return whereabouts }})[0]
}

func TestShapesAreReadAsLanguagesPrintThem(t *testing.T) {
	heat := Drawing{Shape: "heat", Layer: "odds", Cells: []int{21, 43}, Values: []float64{0.5, -1e-3}}
	path := Drawing{Shape: "path", Layer: "plan", Cells: []int{21, 22}}
	for line, want := range map[string]Drawing{
		"[DRAW] heat odds 1 2 0.5 3 4 -1e-3":             heat,
		"[DRAW] heat odds {(1, 2): 0.5, (3, 4): -0.001}": heat,
		"  [draw]PATH plan: [[1,2],[2,2]]\r":             path,
		"[DRAW] path plan 1|2 2|2":                       path,
		"[DRAW] mark none []":                            {Shape: "mark", Layer: "none", Cells: []int{}},
		"[DRAW] label a1 (1, 1) (go), <b>":               {Shape: "label", Layer: "a1", Cells: []int{11}, Text: "(go), <b>"},
		"[DRAW] label é 0 0 " + strings.Repeat("é", 50): {
			Shape: "label", Layer: "é", Cells: []int{0}, Text: strings.Repeat("é", maxLabelLength) + "…",
		},
	} {
		assert.Equal(t, []Thought{{Drawings: []Drawing{want}}}, mindOf(line+"\n").Thoughts, line)
	}
}

func TestABadLineIsANoteAndSpoilsNoOther(t *testing.T) {
	for line, want := range map[string]string{
		"[DRAW]":                 "expected a shape, a layer's name and then cells",
		"[DRAW] circle a 1 1":    "the shape must be heat, mark, path or label",
		"[DRAW] mark 1 1":        "after the shape comes a layer's name",
		"[DRAW] mark a 1":        `expected x and y, and found only "1"`,
		"[DRAW] mark a 1.5 2":    `as whole numbers, and found "1.5 2"`,
		"[DRAW] mark a 10 0":     "10 0 is off the map",
		"[DRAW] heat a 1 1":      "the last cell has no value",
		"[DRAW] heat a 1 1 NaN":  `expected a finite number after each cell, and found "NaN"`,
		"[DRAW] heat a 1 1 -Inf": "expected a finite number",
		"[DRAW] label a":         "expected a cell, and then the label's text",
		"[DRAW] label a (1, 1)":  "the label has no text",
		"[ENEMY] 0 -1":           "0 -1 is off the map",
		"[DRAW] mark a" + strings.Repeat(" 1 1", maxCellsPerTurn+1): "a bot can draw on 10000 cells in a turn",
	} {
		read := mindOf(line + "\n[DRAW] mark good 0 0\n")
		require.Len(t, read.Thoughts[0].Notes, 1, line)
		assert.Contains(t, read.Thoughts[0].Notes[0], want)
		assert.Equal(t, []string{"good"}, read.Layers)
	}
}

func TestLayersAndNotesHaveLimits(t *testing.T) {
	stderr := ""
	for layer := range 100 {
		stderr += fmt.Sprintf("[DRAW] mark layer%d 0 0\n", layer)
	}
	read := mindOf(stderr)
	assert.Len(t, read.Layers, maxLayers)
	assert.Len(t, read.Thoughts[0].Notes, maxNotesPerTurn)
}

func TestTheFirstBeliefWithoutTheTruthIsFound(t *testing.T) {
	read := mindOf("[ENEMY] 0 0\n[ENEMY] 2 1 0 0 2 1\n", "", "[ENEMY] 3", " 1\n", "[ENEMY]\n")
	assert.Equal(t, &Belief{Cells: []int{0, 12}, Tracker: []int{12, 13}}, read.Thoughts[0].Belief)
	assert.Nil(t, read.Thoughts[2].Belief, "the line has not ended")
	assert.Equal(t, new(3), read.FirstMistake)
	assert.True(t, read.Thoughts[4].Belief.IsWrong)
}

func TestNumbersAreKeptByTurn(t *testing.T) {
	read := mindOf("[PDATA] depth = 3\n[PDATA+] nodes = 5\n", "[TDATA] map = 1\n[PDATA] word = a\n",
		"[PDATA+] nodes=2\n[PDATA][7] depth = -0.5\n")
	assert.Equal(t, botdata.Values{"depth": 3, "nodes": 5}, read.Thoughts[0].Numbers)
	assert.Empty(t, read.Thoughts[1].Numbers)
	assert.Equal(t, botdata.Values{"depth": -0.5, "nodes": 7}, read.Thoughts[2].Numbers)
}

func TestOtherStderrSaysNothing(t *testing.T) {
	assert.Equal(t, Mind{}, mindOf("hello [DRAW]\nDRAW x\n[info] x\n"))
}
