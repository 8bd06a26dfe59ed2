package web

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

func TestEachPageShowsItsContent(t *testing.T) {
	s := newSite(t)
	s.view.Tasks = []store.Task{{ID: 1, Versions: [2]int64{boVersion}, Worker: "first", Failures: 1}}
	textAt := map[string]string{
		"/leagues/wood2":          `120 <span class="muted">±100</span>`,
		"/leagues/wood1":          "Running standings of wood1",
		"/":                       "Ocean of Code",
		"/help":                   "first 40 games",
		"/leagues/wood1/rules":    "What is new since wood2",
		"/starters/python":        "YOUR STRATEGY",
		"/entrants/ada":           "rank 1 of 3",
		"/entrants/bo":            "rank 3 of 3",
		"/entrants/ada/versions":  `<a href="/versions/3">v1</a>`,
		"/entrants/ada/opponents": "<bdi>bo</bdi>",
		"/entrants/ada/matches":   `href="/matches/2?entrant=ada"`,
		"/matches?limit=1":        `rel="next"`,
		"/versions/3":             "Only its owner and the operator",
		"/queue":                  `with first, <span class="fault">failed tries: 1</span>`,
	}
	for path, text := range textAt {
		s.expect(s.get(spectator, path), http.StatusOK, text)
	}
	s.expect(s.get(spectator, "/leagues/%3Cb%3E"), http.StatusNotFound, "&lt;b&gt;")
}

func TestTheFrontPageStaysAndTheStandingsGoToTheReadersLeague(t *testing.T) {
	s := newSite(t)
	assert.Equal(t, "/leagues/wood2", s.get(spectator, "/leagues").Header().Get("Location"))
	const promotionNote = "moves up</a>"
	s.expect(s.get(spectator, "/leagues/wood2"), http.StatusOK, promotionNote)
	assert.NotContains(t, s.get(spectator, "/leagues/wood1").Body.String(), promotionNote)

	highest := &s.view.Standings[noFinal][1]
	highest.Rows = append(highest.Rows, board.Row{Rank: 2, Entrant: "cy", Version: 1})
	assert.Regexp(t, "(?s)<title>Ocean of Code · Club</title>.*>cy<.*>ada<", s.get(spectator, "/").Body.String())
	assert.Equal(t, "/leagues/wood1", s.get(spectator, "/leagues").Header().Get("Location"))
	assert.Equal(t, "/leagues/wood2?final=1", s.get(s.adaToken, "/leagues?final=1").Header().Get("Location"))
}

func TestEveryPageSaysThatTheLadderIsPaused(t *testing.T) {
	s := newSite(t)
	s.post(s.operatorToken, "/api/v1/pause", "")
	s.expect(s.get(spectator, "/matches"), http.StatusOK, "The ladder is paused.")
}

func TestAnUnknownAddressGetsAPageOfTheLadder(t *testing.T) {
	s := newSite(t)
	for _, path := range []string{"/nothing", "/entrants/ada/nothing", "/operator/pause"} {
		response := s.get(s.adaToken, path)
		s.expect(response, http.StatusNotFound, "there is no page at this address")
		assert.Contains(t, response.Body.String(), "Sign out")
	}
}

func TestAfterAFinalEachRankHasItsLabel(t *testing.T) {
	s := newSite(t)
	s.view.Standings[1] = []board.Standings{{League: "wood2", Played: 4, Planned: 12, Rows: []board.Row{
		{Rank: 1, Entrant: "bo", Version: 1},
		{Rank: 2, Entrant: "ada", Version: 1},
	}}}
	assert.Regexp(t, `(?s)Final 1 \(unfinished\).*rank 2 of 2.*Running standings, over all games.*rank 1 of 3`,
		s.get(spectator, "/entrants/ada").Body.String())
	for _, path := range []string{"/", "/leagues/wood2"} {
		s.expect(s.get(spectator, path), http.StatusOK, `?final=1">Final 1</a>: ended unfinished, after 4 of 12 games`)
	}

	file := s.get(spectator, "/api/v1/standings.csv?final=1")
	assert.Equal(t, "attachment; filename=final-1-unfinished.csv", file.Header().Get("Content-Disposition"))
	assert.Contains(t, file.Body.String(),
		"losses,final,final_state,final_played,final_planned\nwood2,1,bo,1,false,,,,0,0,0,0,1,unfinished,4,12\n")
}

func TestTheOperatorsMarkdownRunsNothing(t *testing.T) {
	s := newSite(t)
	const markdown = "# Prizes\r\n**Cake** for <name>\r\n\r\n<script>x</script>\r\n\r\n[go](javascript:x)"
	s.send(newTestRequest(s.operatorToken, http.MethodPut, "/api/v1/about", strings.NewReader(markdown)))
	s.expect(s.get(spectator, "/"), http.StatusOK, `<h2>Prizes</h2>
<p><strong>Cake</strong> for &lt;name&gt;</p>
<p>&lt;script&gt;x&lt;/script&gt;</p>
<p><a href="">go</a></p>`)

	tooLong := strings.Repeat("long ", maxAboutKiB<<8)
	response := s.sendForm(s.operatorToken, "/operator/about", url.Values{"markdown": {tooLong}})
	s.expect(response, http.StatusRequestEntityTooLarge, tooLong)
}

func (s *site) signIn(token string) *httptest.ResponseRecorder {
	return s.sendForm(spectator, "/sign-in", url.Values{"token": {token}})
}

func TestSigningInSetsACookieThatScriptsCannotRead(t *testing.T) {
	s := newSite(t)
	s.serveAt("https://ladder.test")
	s.expect(s.signIn("wrong"), http.StatusUnauthorized, `name="token"`)
	assert.Equal(t, "/operator", s.signIn(s.operatorToken).Header().Get("Location"))

	response := s.signIn(" " + s.adaToken + "\n")
	assert.Equal(t, "/entrants/ada", response.Header().Get("Location"))
	cookie, err := http.ParseSetCookie(response.Header().Get("Set-Cookie"))
	require.NoError(t, err)
	assert.Equal(t, s.adaToken, cookie.Value)
	assert.True(t, cookie.HttpOnly)
	assert.True(t, cookie.Secure)

	assert.Contains(t, s.post(spectator, "/sign-out", "").Header().Get("Set-Cookie"), "Max-Age=0")
}

func TestABadTokenIsRefusedInAHeaderAndIgnoredInACookie(t *testing.T) {
	s := newSite(t)
	withCookie := func(token string) *httptest.ResponseRecorder {
		request := newTestRequest(spectator, http.MethodGet, "/", nil)
		request.AddCookie(&http.Cookie{Name: tokenCookie, Value: token})
		return s.send(request)
	}
	s.expect(withCookie(s.adaToken), http.StatusOK, "Sign out")
	s.expect(withCookie("wrong"), http.StatusOK, "Sign in")
	s.expect(s.get("wrong", "/"), http.StatusUnauthorized, "the token is unknown")
}

// paste submits a source through the form, as ada.
func (s *site) paste(language, source string) *httptest.ResponseRecorder {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	require.NoError(s, form.WriteField("language", language))
	require.NoError(s, form.WriteField("source", source))
	require.NoError(s, form.Close())
	request := newTestRequest(s.adaToken, http.MethodPost, "/submit", &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return s.send(request)
}

func TestAPastedSourceIsStoredWithPlainLineEnds(t *testing.T) {
	s := newSite(t)
	versionPage := s.paste("python", "pass\r\npass\r\n").Header().Get("Location")
	file := s.get(s.adaToken, API+versionPage+"/source")
	assert.Equal(t, "pass\npass\n", file.Body.String())
	assert.Equal(t, "attachment; filename=Player.py", file.Header().Get("Content-Disposition"))
}

func TestARefusedFormComesBackWithWhatWasTyped(t *testing.T) {
	s := newSite(t)
	s.post(s.operatorToken, "/api/v1/close", "")
	response := s.paste("python", "1 < 2")
	s.expect(response, http.StatusConflict, "submissions are closed")
	assert.Contains(t, response.Body.String(), "1 &lt; 2</textarea>")
	assert.Contains(t, response.Body.String(), `selected>Python</option>`)

	s.expect(s.paste("python", strings.Repeat("x", maxBodyBytes)), http.StatusRequestEntityTooLarge, "at most 1 MiB")
}

func TestEloIsShownWithASignUnlessItIsZero(t *testing.T) {
	assert.Equal(t, "+12", formatElo(12.4))
	assert.Equal(t, "-10", formatElo(-10))
	assert.Equal(t, "0", formatElo(-0.3))
}
