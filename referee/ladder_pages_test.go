package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fill sets the value of a form's field, as typing would.
func (b *browser) fill(selector, text string) {
	quoted, err := json.Marshal(text)
	require.NoError(b, err)
	evaluate[bool](b, fmt.Sprintf(`{
		const field = %s[0];
		field.value = %s;
		field.dispatchEvent(new Event("input"));
	}`, selectAll(selector), quoted))
}

func (b *browser) value(selector string) string {
	return evaluate[string](b, selectAll(selector)+"[0].value")
}

func (b *browser) chooseFile(path string) {
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=file]"), []string{path}))
}

// waitForText waits until what a selector finds contains a text.
func (b *browser) waitForText(selector, text string) {
	b.Helper()
	b.waitFor(fmt.Sprintf("%s.some(element => element.textContent.includes(%q))", selectAll(selector), text))
}

// download returns the body of the file that a link leads to, as the browser's user would get it.
func (b *browser) download(selector string) string {
	evaluate[bool](b, fmt.Sprintf(`
		window.downloaded = null;
		fetch(%s[0].href).then(response => response.text()).then(text => window.downloaded = text);
		true`, selectAll(selector)))
	b.waitFor("window.downloaded !== null")
	return evaluate[string](b, "window.downloaded")
}

func (b *browser) address() string { return evaluate[string](b, "location.href") }

// checkThisPage is checkLayouts for a page that came from a form, and so cannot be opened again.
func (b *browser) checkThisPage(name string) {
	for _, device := range testDevices() {
		b.do(chromedp.EmulateViewport(device.width, device.height))
		b.checkLayout(name, device)
	}
	b.useLaptop()
}

// visitorName needs escaping both in a URL and in HTML.
const visitorName = "Zoë O'Neil"

// A ladderVisit is one person's use of a ladder in a browser. Each step starts where the last one ended.
type ladderVisit struct {
	*browser
	contest *contest
}

func newLadderVisit(t *testing.T, flags ...string) ladderVisit {
	b := newBrowser(t)
	c := newContest(t, append([]string{"--trusted", "--title=<i>Club</i>"}, flags...)...).start()
	b.home = c.operator.Server
	return ladderVisit{browser: b, contest: c}
}

func TestAStudentGoesFromTheBareAddressToAPromotionInThePages(t *testing.T) {
	t.Parallel()
	v := newLadderVisit(t, "--placement-games=10", "--max-games=60")
	v.contest.run("add", "house", "boss:wood2")
	link := v.contest.enrol(visitorName)

	v.readFrontPage()
	v.signInByLink(link)
	v.submitStarter()
	v.submitBotThatDies()
	v.practise()
	v.earnPromotion()
	v.studyMatches()
	v.goBack()
	v.checkLayouts(map[string]string{
		"ladder-home":      v.home,
		"ladder-help":      v.home + "/help",
		"ladder-rules":     v.home + "/leagues/wood1/rules",
		"ladder-standings": v.home + "/leagues/wood2",
		"ladder-queue":     v.home + "/queue",
		"ladder-matches":   v.home + "/matches?limit=12",
		"ladder-versions":  v.address() + "/versions",
		"ladder-opponents": v.address() + "/opponents",
	})
}

func (v ladderVisit) readFrontPage() {
	v.open(v.home)
	assert.Equal(v, "<i>Club</i>", v.text("header .name"))
	assert.Equal(v, "Ocean of Code", v.text("#game"))
	assert.Contains(v, v.text("#next"), "sign-in link")
	v.checkThisPage("ladder-home-spectator")

	v.follow("#first-rules")
	assert.Contains(v, v.text("#protocol"), "TORPEDO")
	assert.NotEmpty(v, v.text(".picture svg text"))
	v.follow("#starters a[href$=bash]")
	assert.Contains(v, v.download("#download"), "YOUR STRATEGY")
	v.checkThisPage("ladder-starter")
}

func (v ladderVisit) signInByLink(link string) {
	v.open(link)
	v.checkThisPage("ladder-join")
	v.follow("#send")
	assert.Contains(v, v.text("#next h2"), visitorName)
	assert.Empty(v, evaluate[string](v.browser, "document.cookie"), "scripts cannot read the token")
}

func (v ladderVisit) submitStarter() {
	v.follow("#starters a[href$=bash]")
	v.follow("#edit")
	assert.Equal(v, "bash", v.value("[name=language]"))
	v.checkThisPage("ladder-submit")
	v.follow("#send")
	v.waitForText("#outcome", "This version plays now")
	v.follow("#follow")
	v.waitForText("#activity", "v1 is settl")
}

// submitBotThatDies expects markup in the source and in the error to be shown as text.
func (v ladderVisit) submitBotThatDies() {
	const markup = "</textarea></pre><img src=x>"
	const source = "# It gives up.\necho '" + markup + "' >&2\nexit 3\n"
	v.follow("#submit")
	assert.Equal(v, "bash", v.value("[name=language]"), "the language is that of the last version")
	v.fill("[name=source]", source)
	v.follow("#send")
	v.waitForText("#outcome", "died at once")
	assert.Contains(v, v.text("#outcome"), "v1 plays on")
	assert.Contains(v, v.text("#log"), markup)
	assert.Equal(v, source, v.text("#source"))
	assert.Equal(v, 3, evaluate[int](v.browser, selectAll("#source code")+".length"))
	assert.Zero(v, evaluate[int](v.browser, "document.images.length"))
	v.checkThisPage("ladder-version")

	versionPage := v.address()
	v.follow("#trial")
	assert.Contains(v, v.text("#verdict"), "crashed")
	v.open(versionPage)
	v.follow("#edit")
	assert.Equal(v, source, v.value("[name=source]"))
	assert.Equal(v, "1\n2\n3\n4", v.text(".editor pre"))
}

// practise mends the bot that died, and tries it without having it play.
func (v ladderVisit) practise() {
	v.fill("[name=source]", "exec referee boss admiral")
	v.click("[name=practice_only]")
	v.follow("#send")
	v.waitForText("#outcome", "This version is not playing")
	versionPage := v.address()

	v.follow("#practice")
	v.fill("[name=version]", "3")
	v.fill("[name=opponent]", "house")
	v.fill("[name=seat]", "1")
	v.fill("[name=seed]", "42")
	v.follow("#send")
	v.waitForText("#games .watch", "practice")
	v.checkThisPage("ladder-practice")
	v.follow("#games .watch")
	assert.Contains(v, v.text("#verdict"), visitorName+" v3 (B) wins")
	assert.Contains(v, v.text("header"), "seed 42")
	v.open(versionPage)
}

// earnPromotion expects the entrant's page to tell of it with no reload.
func (v ladderVisit) earnPromotion() {
	v.follow("#activate")
	v.waitForText("#promotions", "Moved up to bronze")
	assert.Regexp(v, `(?s)Moved up to wood1.*With v3, on \d+ \w+.*SONAR.*Moved up to bronze.*MINE`, v.text("#promotions"))
	v.waitForText("#activity", "v3 is settled")
	assert.Regexp(v, "v1 in wood2: .*; v3 in wood2: \\+.*; v3 in wood1: .*; v3 in bronze: ",
		evaluate[string](v.browser, selectAll("#chart")+"[0].ariaLabel"))
	v.checkThisPage("ladder-entrant")

	v.contest.run("pause")
	v.waitForText("#activity", "the operator has paused the ladder")
}

func (v ladderVisit) studyMatches() {
	v.follow("#losses")
	v.fill("[name=version]", "1")
	v.fill("[name=opponent]", "boss:wood2")
	v.follow("#filter")
	assert.Regexp(v, `^(lost\n?)+$`, v.text("#matches .tag"))
	assert.NotRegexp(v, "house|v3", v.text("#matches"))

	phone := testDevices()[1]
	v.do(chromedp.EmulateViewport(phone.width, phone.height))
	assert.True(v, evaluate[bool](v.browser, selectAll("#matches .save")+"[0].checkVisibility()"))
	assert.Contains(v, v.download("#matches .save"), `"turns"`)
	v.checkThisPage("ladder-losses")

	v.follow("#matches .watch")
	assert.Contains(v, v.text(".match"), visitorName+" v1")
	v.click("#forward")
	assert.Equal(v, 1, v.turn())
	v.follow(".neighbours a[rel=next]")
	assert.Contains(v, v.text("#verdict"), "boss:wood2 v1")
	v.follow(".neighbours a[rel=prev]")
	assert.Empty(v, v.text(".neighbours a[rel=prev]"))
	v.follow(".back")
	assert.Equal(v, "lost", v.value("[name=outcome]"))
}

func (v ladderVisit) goBack() {
	v.follow("#me")
	v.follow("#versions tbody tr:last-child a")
	v.follow("#activate")
	assert.Regexp(v, `(?s)v3\s+ready.*v2\s+failed.*v1\s+playing`, v.text("#versions"))
	assert.Contains(v, v.text("#place"), "bronze")
}
