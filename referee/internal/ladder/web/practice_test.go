package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

func TestAPracticeGameIsAsItWasAskedFor(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/entrants/ada/games"
	usual := decode[store.UnratedGame](s, s.post(s.adaToken, path, ""))
	assert.Equal(t, "boss:wood2", usual.Seats[1].Entrant)
	assert.True(t, usual.Pending)
	assert.Equal(t, "wood1", decode[store.UnratedGame](s, s.post(s.adaToken, path+"?opponent=boss:wood1", "")).League)

	const choices = "?opponent=BO&seat=1&seed=-7&league=wood1&version=1"
	chosen := decode[store.UnratedGame](s, s.post(s.adaToken, path+choices, ""))
	assert.Equal(t, []any{"bo", "ada", int64(-7), "wood1"},
		[]any{chosen.Seats[0].Entrant, chosen.Seats[1].Entrant, chosen.Seed, chosen.League})

	s.expect(s.get(s.adaToken, "/api/v1/games/3/replay"), http.StatusConflict, "not been played yet")
	s.expect(s.get(s.boToken, "/api/v1/games/3"), http.StatusForbidden, "another entrant's")
	s.expect(s.post(s.adaToken, path, ""), http.StatusTooManyRequests, "3 earlier practice games")
	s.expect(s.post(s.adaToken, path+"?seat=2", ""), http.StatusBadRequest, "seat: expected a whole number from 0 to 1")
	s.expect(s.post(s.adaToken, path+"?version=9", ""), http.StatusNotFound, "version 9")
	s.expect(s.post(s.adaToken, path+"?opponent=cy", ""), http.StatusNotFound, "cy")
}

func TestAnEntrantIsToldWhyNothingHappens(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/entrants/ada/progress"
	s.view.Standings[noFinal][0].Rows[0].Stage = board.Settling
	s.view.Ratings.Hurdles = map[int64]board.Hurdle{adaVersion: {Elo: 157, Attempt: 5}}
	s.expect(s.get(spectator, path), http.StatusOK, "it needs a lead of +157 Elo over the boss, and it has +120")

	const adaID = 3
	others := store.Task{ID: 1, Owner: adaID + 1, Versions: [2]int64{boVersion}}
	own := store.Task{ID: 2, Owner: adaID, Versions: [2]int64{adaVersion}}
	s.view.Tasks = []store.Task{others, own}
	s.expect(s.get(spectator, path), http.StatusOK, "waits to be built, behind 1 other build.")

	s.view.Tasks = []store.Task{{League: 1, Blamed: adaVersion, Failures: 1}}
	s.expect(s.get(spectator, path), http.StatusOK, "a worker cannot build or start it")
	s.view.Workers = nil
	s.expect(s.get(spectator, path), http.StatusOK, "no worker is running")
}

func TestADeadlineNeedsAZoneAndAFuture(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/deadline?at="
	status := decode[Status](s, s.post(s.operatorToken, path+"2099-01-31T18:00:00+01:00", ""))
	assert.Equal(t, time.Date(2099, 1, 31, 17, 0, 0, 0, time.UTC), status.Deadline)
	s.expect(s.post(s.operatorToken, path+"2099-01-31T18:00", ""), http.StatusBadRequest, "expected a time such as")
	s.expect(s.post(s.operatorToken, path+"2001-01-31T18:00:00Z", ""), http.StatusBadRequest, "has passed")
}

func TestOnlyABuiltInBotCanBeEnteredFromAfar(t *testing.T) {
	s := newSite(t)
	const path = "/api/v1/entrants/house/boss?boss="
	s.expect(s.post(s.operatorToken, path+"./program", ""), http.StatusBadRequest, "expected one of wood2")
	s.expect(s.post(s.operatorToken, path+"admiral", ""), http.StatusOK, `"kind":"local"`)
}

func TestAWorkersFullDiskShowsAndOnlyTheOperatorSeesItsPath(t *testing.T) {
	s := newSite(t)
	s.view.Workers[0].Trouble = "write /secret: no space left on device"
	s.expect(s.get(spectator, "/healthz"), http.StatusServiceUnavailable, "disk may be full")
	for _, path := range []string{"/api/v1/status", "/queue"} {
		assert.NotContains(t, s.get(s.adaToken, path).Body.String(), "/secret")
		s.expect(s.get(s.operatorToken, path), http.StatusOK, "/secret")
	}
}
