package main

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

// exportedWith exports an example in which some entries of the turns have been given stderr.
func exportedWith(t *testing.T, example string, stderrByEntry map[int]string) string {
	replay, err := replays.ReadFile("../replays/examples/" + example + ".json")
	require.NoError(t, err)
	for entry, stderr := range stderrByEntry {
		replay.Turns[entry].Stderr = stderr
	}
	path, err := replay.Save(filepath.Join(t.TempDir(), "drawn.json"))
	require.NoError(t, err)
	return exported(t, path)
}

func TestABotsOwnMindIsShownInThePages(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x>"
	path := filepath.Join(t.TempDir(), "drawn.json")
	first := `recite "7 5" "![DRAW] heat odds 3 0 1 4 0 0.5" "![DRAW] path plan 7 5 7 4" ` +
		`"![DRAW] label plan 0 8 ` + markup + `" "![ENEMY] 7 9 0 0" "![PDATA] depth = 2.5" "!plain" "MOVE N" ` +
		`"![ENEMY] 7 9" "![DRAW] mark odds 99 0" "MOVE N"`
	second := `recite "7 9" "![DRAW] mark aim 1 3" "![PDATA] nodes = 7" "MOVE N" "MOVE N"`
	referee(t, "play", first, second, "--seed=1337", "--clock=none", "--set=rules.max_turns=4", "--replay", path)

	b := newBrowser(t)
	page := exported(t, path)
	b.open(page + "#turn=1")
	assert.Equal(t, []string{"3", "4"}, b.attributes("[data-layer=odds] .drawn-heat", "data-cell"))
	assert.Equal(t, []string{"7.5,5.5 7.5,4.5"}, b.attributes(".drawn-path", "points"))
	assert.Equal(t, markup, b.text(".drawn-label"))
	assert.InDelta(t, -0.6, evaluate[float64](b, selectAll(".drawn-label")+"[0].getBBox().x"), 0.05, "the board's edge")
	assert.Equal(t, []string{"142"}, b.attributes(".believed-by-both", "data-cell"))
	assert.Equal(t, []string{"0"}, b.attributes(".believed-by-bot", "data-cell"), "that is land")
	assert.Len(t, b.attributes(".believed-by-tracker", "data-cell"), 178)
	assert.Equal(t, "[PDATA] depth = 2.5\nplain\n", b.text(`[data-fact="stderr"] > pre`))
	assert.Equal(t, "A 2.5", b.text(`[data-chart="depth"] b:not([hidden])`))
	assert.Equal(t, "B ?", b.text(`[data-chart="nodes"] b:not([hidden])`))

	b.scrubTo(2)
	assert.Len(t, b.attributes(".drawn-heat", "data-cell"), 2, "a drawing stays through the enemy's turn")
	b.click("#layers [value=odds]")
	b.click("#layers [value=aim]")
	assert.Empty(t, b.attributes(".drawn-heat", "data-cell"))
	assert.Equal(t, []string{"46"}, b.attributes(".drawn-mark", "data-cell"))

	b.click(".marks .mark-mistake")
	assert.Equal(t, 3, b.turn())
	assert.Contains(t, b.text(`[data-fact="Belief"]`), "has ruled out the cell that the enemy is on")
	assert.Equal(t, "[DRAW] mark odds 99 0: 99 0 is off the map", b.text(`[data-fact="Not drawn"]`))

	b.click("#views .seat-1")
	assert.Empty(t, b.text("#overlay .seat-0, .marks .mark-mistake"))
	assert.False(t, evaluate[bool](b, selectAll(`[data-chart="depth"]`)+"[0].checkVisibility()"))
	b.checkLayouts(map[string]string{"mind": page + "#turn=1", "mind-mistake": page + "#turn=3&seat=0"})
}

func TestBotsOfTheOtherGamesDrawInThePages(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.open(exportedWith(t, "subsim", map[int]string{0: "[DRAW] path plan 1|1 3|2\n[ENEMY] 1 1\n"}))
	assert.Equal(t, []string{"1,1 3,2"}, b.attributes(".drawn-path", "points"))
	assert.Contains(t, b.text(`[data-fact="Not drawn"]`), "this game has no tracker")

	b.open(exportedWith(t, "sonar", map[int]string{0: "[DRAW] mark aim g10\n"}) + "#turn=1")
	cell := b.attributes(".drawn-mark", "data-cell")
	require.Len(t, cell, 1)
	assert.Equal(t, "g10", evaluate[string](b, fmt.Sprintf("%s[%s].textContent", selectAll(".hex"), cell[0])))
}
