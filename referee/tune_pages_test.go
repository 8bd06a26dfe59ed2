package main

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

// shortTuning returns the arguments of a run whose games are a few turns long.
func shortTuning(dir string, games int) []string {
	return []string{
		"tune", "boss:admiral", "--param=ADMIRAL_HORIZON=2,1,20", "--param=ADMIRAL_STEP_EXITS=0.01,0.0001,1,log",
		"--set=rules.max_turns=20", "--clock=none", "--jobs=2", "--seed=1", "--out", dir, "--games", strconv.Itoa(games),
	}
}

func TestATuningIsChartedLiveInThePages(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	dir := t.TempDir()
	referee(t, shortTuning(dir, 4)...)
	site := serving(t, "view", dir)
	b.home = site[:len(site)-1]
	b.open(site)
	assert.Contains(t, b.text("#summary"), "4 games")
	assert.Contains(t, b.text("figcaption"), "ADMIRAL_HORIZON = 2")
	const pointsOfLine = `document.querySelector(".parameters polyline").points.length`
	before := evaluate[int](b, pointsOfLine)

	referee(t, shortTuning(dir, 52)...)
	b.waitFor(`document.getElementById("summary").textContent.includes("52 games")`)
	assert.Greater(t, evaluate[int](b, pointsOfLine), before)
	b.checkLayouts(map[string]string{"tuning": site})
}
