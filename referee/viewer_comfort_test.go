package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

// played plays a match, and returns the path of its replay.
func played(t *testing.T, args ...string) string {
	path := filepath.Join(t.TempDir(), "match.json")
	referee(t, slices.Concat([]string{"play", "--seed=1337", "--clock=none", "--replay", path}, args)...)
	return path
}

// clipped lists the elements that a selector finds whose content does not all fit in them.
func (b *browser) clipped(selector string) []string {
	const isClipped = `e => getComputedStyle(e).overflow !== "visible" &&
		(e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)`
	return evaluate[[]string](b, selectAll(selector)+".filter("+isClipped+").map(e => e.tagName + e.className)")
}

func (b *browser) isInSight(selector string) bool {
	const isWithin = "({top, bottom}) => top >= 0 && bottom <= innerHeight"
	return evaluate[bool](b, selectAll(selector)+".slice(0, 1).map(e => e.getBoundingClientRect()).some("+isWithin+")")
}

func TestACrashCanBeReadOnASmallLaptopInThePages(t *testing.T) {
	t.Parallel()
	path := played(t, "--league=sonar", "--set=rules.max_turns=8", "boss:sonar", "boss:sonar", "boss:sonar", "recite")
	replay, err := replays.ReadFile(path)
	require.NoError(t, err)
	fault := &replay.Result.Faults[0]
	fault.Stderr = "Traceback (most recent call last):\n  File \"bot.py\", line 3, in aim\nKeyError: 'bow'\n"
	replay.Turns[fault.Turn-1].Stderr = strings.Repeat("thinking\n", 60) + fault.Stderr
	require.NoError(t, replay.Overwrite(path))

	b := newBrowser(t)
	b.do(chromedp.EmulateViewport(1366, 625))
	page := exported(t, path)
	b.open(page)
	assert.Contains(t, b.text("#verdict"), "recite (D) crashed")
	assert.Contains(t, b.text("#league"), "with rules.max_turns=8, time.clock=none")
	assert.Contains(t, b.text("#failures"), "KeyError: 'bow'")
	assert.True(t, b.isInSight("#failures"))

	b.click("#failures a")
	b.waitFor(fmt.Sprintf("scrubber.value === '%d'", fault.Turn))
	b.waitFor(`document.getElementById("heading").getBoundingClientRect().top < innerHeight / 2 + 50`)
	assert.True(t, b.isInSight(`[data-fact="Error"]`))
	assert.Contains(t, b.text(".player.seat-3"), "Out of the game")
	assert.Empty(t, b.clipped(".turn, .turn *, .chart, .players"))

	b.click(`[data-fact="Error"] pre`)
	b.press(kb.End)
	b.waitFor("scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 1")
	assert.Equal(t, fault.Turn, b.turn())
	assert.True(t, b.isInSight("#board"), "the board stays in sight")

	b.open(exported(t, oceanExample) + "#turn=20")
	assert.True(t, b.isInSight(".turn"), "a board that is square leaves room for a third column")
	if *screenshots != "" {
		b.saveScreenshot(filepath.Join(*screenshots, "low-laptop.png"))
	}
	b.checkLayouts(map[string]string{"crash": fmt.Sprintf("%s#turn=%d", page, fault.Turn)})
}

func TestTheLinkAndTheAddressFollowPlaybackInThePages(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)
	b.open(serving(t, "view", oceanExample))
	b.press(" ")
	b.waitFor(`/turn=[1-9]/.test(location.hash) && play.getAttribute("aria-pressed") === "true"`)

	evaluate[bool](b, "navigator.clipboard.writeText = async (text) => { window.clipboard = text; }; true")
	b.click("#link")
	b.waitForText("#copied", "Copied")
	turn := b.turn()
	assert.Regexp(t, fmt.Sprintf(`^http://.*#turn=%d$`, turn), evaluate[string](b, "window.clipboard"))

	evaluate[bool](b, "forward.focus(); true")
	b.press(" ")
	assert.Equal(t, turn+1, b.turn())
	assert.Equal(t, "false", evaluate[string](b, `play.getAttribute("aria-pressed")`))
}

func TestAPhoneShowsEveryPlayerReadablyInThePages(t *testing.T) {
	t.Parallel()
	const seats = 9
	flags := []string{"--league=subsim", "--set=rules.subs_per_player=8", "--set=rules.max_turns=100"}
	path := played(t, append(flags, slices.Repeat([]string{"boss:subsim"}, seats)...)...)
	b := newBrowser(t)
	phone := testDevices()[1]
	b.do(chromedp.EmulateViewport(phone.width, phone.height))
	b.open(exported(t, path) + "#turn=40")

	colours := evaluate[[]string](b, selectAll(".player .badge")+".map(e => getComputedStyle(e).backgroundColor)")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(colours))), seats)
	assert.Empty(t, b.clipped(".players, .fleet"))
	const fitsCard = "e => e.getBoundingClientRect().right <= e.closest('.card').getBoundingClientRect().right"
	assert.True(t, evaluate[bool](b, selectAll(".fleet table")+".every("+fitsCard+")"))
	smallest := func(selector, size string) float64 {
		return evaluate[float64](b, fmt.Sprintf("Math.min(...%s.filter(e => e.checkVisibility()).map(e => %s), 99)",
			selectAll(selector), size))
	}
	assert.InDelta(t, 36, smallest(".marks button", "Math.min(e.offsetWidth, e.offsetHeight)"), 0)

	b.open(exported(t, "../replays/examples/sonar.json"))
	assert.InDelta(t, 12, smallest(".tick", "parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a"), 2)
}
