package main

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
)

func (b *browser) fill(selector, text string) {
	evaluate[string](b, "document.querySelector(`"+selector+"`).value = `"+text+"`")
}

func TestAnEntrantsWayThroughThePages(t *testing.T) {
	t.Parallel()
	const markup = "</textarea></pre><img src=x>"
	b := newBrowser(t)
	c := newContest(t, "--trusted", "--title=<i>Club</i>", "--placement-games=6", "--max-games=6").start()
	b.home = c.operator.Server
	c.run("pause")
	token := c.invite("Zoë O'Neil").Token
	c.run("add", "house", "boss:wood1")

	b.open(b.home)
	assert.Equal(t, "<i>Club</i>", b.text("header .name"))
	b.follow("#submit")
	b.fill("[name=token]", "wrong")
	b.follow("#send")
	b.expectComplaint("401")
	assert.Contains(t, b.text(".problem"), "unknown")
	b.fill("[name=token]", token)
	b.follow("#send")
	assert.Equal(t, "Zoë O'Neil", b.text("h1"))
	assert.Empty(t, evaluate[string](b, "document.cookie"))

	b.follow("#submit")
	b.fill("[name=language]", "say")
	b.fill("[name=source]", "typo "+markup)
	b.follow("#send")
	b.waitFor(`document.querySelector("#state").textContent === "failed"`)
	assert.Contains(t, b.text("#log"), markup)
	assert.Equal(t, "typo "+markup, b.text("#source"))
	assert.Zero(t, evaluate[int](b, "document.images.length"))

	b.follow("#submit")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{c.write("bot.say", "exec referee boss wood2")}))
	b.follow("#send")
	b.waitFor(`document.querySelector("#state").textContent === "ready"`)

	// The standings change with no reload.
	b.open(b.home + "/leagues/wood2")
	b.waitFor(`document.querySelectorAll("#standings tbody tr").length === 3`)
	assert.Empty(t, b.text("#standings .range"))
	c.run("resume")
	b.waitFor(`document.querySelector("#standings .range") !== null`)
	c.await("rest", func() bool { return c.row("wood2", "Zoë O'Neil").Games >= 6 && c.status().Pairs == 0 })
	assert.Contains(t, b.text("#standings .boss"), "boss:wood2")

	b.follow("#me")
	assert.Contains(t, b.text("#opponents"), "boss:wood2")
	entrant := evaluate[string](b, "location.href")
	b.follow("#matches .watch")
	assert.Contains(t, b.text(".match"), "Zoë O'Neil v2")
	b.click("#forward")
	assert.Equal(t, 1, b.turn())

	b.checkLayouts(map[string]string{
		"ladder-standings": b.home + "/leagues/wood2", "ladder-entrant": entrant, "ladder-submit": b.home + "/submit",
		"ladder-queue": b.home + "/queue", "ladder-version": b.home + "/versions/5", "ladder-matches": b.home + "/matches",
	})
	b.follow("#sign-out")
	b.open(b.home + "/versions/5")
	assert.Empty(t, b.text("#source, #log"))
}
