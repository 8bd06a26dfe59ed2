package web

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSigningInReturnsOnlyToAPageOfThisSite(t *testing.T) {
	s := newSite(t)
	assert.Equal(t, "/sign-in?next=%2Fsubmit%3Fstarter%3Dpython",
		s.get(spectator, "/submit?starter=python").Header().Get("Location"))
	s.expect(s.get(spectator, "/matches?limit=1"), http.StatusOK, `href="/sign-in?next=%2Fmatches%3Flimit%3D1"`)

	landsOn := map[string]string{
		"/matches?limit=1":        "/matches?limit=1",
		"https://elsewhere.test/": "/entrants/ada",
		"//elsewhere.test":        "/entrants/ada",
		`/\elsewhere.test`:        "/entrants/ada",
		"/\t/elsewhere.test":      "/entrants/ada",
	}
	for next, want := range landsOn {
		response := s.sendForm(spectator, "/sign-in", url.Values{"token": {s.adaToken}, "next": {next}})
		assert.Equal(t, want, response.Header().Get("Location"), next)
	}
}

func TestLookingAtALinkDoesNotUseItUp(t *testing.T) {
	s := newSite(t)
	s.serveAt("https://ladder.test/")
	link := decode[Link](s, s.post(s.adaToken, "/api/v1/entrants/ada/link", ""))
	path, isPublic := strings.CutPrefix(link.URL, "https://ladder.test")
	require.True(t, isPublic)
	s.expect(s.get(spectator, path), http.StatusOK, "Sign in as <bdi>ada")

	session := decode[Invitation](s, s.post(spectator, "/api/v1/links/"+strings.TrimPrefix(path, joinPath), "")).Token
	s.expect(s.post(spectator, path, ""), http.StatusNotFound, "has been used")
	assert.Equal(t, "/", s.get(session, path).Header().Get("Location"), "a used link still serves as a bookmark")

	s.expect(s.post(session, "/sign-out", ""), http.StatusOK, "worked only once")
	assert.Equal(t, Identity{Name: "ada"}, decode[Identity](s, s.get(session, "/api/v1/me")))
	s.sendForm(session, "/sign-out", url.Values{confirmedField: {"yes"}})
	assert.Equal(t, http.StatusUnauthorized, s.get(session, "/api/v1/me").Code)
}

// A lateBody does something before it gives its first byte.
type lateBody struct {
	io.Reader
	before func()
}

func (b *lateBody) Read(buffer []byte) (int, error) {
	b.before()
	return b.Reader.Read(buffer)
}

func TestAnUploadThatOutlastsItsTokenIsRefused(t *testing.T) {
	s := newSite(t)
	revoke := func() { s.send(newTestRequest(s.operatorToken, http.MethodDelete, "/api/v1/entrants/ada/token", nil)) }
	body := &lateBody{Reader: strings.NewReader("pass"), before: revoke}
	response := s.send(newTestRequest(s.adaToken, http.MethodPost, "/api/v1/submissions?filename=bot.py", body))
	s.expect(response, http.StatusUnauthorized, "revoked")
	assert.Len(t, decode[Page[Version]](s, s.get(spectator, "/api/v1/entrants/ada/versions")).Items, 1)
}

func TestEveryFormRefusesThoseWhoMayNotUseIt(t *testing.T) {
	s := newSite(t)
	paths := strings.Fields(`/versions/3/activate /entrants/ada/games /entrants/ada/link /entrants/ada/token
		/operator/pause /operator/resume /operator/close /operator/open /operator/final /operator/deadline
		/operator/deadline/drop /operator/about /operator/boss /operator/token /operator/list /operator/enrol
		/operator/links /operator/entrants/ada/revoke /operator/entrants/ada/remove`)
	for _, path := range paths {
		confirmed := url.Values{confirmedField: {"yes"}}
		assert.Equal(t, http.StatusUnauthorized, s.sendForm(spectator, path, confirmed).Code, path)
		assert.Equal(t, http.StatusForbidden, s.sendForm(s.boToken, path, confirmed).Code, path)
	}
	for _, path := range []string{"/operator", "/entrants/ada/games", "/submit?entrant=ada&from=1"} {
		assert.Equal(t, http.StatusForbidden, s.get(s.boToken, path).Code, path)
	}
}

func TestLaddersOnOneHostDoNotSignEachOtherOut(t *testing.T) {
	s := newSite(t)
	withCookie := func(value, path string, form url.Values) string {
		request := newTestRequest(spectator, http.MethodPost, path, strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		request.AddCookie(&http.Cookie{Name: tokenCookie, Value: value})
		return s.send(request).Result().Cookies()[0].Value
	}
	const others = "psc_OFANOTHERLADDER"
	asBo := withCookie(others+"."+s.adaToken, "/sign-in", url.Values{"token": {s.boToken}})
	assert.Equal(t, s.boToken+"."+others, asBo)
	assert.Equal(t, others, withCookie(asBo, "/sign-out", nil))
}
