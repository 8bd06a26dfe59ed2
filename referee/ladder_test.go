package main

import (
	"encoding/csv"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/replays"
)

const submitPath = "/api/v1/submissions?filename="

func TestAStrongBotClimbsToBronzeAndAWeakOneStays(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--placement-games=12", "--margin=2000", "--max-games=100").start()
	c.enter("strong", "exec referee boss admiral")
	c.enter("weak", surfacer)
	c.await("the climb", func() bool { return c.row("bronze", "strong").Stage == board.Settled })
	assert.Negative(t, c.row("wood2", "weak").High)
	assert.Regexp(t, `(?s)League bronze\n.*strong v1.*League wood2\n.*weak v1`, c.run("standings"))
	c.await("an empty queue", func() bool { return c.status().Pairs == 0 })

	// A new version keeps its league, and starts with no rating.
	c.run("pause")
	c.run("submit", c.write("bot.say", surfacer), "--entrant=strong")
	c.await("the new version", func() bool { return c.row("bronze", "strong").Version == 2 })
	assert.Equal(t, board.Row{Rank: 2, Entrant: "strong", Version: 2, Stage: board.Placing}, c.row("bronze", "strong"))
	c.run("resume")

	// In a final, everyone meets each other bot of their league equally often.
	c.run("add", "house", "boss:wood2")
	assert.Regexp(t, "Submissions +closed", c.run("final", "--games=4"))
	c.await("the final", func() bool { return c.status().Final.Done })
	wantGames := map[string]string{
		"boss:bronze": "4", "strong": "4",
		"boss:wood1": "0",
		"boss:wood2": "8", "weak": "8", "house": "8",
	}
	assert.Equal(t, wantGames, c.gamesByEntrant())

	// A removal takes an entrant out of the final only until the ladder is opened again.
	c.run("remove", "weak")
	c.run("open")
	c.run("remove", "house")
	c.await("the removal", func() bool { return !strings.Contains(c.run("standings", "--json"), "weak") })
	assert.Contains(t, c.run("standings", "--final=1", "--league=wood2"), "final 1, finished after 8 games")
}

// gamesByEntrant reads each entrant's number of games from the standings in CSV.
func (c *contest) gamesByEntrant() map[string]string {
	const entrantColumn = 2
	const gamesColumn = 8
	records, err := csv.NewReader(strings.NewReader(c.run("standings", "--csv"))).ReadAll()
	require.NoError(c, err)
	games := map[string]string{}
	for _, record := range records[1:] {
		games[record[entrantColumn]] = record[gamesColumn]
	}
	return games
}

func TestOnlyOwnersSeeWhatIsPrivateAndEveryWriteNeedsAToken(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=2", "--max-games=2",
		"--submissions-per-hour=2").start()
	ada := c.enter("ada", "echo secret-log >&2; "+surfacer+" # secret-source")
	bo := c.invite("bo")
	output := c.runToFail("submit", c.write("bot.say", "typo secret-words \x1b[2J"), "--token", ada)
	assert.Contains(t, output, `typo secret-words \x1b[2J`)
	c.awaitFirstMatch()

	c.checkSecrets(ada, bo)
	assert.NoError(t, c.replay("1").Verify())
	c.checkWritesAreRefused(bo)
	c.checkSubmissions(ada, bo)
	c.checkOtherSitesAreRefused(bo)
	c.checkOddRequests()

	c.run("revoke", "bo")
	assert.Equal(t, http.StatusUnauthorized, c.post(bo, submitPath+"a.say", "x").status)
	assert.Contains(t, c.run("token"), "psc_")
	c.runToFail("pause") // It uses the operator's old token.
}

// replay downloads a match as a spectator.
func (c *contest) replay(matchID string) *replays.Replay {
	response := c.get(spectator, "/api/v1/matches/"+matchID+"/replay")
	replay, err := replays.Read(strings.NewReader(response.body))
	require.NoError(c, err)
	return replay
}

// checkSecrets expects the owner's source, compiler output and stderr to be shown only to the owner and the operator.
func (c *contest) checkSecrets(owner, rival string) {
	secretAt := map[string]string{
		"/api/v1/versions/2/source":     "secret-source",
		"/versions/2":                   "secret-source",
		"/api/v1/versions/3":            "secret-words",
		"/versions/3":                   "secret-words",
		"/api/v1/entrants/ada/versions": "secret-words",
		"/api/v1/matches/1/replay":      "secret-log",
		"/matches/2":                    "secret-log",
	}
	for path, secret := range secretAt {
		sees := func(token string) bool { return strings.Contains(c.get(token, path).body, secret) }
		assert.False(c, sees(spectator), path)
		assert.False(c, sees(rival), path)
		assert.True(c, sees(owner), path)
		assert.True(c, sees(c.operator.Token), path)
	}
}

// checkWritesAreRefused makes each call that an entrant has no right to.
func (c *contest) checkWritesAreRefused(entrant string) {
	writes := []string{
		"POST /pause", "POST /resume", "POST /close", "POST /open", "POST /final", "POST /entrants/cy",
		"DELETE /entrants/ada", "DELETE /entrants/ada/token", "POST /submissions?entrant=ada",
		"POST /entrants", "POST /links", "POST /entrants/cy/boss", "PUT /about", "POST /deadline", "DELETE /deadline",
		"POST /token", "GET /backup", "GET /roster", "POST /versions/2/activate", "POST /entrants/ada/games",
		"POST /entrants/ada/link", "POST /entrants/ada/token", "GET /entrants/ada/games",
		"GET /games/1", "GET /games/1/replay",
	}
	for _, write := range writes {
		method, path, _ := strings.Cut(write, " ")
		statusFor := func(token string) int {
			return c.send(ladderRequest{token: token, method: method, path: web.API + path, body: "x"}).status
		}
		assert.Equal(c, http.StatusUnauthorized, statusFor(spectator), write)
		assert.Equal(c, http.StatusUnauthorized, statusFor("guess"), write)
		assert.Equal(c, http.StatusForbidden, statusFor(entrant), write)
	}
}

// expect checks a response's status, and that its body contains some text.
func (c *contest) expect(response ladderResponse, status int, text string) {
	c.Helper()
	assert.Equal(c, status, response.status)
	assert.Contains(c, response.body, text)
}

// checkSubmissions takes the token of an entrant who has used up the hour's submissions, and of one who has not.
func (c *contest) checkSubmissions(spent, fresh string) {
	const path = submitPath + "a.say"
	oversized := strings.Repeat("x", 1<<20+1)
	c.expect(c.post(spent, path, "x"), http.StatusTooManyRequests, "2 submissions an hour")
	c.expect(c.post(fresh, path, oversized), http.StatusRequestEntityTooLarge, "at most 1 MiB")
	c.expect(c.post(fresh, path, " \n"), http.StatusBadRequest, "empty")
	c.expect(c.post(fresh, path, "\x7fELF\x00"), http.StatusBadRequest, "not a text file")
	c.expect(c.post(fresh, submitPath+"a.txt", "x"), http.StatusBadRequest, "none of this ladder's languages")
	c.expect(c.post(fresh, submitPath+"..%2F..%2F$(x).SAY", "x"), http.StatusOK, `"filename":"bot.say"`)
}

// checkOtherSitesAreRefused sends what a browser would send for a page of another site.
func (c *contest) checkOtherSitesAreRefused(token string) {
	headers := map[string]string{"Cookie": "periscope_token=" + token, "Sec-Fetch-Site": "cross-site"}
	submission := ladderRequest{method: http.MethodPost, path: submitPath + "a.say", body: "x", headers: headers}
	c.expect(c.send(submission), http.StatusForbidden, "another site")

	headers = map[string]string{"Origin": "http://elsewhere.test"}
	signIn := ladderRequest{method: http.MethodPost, path: "/sign-in", headers: headers}
	c.expect(c.send(signIn), http.StatusForbidden, "another site")

	headers = map[string]string{"Host": "elsewhere.test"}
	underOtherName := ladderRequest{method: http.MethodGet, path: "/", headers: headers}
	c.expect(c.send(underOtherName), http.StatusForbidden, "only to localhost")
}

// checkOddRequests covers mistaken addresses, a proxy's password, and monitoring.
func (c *contest) checkOddRequests() {
	c.expect(c.get(spectator, "/api/v1/matches?limit=1001"), http.StatusBadRequest, "from 1 to 1000")
	c.expect(c.get(spectator, "/api/v1/matches/99999999999"), http.StatusNotFound, "not found")
	c.expect(c.get(spectator, "/entrants/%3Cb%3E"), http.StatusNotFound, "&lt;b&gt;")
	c.expect(c.send(ladderRequest{method: http.MethodPut, path: "/api/v1/status"}), http.StatusNotFound, `{"error":`)

	headers := map[string]string{"Authorization": "Basic YTpi"}
	throughProxy := ladderRequest{method: http.MethodGet, path: "/api/v1/status", headers: headers}
	c.expect(c.send(throughProxy), http.StatusOK, "title")

	c.expect(c.get(spectator, "/healthz"), http.StatusOK, "ok")
	c.expect(c.get(spectator, "/metrics"), http.StatusOK, `periscope_ladder_entrants{league="wood2"}`)
}

func TestWithNoSandboxNoSubmissionIsAccepted(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	// With only the referee on the PATH, bubblewrap cannot be found.
	self, err := exec.LookPath("referee")
	require.NoError(t, err)
	c.environ = append(c.environ, "PATH="+filepath.Dir(self))
	c.start()

	assert.Regexp(t, "will run no submissions.*apt install bubblewrap.*--trusted", c.banner)
	c.expect(c.post(c.invite("ada"), submitPath+"bot.py", "pass"), http.StatusServiceUnavailable, "no sandbox")
	assert.Contains(t, c.runToFail("serve", "--listen=127.0.0.1:0"), "another server is running")
}

func TestAWorkersFailureIsNeverScored(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=4", "--max-games=4").start()
	program := c.write("house", "#!/bin/sh\nexec referee boss wood2\n")
	c.run("add", "house", "./house") // It is not executable yet.
	c.await("a failure", func() bool { return c.status().Failing > 0 })
	c.enter("ada", surfacer)
	c.await("the others' games", func() bool { return c.row("wood2", "ada").Games >= 4 })
	assert.Empty(t, fetch[web.Page[store.Match]](c, "/entrants/house/matches").Items)
	assert.NotContains(t, c.get(spectator, "/queue").body, "is not executable")
	assert.Contains(t, c.get(c.operator.Token, "/queue").body, "is not executable")

	// Nor does it hold up the others' games in a final.
	c.run("final", "--games=20")
	c.await("the others' final", func() bool { return c.status().Final.Played == 20 })
	require.NoError(t, os.Chmod(program, 0o755))
	c.await("the retries", func() bool { return c.status().Final.Done })
}

func TestALadderPlaysTheOtherGames(t *testing.T) {
	t.Parallel()
	for _, league := range []string{"subsim", "sonar"} {
		c := newContest(t, "--trusted", "--leagues="+league, "--placement-games=2", "--max-games=2").start()
		c.enter("ada", "exec referee boss "+league)
		c.await("a pair", func() bool { return c.row(league, "ada").Games == 2 })
		replay := c.replay("2")
		assert.NoError(t, replay.Verify())
		assert.Empty(t, replay.Result.Faults)
		c.expect(c.get(spectator, "/leagues/"+league+"/rules"), http.StatusOK, `id="protocol"`)

		kill(c.server)
		assert.Contains(t, c.runToFail("serve", "--listen=127.0.0.1:0"), "last served with the leagues "+league)
	}
}

func TestAnEntrantIsToldOfFaultsThatComeAfterTheTrial(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=2", "--max-games=2").start()
	token := c.enter("ada", strings.Replace(surfacer, "exec yes SURFACE", "yes MSG hi | head -n 2; exec yes NONSENSE", 1))
	c.await("a pair", func() bool { return c.row("wood2", "ada").Games == 2 })
	c.expect(c.get(token, "/versions/2"), http.StatusOK, "It had a fault in its trial game")
	assert.Regexp(t, `(?s)bad order in 2 of its 2 games.*2 faults.*href="/matches/2\?entrant=[^#]+#turn=\d`,
		c.get(token, "/entrants/ada").body)
}
