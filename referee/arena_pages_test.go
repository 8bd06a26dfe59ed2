package main

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// newArena returns the folder of one that has some bosses, each under its own name.
func newArena(t *testing.T, bosses ...string) string {
	dir := filepath.Join(t.TempDir(), "arena")
	for _, boss := range bosses {
		referee(t, "arena", "add", boss, "boss:"+boss, "--clock=none", "--dir", dir)
	}
	return dir
}

func TestAnArenaIsLiveAndLeadsToItsGamesInThePages(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	dir := newArena(t, "wood2", "bronze")
	site := serving(t, "arena", "view", "--dir", dir)
	b.home = strings.TrimSuffix(site, "/")
	b.open(site)
	assert.Contains(t, b.text("#verdict"), "bronze has no games yet")

	// What the user is typing outlasts the updates.
	b.click("#where")
	b.press("seed > 0")
	const note = `<img src=x onerror=alert(1)>`
	referee(t, "arena", "add", "mine", "referee boss wood1", "--note", note, "--dir", dir)
	referee(t, "arena", "run", "--games=30", "--dir", dir)
	b.waitFor(`document.getElementById("summary").textContent.includes("3 bots, 30 games")`)
	assert.Contains(t, b.text("#verdict"), "mine")
	assert.Contains(t, b.text("#ranking"), note)
	assert.Equal(t, 3, evaluate[int](b, selectAll("#chart circle")+".length"))
	assert.Equal(t, 2, evaluate[int](b, selectAll("#chart .opponent")+".length"))
	b.follow(".where button")
	assert.Contains(t, b.text("#selection"), "30 of 30 games match: seed > 0")

	b.follow(`#ranking a[href^="/bots/wood2"]`)
	assert.Contains(t, b.text("#why h2"), "Why does wood2 lose")
	assert.Contains(t, b.text("#selection"), "seed > 0")
	b.follow("#why .track")
	assert.Contains(t, b.text("#why"), "enemy.tracking.positions")
	losses := evaluate[int](b, `parseInt(document.querySelector("#why td:last-child").textContent)`)
	b.follow("#why th a")
	assert.Contains(t, b.text("#count"), strconv.Itoa(losses)+" game")
	assert.Equal(t, losses, evaluate[int](b, selectAll(".matches tbody tr")+".length"))
	listed := evaluate[[]string](b, selectAll(".matches .who a")+".map(link => link.href)")
	b.follow(".matches .who a")
	assert.Contains(t, b.text("h1"), "wood2")
	assert.Empty(t, b.text(".neighbours [rel=prev]"))
	b.follow(".neighbours [rel=next]")
	neighbours := evaluate[[]string](b, selectAll(".neighbours a")+".map(link => link.href)")
	assert.Equal(t, []string{listed[0], listed[2]}, neighbours)
	b.follow("a.back")
	assert.Contains(t, b.text("#count"), strconv.Itoa(losses)+" game", "going back keeps the filter")

	b.open(site + "?where=turn>1")
	assert.Contains(t, b.text(".problem"), "did you mean turns?")
	assert.Contains(t, b.text("#summary"), "30 games")
	b.checkLayouts(map[string]string{"arena": site, "arena-bot": site + "bots/mine", "arena-games": site + "games/"})
}
