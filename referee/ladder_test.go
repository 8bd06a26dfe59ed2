package main

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/ladder/board"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
	"github.com/periscope-referee/periscope/replays"
)

func TestAStrongBotClimbsToBronzeAndAWeakOneStays(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--placement-games=12", "--margin=2000", "--max-games=100").start()
	c.enter("strong", "exec referee boss admiral")
	c.enter("weak", "echo 0 0; exec yes SURFACE")
	c.await("the climb", func() bool { return c.row("bronze", "strong").Stage == board.Settled })
	assert.Negative(t, c.row("wood2", "weak").High)
	assert.Regexp(t, `(?s)League bronze\n.*strong v1.*League wood2\n.*weak v1`, c.run("standings"))
	c.await("rest", func() bool { return c.status().Pairs == 0 })

	// A new version keeps its league, and starts afresh.
	c.run("pause")
	c.run("submit", c.write("bot.say", "exit 3"), "--entrant=strong")
	c.await("the new version", func() bool { return c.row("bronze", "strong").Version == 2 })
	assert.Equal(t, board.Row{Rank: 2, Entrant: "strong", Version: 2, Stage: board.Placing}, c.row("bronze", "strong"))
	c.run("resume")

	c.run("add", "house", "boss:wood2")
	assert.Regexp(t, "Submissions +closed", c.run("final", "--games=4"))
	c.await("the final", func() bool { return c.status().Final.Done })
	sheet, err := csv.NewReader(strings.NewReader(c.run("standings", "--csv"))).ReadAll()
	require.NoError(t, err)
	games := map[string]string{}
	for _, row := range sheet[1:] {
		games[row[2]] = row[8]
	}
	assert.Equal(t, map[string]string{"boss:bronze": "4", "strong": "4", "boss:wood1": "0", "boss:wood2": "8", "weak": "8", "house": "8"}, games)

	c.run("remove", "weak")
	c.run("open")
	c.run("remove", "house") // this is too late to touch the final
	c.await("the removal", func() bool { return !strings.Contains(c.run("standings", "--json"), "weak") })
	assert.Contains(t, c.run("standings", "--final=1", "--league=wood2"), "final 1, finished after 8 games")
}

func TestOnlyOwnersSeeWhatIsPrivateAndEveryWriteNeedsAToken(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=2", "--max-games=2", "--submissions-per-hour=2").start()
	ada, bo := c.enter("ada", "echo secret-log >&2 # secret-source").Token, c.invite("bo").Token
	output, err := c.command("submit", c.write("bot.say", "typo secret-words \x1b[2J"), "--token", ada).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(output), `typo secret-words \x1b[2J`)
	c.await("a match", func() bool { return c.status().Matches > 0 })

	for path, secret := range map[string]string{
		"/api/v1/versions/2/source": "secret-source", "/versions/2": "secret-source", "/api/v1/versions/3": "secret-words", "/versions/3": "secret-words",
		"/api/v1/entrants/ada/versions": "secret-words", "/api/v1/matches/1/replay": "secret-log", "/matches/2": "secret-log",
	} {
		for token, sees := range map[string]bool{"": false, bo: false, ada: true, c.operator.Token: true} {
			_, text := c.ask(token, "GET", path, "")
			assert.Equal(t, sees, strings.Contains(text, secret), path)
		}
	}
	_, text := c.ask("", "GET", "/api/v1/matches/1/replay", "")
	replay, err := replays.Read(strings.NewReader(text))
	require.NoError(t, err)
	assert.NoError(t, replay.Verify())

	for _, write := range []string{"POST /pause", "POST /resume", "POST /close", "POST /open", "POST /final", "POST /entrants/cy",
		"DELETE /entrants/ada", "DELETE /entrants/ada/token", "POST /submissions?entrant=ada"} {
		method, path, _ := strings.Cut(write, " ")
		for token, want := range map[string]int{"": 401, "guess": 401, bo: 403} {
			status, _ := c.ask(token, method, web.API+path, "x")
			assert.Equal(t, want, status, write)
		}
	}
	const submit = "/api/v1/submissions?filename="
	for _, refusal := range []struct {
		token, method, path, body string
		headers                   []string
		status                    int
		text                      string
	}{
		{ada, "POST", submit + "a.say", "x", nil, 429, "2 submissions an hour"},
		{bo, "POST", submit + "a.say", strings.Repeat("x", 1<<20+1), nil, 413, "at most 1 MiB"},
		{bo, "POST", submit + "a.say", " \n", nil, 400, "empty"},
		{bo, "POST", submit + "a.say", "\x7fELF\x00", nil, 400, "not a text file"},
		{bo, "POST", submit + "a.txt", "x", nil, 400, "none of this ladder's languages"},
		{"", "POST", submit + "a.say", "x", []string{"Cookie", "periscope_token=" + bo, "Sec-Fetch-Site", "cross-site"}, 403, "another site"},
		{"", "POST", "/sign-in", "", []string{"Origin", "http://elsewhere.test"}, 403, "another site"},
		{"", "GET", "/", "", []string{"Host", "elsewhere.test"}, 403, "only to localhost"},
		{"", "GET", "/api/v1/matches?limit=1001", "", nil, 400, "from 1 to 1000"},
		{"", "GET", "/api/v1/matches/99999999999", "", nil, 404, "not found"},
		{"", "GET", "/entrants/%3Cb%3E", "", nil, 404, "&lt;b&gt;"},
		{bo, "POST", submit + "..%2F..%2F$(x).SAY", "x", nil, 200, `"filename":"bot.say"`},
		{"", "PUT", "/api/v1/status", "", nil, 404, `{"error":`},
		{"", "GET", "/api/v1/status", "", []string{"Authorization", "Basic YTpi"}, 200, "title"},
		{"", "GET", "/healthz", "", nil, 200, "ok"},
		{"", "GET", "/metrics", "", nil, 200, `periscope_ladder_entrants{league="wood2"}`},
	} {
		status, text := c.ask(refusal.token, refusal.method, refusal.path, refusal.body, refusal.headers...)
		assert.Equal(t, refusal.status, status, refusal.path)
		assert.Contains(t, text, refusal.text)
	}

	c.run("revoke", "bo")
	status, _ := c.ask(bo, "POST", submit+"a.say", "x")
	assert.Equal(t, http.StatusUnauthorized, status)
	assert.Contains(t, c.run("token"), "psc_")
	assert.Error(t, c.command("pause").Run())
}

func TestWithNoSandboxNoSubmissionIsAccepted(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	self, err := exec.LookPath("referee")
	require.NoError(t, err)
	c.environ = append(c.environ, "PATH="+filepath.Dir(self))
	assert.Regexp(t, "will run no submissions.*apt install bubblewrap.*--trusted", c.start().banner)
	status, text := c.ask(c.invite("ada").Token, "POST", "/api/v1/submissions?filename=bot.py", "pass")
	assert.Equal(t, http.StatusServiceUnavailable, status)
	assert.Contains(t, text, "no sandbox")

	output, _ := c.command("serve", "--listen=127.0.0.1:0").CombinedOutput()
	assert.Contains(t, string(output), "another server is running")
}

func TestAWorkersFailureIsNeverScored(t *testing.T) {
	t.Parallel()
	c := newContest(t, "--trusted", "--leagues=wood2", "--placement-games=4", "--max-games=4").start()
	program := c.write("house", "#!/bin/sh\nexec referee boss wood2\n")
	c.run("add", "house", "./house") // it is not executable yet
	c.await("a failure", func() bool { return c.status().Failing > 0 })
	c.enter("ada", "exit")
	c.await("the others' games", func() bool { return c.row("wood2", "ada").Games >= 4 })
	assert.Empty(t, fetch[web.Page[store.Match]](c, "/entrants/house/matches").Items)
	for token, sees := range map[string]bool{"": false, c.operator.Token: true} {
		_, text := c.ask(token, "GET", "/queue", "")
		assert.Equal(t, sees, strings.Contains(text, "is not executable"), fmt.Sprint(sees))
	}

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
		_, text := c.ask("", "GET", "/api/v1/matches/2/replay", "")
		replay, err := replays.Read(strings.NewReader(text))
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
		assert.Empty(t, replay.Result.Faults)
	}
}
