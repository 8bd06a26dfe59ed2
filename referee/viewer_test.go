package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

// exported exports the replay in a file, and returns the address of its page.
func exported(t *testing.T, replayPath string) string {
	page := filepath.Join(t.TempDir(), "page.html")
	referee(t, "view", replayPath, "--export", page)
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(page), "/")
}

// turn returns the turn that a match's page shows, from a heading such as "Turn 3 of 80".
func (b *browser) turn() int {
	words := strings.Fields(b.text("#heading"))
	turn, err := strconv.Atoi(words[1])
	require.NoError(b, err)
	return turn
}

// scrubTo drags the slider of a match's page to a turn.
func (b *browser) scrubTo(turn int) {
	evaluate[bool](b, fmt.Sprintf(`scrubber.value = %d; scrubber.dispatchEvent(new Event("input"))`, turn))
}

// writeReplayFullOf plays a match that has a text in every place that a user controls, and saves it to a path.
func writeReplayFullOf(t *testing.T, text, path string) {
	// This bot logs the text, sends it as a message, and then gives it as a bad order.
	talker := fmt.Sprintf(`recite "7 5" '!%[1]s' 'MSG %[1]s' '%[1]s'`, text)
	referee(t, "play", talker, `recite "7 9" SURFACE`,
		"--seed", "1337", "--clock", "none", "--set", "name="+text, "--replay", path)
	replay, err := replays.ReadFile(path)
	require.NoError(t, err)
	replay.Players[0].Name = text
	require.NoError(t, replay.Overwrite(path))
}

func TestUsersTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `</script><img src=x onerror=hacked=1><!--`
	dir := t.TempDir()
	path := filepath.Join(dir, "a #1 & %41.json")
	writeReplayFullOf(t, markup, path)

	b := newBrowser(t)
	assertMarkupIsInert := func() {
		assert.True(t, evaluate[bool](b, `!window.hacked && !document.querySelector("img")`))
	}
	b.open(serving(t, "view", dir))
	assert.Contains(t, b.text(".who"), markup)
	assertMarkupIsInert()
	b.follow(".who a")
	servedURL := evaluate[string](b, "location.href.split('#')[0]")

	placesWithMarkup := []string{
		"title", "#verdict", "#league", "#failures", ".player bdi", ".said", `[data-fact="Answer"]`, `[data-fact="stderr"]`,
	}
	for _, url := range []string{servedURL, exported(t, path)} {
		b.open(url + "#turn=1")
		for _, selector := range placesWithMarkup {
			assert.Contains(t, b.text(selector), markup, selector)
		}
		assert.Contains(t, b.text(`[data-fact="Warnings"]`), "no order ran")
		b.click(".marks .mark-fault")
		assert.Contains(t, b.text(`[data-fact="Fault"]`), markup)
		assertMarkupIsInert()
	}
}

// folderOfThreeMatches returns a folder with a match won by a crash, one lost on life, and a file that is cut off.
func folderOfThreeMatches(t *testing.T) string {
	dir := t.TempDir()
	playInto := func(name, first, second string) {
		referee(t, "play", first, second,
			"--seed", "1337", "--clock", "none", "--set", "rules.max_turns=2", "--replay", filepath.Join(dir, name))
	}
	const usersBot = `recite "7 5" SURFACE`
	playInto("won.json", usersBot, `recite "7 9"`)
	playInto("lost.json.gz", `recite "7 9" "MOVE N"`, usersBot)

	text, err := os.ReadFile(filepath.Join(dir, "won.json"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "cut.json"), text[:len(text)-20], 0o666))
	return dir
}

func TestAFolderIsListedAndFiltered(t *testing.T) {
	t.Parallel()
	dir := folderOfThreeMatches(t)
	b := newBrowser(t)
	listedFiles := func() []string { return slices.Sorted(strings.FieldsSeq(b.text(".file"))) }

	b.open(serving(t, "view", dir))
	assert.Equal(t, []string{"cut.json", "lost.json.gz", "won.json"}, listedFiles())
	assert.Contains(t, b.text("tbody"), "the file is cut off")

	b.follow("#faults")
	assert.Equal(t, []string{"won.json"}, listedFiles())
	otherColumns := strings.Fields(b.text("td:not(.who, .file)"))
	assert.Equal(t, []string{"5", ":", "-1", "crash", "2", "bronze", "1337"}, otherColumns)

	b.follow("#losses")
	assert.Equal(t, []string{"lost.json.gz"}, listedFiles())
	b.follow(".who a")
	assert.Contains(t, b.text("#verdict"), "wins 6 to 5")

	assert.Empty(t, b.text(".neighbours"), "it is the only loss")
	b.follow(".back")
	assert.Equal(t, []string{"lost.json.gz"}, listedFiles())

	b.follow("#all")
	b.follow(`a[href^="match/won.json"]`)
	b.follow(".neighbours a")
	assert.Contains(t, b.text("#verdict"), "wins 6 to 5")
	b.follow(".back")
	b.follow(`a[href^="match/cut.json"]`)
	assert.Contains(t, b.text(".problem"), "cut.json: the file is cut off")
	b.expectComplaint("422")
	b.checkThisPage("problem")
}

func TestAPlayedMatchCanBeViewedAtOnce(t *testing.T) {
	t.Parallel()
	commandLines := [][]string{
		{"play", `recite "7 5" WAIT`, `recite "7 5"`, "--seed", "1337", "--no-replay", "--view"},
		// This is the rerun that cg-brutaltester suggests.
		{"-p1", `recite "7 5" WAIT`, "-p2", `recite "7 5"`, "-d", "seed=1337", "-s", "-d", "\nseed=1337"},
	}
	b := newBrowser(t)
	for _, args := range commandLines {
		b.open(serving(t, append(args, "--clock", "none")...))
		assert.Contains(t, b.text("#verdict"), "gave a bad order on turn 1")
	}
}

func TestTheSeriesReportChartsEloAndLinksToFaults(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	referee(t, "series", "boss:wood2", `recite "<img src=x>"`, "--games=12", "--clock=none", "--out", dir)

	b := newBrowser(t)
	b.open(serving(t, "view", dir))
	assert.Equal(t, `boss:wood2 is stronger than recite "<img src=x>".`, b.text(".pairing h2"))
	chartPoints := evaluate[int](b, `document.querySelector(".elo polyline").points.length`)
	assert.Equal(t, 6, chartPoints, "one point for each pair")
	assert.Zero(t, evaluate[int](b, "document.images.length"))

	b.follow("#fault-list a")
	assert.Contains(t, b.text("#verdict"), "boss:wood2")
	b.follow("a.back")
	assert.Equal(t, "12 matches", b.text("#count"))
}

func TestALineAboutTheLossesOfASeriesLeadsToAGameThatWasNotKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	referee(t, "series", "boss:wood2", "boss:bronze", "--games=4", "--seed=1", "--clock=none", "--out", dir)

	b := newBrowser(t)
	b.open(serving(t, "view", dir))
	b.follow("#why a.track")
	assert.Contains(t, b.text("#why"), "enemy.tracking.located")
	b.follow("#why table a")
	assert.Equal(t, "4 of 4 games", b.text("#count"))
	b.follow(".matches .who a")
	assert.Contains(t, b.text("#verdict"), "boss:bronze")
	b.follow(".neighbours a[rel=next]")
	assert.Contains(t, b.address(), "/games/2?")
	b.follow(".back")
	assert.NotEmpty(t, b.value("[name=where]"))
}

func TestTheDocsShowTheExampleThatIsRun(t *testing.T) {
	page, err := os.ReadFile("../docs/replays.md")
	require.NoError(t, err)
	script, err := os.ReadFile("../docs/draw.mjs")
	require.NoError(t, err)
	assert.Contains(t, string(page), string(script))
	assert.LessOrEqual(t, strings.Count(string(script), "\n"), 30)
}
