package main

import (
	"encoding/base64"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOperatorGoesFromAnEmptyLadderToFinalResultsInThePages(t *testing.T) {
	t.Parallel()
	v := newLadderVisit(t, "--leagues=wood2", "--placement-games=2", "--max-games=2")
	v.open(v.home + "/operator")
	v.fill("[name=token]", v.contest.operator.Token)
	v.follow("#send")
	v.checkThisPage("ladder-operator-empty")

	v.describeContest()
	links := v.enrolClass()
	v.submitFor("Ada Byron")
	v.revokeAndRemove(links)
	v.runFinal()
	v.replaceOwnToken()
}

func (v ladderVisit) describeContest() {
	zone := emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Tokyo"}
	_, err := chromedp.Call(v.ctx, emulation.SetTimezoneOverride, zone)
	require.NoError(v, err)
	v.fill("[name=markdown]", "## Prizes\nThe winner gets **cake**.")
	v.fill("[name=utc]", "2099-01-30T18:00")
	v.follow("#set-deadline")
	v.follow("#save-about")
	assert.Equal(v, "cake", v.text("#about strong"))
	assert.Regexp(v, "Friday.* 30 Jan 2099.* 18:00", v.text("#deadline"))
	assert.Equal(v, time.Date(2099, 1, 30, 9, 0, 0, 0, time.UTC), v.contest.status().Deadline)
	v.follow("#me")

	v.fill("[name=markdown]", strings.Repeat("Far too long. ", 5000))
	v.follow("#save-about")
	v.expectComplaint("413")
	assert.Contains(v, v.text("#problem"), "at most 64 KiB")
	v.checkThisPage("ladder-about")
	v.follow("#me")
}

// enrolClass uploads a list whose columns need choosing, and then adds one more name. It returns the list's links.
func (v ladderVisit) enrolClass() []string {
	v.chooseFile(v.contest.write("class.csv", "\ufeffByron;Ada;7b\r\nO’Neil;Zoë;7b\r\nLi;Bo;7b\r\n;;\r\n"))
	v.follow("#check-list")
	v.fill("label:nth-of-type(1) > [name=columns]", "2")
	v.fill("label:nth-of-type(2) > [name=columns]", "1")
	v.checkThisPage("ladder-columns")
	v.follow("#send")
	assert.Equal(v, "Ada Byron\nZoë O'Neil\nBo Li", v.value("[name=names]"))
	v.checkThisPage("ladder-names")
	v.follow("#send")
	v.checkThisPage("ladder-links")
	links := strings.Fields(v.text("#links code"))
	require.Len(v, links, 3)

	_, encoded, _ := strings.Cut(evaluate[string](v.browser, selectAll("#csv")+"[0].href"), ",")
	file, err := base64.StdEncoding.DecodeString(encoded)
	require.NoError(v, err)
	assert.Contains(v, string(file), "Zoë O'Neil,"+links[1])

	v.follow("#back")
	v.fill("[name=list]", "Bo Li\nCy")
	v.follow("#check-list")
	v.follow("#send")
	assert.Equal(v, "Cy", v.text("#links b"))
	assert.Contains(v, v.text("#known"), "Bo Li")
	v.follow("#back")
	return links
}

func rosterRow(name string) string { return `#roster [data-name="` + name + `"] ` }

func (v ladderVisit) submitFor(name string) {
	v.follow(rosterRow(name) + ".submit-for")
	v.chooseFile(v.contest.write("ada.say", "exec referee boss wood1"))
	v.waitFor(selectAll("[name=source]") + `[0].value !== ""`)
	v.follow("#send")
	v.waitForText("#outcome", "This version plays now")
	assert.Contains(v, v.text("h1"), name)

	v.follow("#me")
	v.follow("#add-boss")
	v.open(evaluate[string](v.browser, selectAll("#missing")+"[0].href"))
	assert.Equal(v, "Bo Li\nCy\nZoë O'Neil", v.text("#roster .who"))
	v.follow("#me")
}

// revokeAndRemove expects nothing to happen until a step has been confirmed.
func (v ladderVisit) revokeAndRemove(links []string) {
	linkStatus := func(link string) int { return v.contest.get(spectator, strings.TrimPrefix(link, v.home)).status }
	v.follow(rosterRow("Bo Li") + ".revoke")
	v.checkThisPage("ladder-confirm")
	v.follow("#cancel")
	assert.Equal(v, http.StatusOK, linkStatus(links[2]))
	v.follow(rosterRow("Bo Li") + ".revoke")
	v.follow("#confirm")
	assert.Equal(v, http.StatusNotFound, linkStatus(links[2]))

	v.follow(rosterRow("Cy") + ".remove")
	v.follow("#confirm")
	assert.Contains(v, v.text(rosterRow("Cy")), "Removed")
	v.follow(rosterRow(visitorName) + ".new-link")
	assert.Equal(v, http.StatusNotFound, linkStatus(links[1]))
	assert.Equal(v, http.StatusOK, linkStatus(v.text("#links code")))
	v.follow("#back")
}

func (v ladderVisit) runFinal() {
	v.follow("#pause")
	assert.True(v, v.contest.status().Paused)
	v.follow("#resume")
	v.follow("#close")
	v.follow("#confirm")
	assert.Contains(v, v.text("#notices"), "Submissions are closed")

	v.contest.await("the rival", func() bool { return v.contest.row("wood2", "house").Version == 1 })
	v.fill("[name=games]", "4")
	v.follow("#start-final")
	assert.Contains(v, v.text("#consequence"), "play 4 games, which makes 12 in all")
	v.follow("#confirm")
	v.waitForText("#finals", "finished, after 12 games")
	assert.Regexp(v, `wood2,\d,Ada Byron,1,false,.*,8,\d,\d,\d,1,finished,12,12`, v.download("#finals .csv"))
	assert.True(v, strings.HasPrefix(v.download("#backup"), "SQLite format 3"))
	v.checkThisPage("ladder-operator")

	v.follow("#open")
	v.follow("#confirm")
	v.follow("#finals a")
	assert.Equal(v, "Final 1: finished, after 12 games", v.text("#final"))
	v.checkThisPage("ladder-final")
	v.follow("#me")
}

func (v ladderVisit) replaceOwnToken() {
	v.follow("#renew-token")
	v.follow("#confirm")
	v.checkThisPage("ladder-token")
	assert.Equal(v, http.StatusUnauthorized, v.contest.get(v.contest.operator.Token, "/api/v1/me").status)
	v.contest.expect(v.contest.get(v.text("#token"), "/api/v1/me"), http.StatusOK, `"operator":true`)
	v.follow("#back")
	assert.Equal(v, "Operator", v.text("h1"))
	v.follow("#sign-out")
	assert.Equal(v, "Sign in", v.text("#sign-in"))
}
