package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

func TestNewMatchesDoNotShiftTheLaterPages(t *testing.T) {
	s := newSite(t)
	first := decode[Page[store.Match]](s, s.get(spectator, "/api/v1/matches?limit=1"))
	require.Len(t, first.Items, 1)
	assert.EqualValues(t, 2, first.Items[0].ID)

	s.playPair()
	second := decode[Page[store.Match]](s, s.get(spectator, first.Next))
	require.Len(t, second.Items, 1)
	assert.EqualValues(t, 1, second.Items[0].ID)
	assert.Empty(t, second.Next)
}

func TestStandingsComeInPages(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/leagues/wood2/standings"
	first := decode[Standings](s, s.get(spectator, path+"?limit=2"))
	second := decode[Standings](s, s.get(spectator, first.Next))
	assert.Equal(t, s.view.Standings[noFinal][0].Rows, append(first.Items, second.Items...))
	assert.Empty(t, second.Next)

	s.expect(s.get(spectator, path+"?cursor=99"), http.StatusOK, `"items":[]`)
	s.expect(s.get(spectator, path+"?limit=0"), http.StatusBadRequest, "limit: expected a whole number from 1 to 1000")
	s.expect(s.get(spectator, path+"?cursor=x"), http.StatusBadRequest, "cursor: expected")
}

func TestStandingsAreTheCurrentFinalsUnlessOthersAreAskedFor(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/leagues/wood2/standings"
	s.view.Final = 1
	assert.Nil(t, decode[Standings](s, s.get(spectator, path)).Final, "the final has no standings yet")

	s.view.Standings[1] = []board.Standings{{League: "wood2", Played: 4, Planned: 12}}
	assert.Equal(t, &Final{ID: 1, Played: 4, Planned: 12}, decode[Standings](s, s.get(spectator, path)).Final)
	assert.Nil(t, decode[Standings](s, s.get(spectator, path+"?final=0")).Final)
	s.expect(s.get(spectator, path+"?final=2"), http.StatusNotFound, "final 2: not found")
}

func TestTheCSVHasTheHighestLeagueFirst(t *testing.T) {
	s := newSite(t)
	response := s.get(spectator, "/api/v1/standings.csv")
	assert.Equal(t, "attachment; filename=standings.csv", response.Header().Get("Content-Disposition"))
	assert.Equal(t, `league,rank,entrant,version,boss,elo,elo_low,elo_high,games,wins,draws,losses
wood1,1,boss:wood1,0,true,0,0,0,0,0,0,0
wood2,1,ada,1,false,120,20,220,0,0,0,0
wood2,2,boss:wood2,0,true,0,0,0,0,0,0,0
wood2,3,bo,1,false,,,,0,0,0,0
`, response.Body.String())
}

func TestOnlyTheOwnerAndTheOperatorSeeWhatIsPrivate(t *testing.T) {
	s := newSite(t)
	secretAt := map[string]string{
		"/api/v1/versions/3":            "ada.py",
		"/api/v1/entrants/ada/versions": "ada.py",
		"/api/v1/versions/3/source":     "source of ada",
		"/versions/3":                   "source of ada",
		"/api/v1/matches/1/replay":      "log of ada",
		"/api/v1/matches/2/replay":      "log of ada",
		"/matches/1":                    "log of ada",
	}
	for path, secret := range secretAt {
		sees := func(token string) bool { return strings.Contains(s.get(token, path).Body.String(), secret) }
		assert.False(t, sees(spectator), path)
		assert.False(t, sees(s.boToken), path)
		assert.True(t, sees(s.adaToken), path)
		assert.True(t, sees(s.operatorToken), path)
	}
}

func TestABotsDrawingsAndNumbersAreAsPrivateAsItsStderr(t *testing.T) {
	s := newSite(t)
	for _, token := range []string{s.adaToken, s.operatorToken} {
		page := s.get(token, "/matches/1").Body.String()
		assert.Contains(t, page, `"layers":["by_ada"]`)
		assert.Contains(t, page, `"numbers":{"of_ada":7}`)
	}
	for _, token := range []string{spectator, s.boToken} {
		assert.NotRegexp(t, "by_ada|of_ada", s.get(token, "/matches/1").Body.String())
	}
}

func TestTheQueueTellsOnlyTheOperatorWhyATaskFails(t *testing.T) {
	s := newSite(t)
	s.view.Tasks = []store.Task{
		{ID: 1, Versions: [2]int64{adaVersion}},
		{ID: 2, League: 1, Versions: [2]int64{adaVersion, boVersion}, Failures: 2, Problem: "the disk is full"},
	}
	want := []Task{
		{ID: 1, Kind: "build", Entrants: []string{"ada"}},
		{ID: 2, Kind: "pair", Entrants: []string{"ada", "bo"}, Failures: 2},
	}
	assert.Equal(t, want, decode[Page[Task]](s, s.get(s.adaToken, "/api/v1/queue")).Items)
	s.expect(s.get(s.operatorToken, "/api/v1/queue"), http.StatusOK, "the disk is full")
	s.expect(s.get(spectator, "/api/v1/status"), http.StatusOK, `"builds":1,"pairs":1,"failing":1`)
	s.expect(s.get(spectator, "/metrics"), http.StatusOK, "periscope_ladder_failing_tasks 1")
}

func TestTheOperatorSeesAChangeAtOnce(t *testing.T) {
	s := newSite(t)
	s.expect(s.post(spectator, "/api/v1/pause", ""), http.StatusUnauthorized, "this needs a token")
	s.expect(s.post(s.adaToken, "/api/v1/pause", ""), http.StatusForbidden, "only the operator")
	assert.True(t, decode[Status](s, s.post(s.operatorToken, "/api/v1/pause", "")).Paused)

	s.expect(s.post(s.operatorToken, "/api/v1/final?games=3", ""), http.StatusBadRequest, "must be even")
	status := decode[Status](s, s.post(s.operatorToken, "/api/v1/final", ""))
	assert.True(t, status.Closed)
	assert.Equal(t, &Final{ID: 1}, status.Final)
}

func TestASubmissionIsCheckedBeforeItIsStored(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/submissions?filename=bot.py"
	oversized := strings.Repeat("x", maxSourceBytes+1)
	s.expect(s.post(s.adaToken, path, oversized), http.StatusRequestEntityTooLarge, "at most 1 MiB")
	s.expect(s.post(s.adaToken, path, "\n"), http.StatusBadRequest, "the source is empty")
	s.expect(s.post(s.adaToken, "/api/v1/submissions?filename=bot.c", "x"), http.StatusBadRequest, "extension: python")
	s.expect(s.post(s.operatorToken, path, "pass"), http.StatusBadRequest, "name the entrant")
	s.expect(s.post(s.boToken, path+"&entrant=ada", "pass"), http.StatusForbidden, "another entrant's")

	s.expect(s.post(s.adaToken, path, "pass"), http.StatusOK, `"entrant":"ada","number":2,"state":"building"`)
	s.expect(s.post(s.operatorToken, path+"&entrant=ada", "pass"), http.StatusOK, `"number":3`)
	s.expect(s.post(s.adaToken, path, "pass"), http.StatusTooManyRequests, "3 submissions an hour")

	s.post(s.operatorToken, "/api/v1/close", "")
	s.expect(s.post(s.boToken, path, "pass"), http.StatusConflict, "submissions are closed")
	s.view.Workers = nil
	s.expect(s.post(s.boToken, path, "pass"), http.StatusServiceUnavailable, "no worker is running")
}

func TestAStoredFileHasASafeName(t *testing.T) {
	storedAs := map[string]string{
		"Player.java":      "Player.java",
		`C:\bots\Mine.PY`:  "Mine.py",
		"../../up.py":      "up.py",
		"my bot (copy).py": "bot.py",
		"-rf.c":            "bot.c",
	}
	for given, want := range storedAs {
		assert.Equal(t, want, safeName(baseName(given)), given)
	}
}

func TestTheServersOwnErrorsStayPrivate(t *testing.T) {
	s := newSite(t)
	s.expect(s.get(spectator, "/healthz"), http.StatusOK, `{"status":"ok"}`)
	s.store.Close()
	s.expect(s.get(spectator, "/healthz"), http.StatusServiceUnavailable, "the database cannot be reached")

	response := s.get(spectator, "/api/v1/entrants")
	assert.Equal(t, http.StatusInternalServerError, response.Code)
	assert.JSONEq(t, `{"error": "the server failed; its log says why"}`, response.Body.String())
}

func TestOnlyTheOperatorCanSubmitLateAndNotDuringAFinal(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/submissions?filename=bot.py&entrant=ada&late=true"
	s.post(s.operatorToken, "/api/v1/final", "")
	s.expect(s.post(s.operatorToken, path, "pass"), http.StatusConflict, "a final has begun")
	s.post(s.operatorToken, "/api/v1/open", "")
	s.post(s.operatorToken, "/api/v1/close", "")
	s.expect(s.post(s.adaToken, path, "pass"), http.StatusConflict, "submissions are closed")
	s.expect(s.post(s.operatorToken, path, "pass"), http.StatusOK, `"number":2`)
}

func TestTheCSVForMarkingHasEveryoneAndNoBoss(t *testing.T) {
	s := newSite(t)
	s.post(s.operatorToken, "/api/v1/entrants", "cy")
	assert.Equal(t, `entrant,submissions,basis,league,rank,version,elo,games
ada,1,running standings,wood2,1,1,120,0
bo,1,running standings,wood2,2,1,,0
cy,0,running standings,,,,,
`, s.get(s.operatorToken, "/api/v1/roster.csv").Body.String())
}

func TestADryRunSaysWhomAListWouldBringBack(t *testing.T) {
	s := newSite(t)
	s.send(newTestRequest(s.operatorToken, http.MethodDelete, "/api/v1/entrants/bo", nil))
	enrolment := decode[Enrolment](s, s.post(s.operatorToken, "/api/v1/entrants?dry_run=true", "ADA\nbo\ncy"))
	assert.Equal(t, []string{
		"Enrolled already, and so given no new link: ada.",
		"Removed earlier, and brought back by this list: bo.",
	}, enrolment.Notes)
	assert.Equal(t, http.StatusNotFound, s.get(spectator, "/api/v1/entrants/cy").Code)
}
