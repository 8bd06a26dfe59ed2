package main

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

func TestTheSubmitFormLosesNothingAndSendsWhatItShowsInThePages(t *testing.T) {
	t.Parallel()
	v := newLadderVisit(t, "--leagues=wood2", "--placement-games=2", "--max-games=2")
	v.signInAndReturn(v.contest.invite("ada"))
	v.leaveAndComeBack()
	v.pasteOverChosenFile()
	v.submitAfterRevocation()
	v.watchMatchesArrive()
	v.submitToServerThatIsGone()
}

// signInAndReturn tries a wrong token first.
func (v ladderVisit) signInAndReturn(token string) {
	v.open(v.home + "/nowhere")
	v.expectComplaint("404")
	v.checkThisPage("ladder-not-found")
	v.follow("#submit")
	v.fill("[name=token]", "wrong")
	v.follow("#send")
	v.expectComplaint("401")
	assert.Contains(v, v.text("#problem"), "unknown")
	v.checkThisPage("ladder-sign-in")

	v.fill("[name=token]", token)
	v.follow("#send")
	assert.Equal(v, v.home+"/submit", v.address())
	assert.Empty(v, v.value("[name=language]"), "no language is chosen for a newcomer")
}

// leaveAndComeBack expects typed code to outlast a look at the rules, a starter and a wrong file.
func (v ladderVisit) leaveAndComeBack() {
	const typed = "half a bot"
	v.fill("[name=source]", typed)
	v.follow("#to-rules")
	v.follow("#submit")
	assert.Equal(v, typed, v.value("[name=source]"))

	v.follow("#starters a")
	assert.Contains(v, v.value("[name=source]"), "YOUR STRATEGY")
	v.checkThisPage("ladder-submit-draft")
	v.click("#remark button")
	v.chooseFile(v.contest.write("photo.png", "\x89PNG\x00"))
	v.waitForText("#remark", "photo.png is no source file")
	assert.Equal(v, typed, v.value("[name=source]"))
}

// pasteOverChosenFile also clicks twice.
func (v ladderVisit) pasteOverChosenFile() {
	v.chooseFile(v.contest.write("mine.say", "the file"))
	v.waitFor(selectAll("[name=source]") + `[0].value === "the file"`)
	assert.Equal(v, "say", v.value("[name=language]"))

	v.fill("[name=source]", "typo in the pasted code")
	evaluate[bool](v.browser, `{ const button = document.getElementById("send"); button.click(); button.click(); true }`)
	v.waitForText("#state", "failed")
	assert.Equal(v, "typo in the pasted code\n", v.text("#source"))
	versions := fetch[web.Page[web.Version]](v.contest, "/entrants/ada/versions").Items
	assert.Len(v, versions, 1)
	assert.Equal(v, "mine.say", versions[0].Filename)
}

func (v ladderVisit) submitAfterRevocation() {
	v.contest.run("pause")
	v.follow("#edit")
	v.fill("[name=source]", surfacer)
	v.contest.run("revoke", "ada")
	v.follow("#send")
	v.expectComplaint("401")
	assert.Equal(v, surfacer, v.value("[name=source]"))
	v.checkThisPage("ladder-submit-signed-out")

	v.fill("[name=token]", v.contest.run("link", "ada"))
	v.follow("#send")
	v.waitForText("#state", "ready")
}

func (v ladderVisit) watchMatchesArrive() {
	v.open(v.home + "/matches")
	assert.Empty(v, v.text("#matches"))
	v.contest.run("resume")
	v.waitForText("#matches", "boss:wood2")
	assert.Equal(v, http.StatusOK, v.contest.get(spectator, "/healthz").status)
}

func (v ladderVisit) submitToServerThatIsGone() {
	v.follow("#submit")
	assert.Empty(v, v.value("[name=source]"), "what was submitted is no draft")
	v.fill("[name=source]", "hours of work")
	// A second page, with a live list, is open beside the editor.
	evaluate[bool](v.browser, `Boolean(window.list = open("/matches"))`)
	v.waitFor(`list.document.querySelector("#matches") !== null && list.document.readyState === "complete"`)
	kill(v.contest.server)

	v.waitFor(`list.document.querySelector("#offline").textContent.includes("does not answer")`)
	evaluate[bool](v.browser, `list.close(); document.getElementById("send").click(); true`)
	v.waitForText("#offline", "nothing was submitted")
	v.expectComplaint("ERR_CONNECTION")
	assert.Equal(v, "hours of work", v.value("[name=source]"))
	v.checkThisPage("ladder-offline")
}
