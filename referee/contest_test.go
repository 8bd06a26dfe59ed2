package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/board"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// A contest is a real ladder server, in a folder of its own. Beside the usual languages it has .say, whose files are
// a command line for the shell, and which do not build if they mention a typo.
type contest struct {
	*testing.T
	dir      string
	environ  []string
	flags    []string
	server   *exec.Cmd
	banner   string
	operator ladder.Client
}

func newContest(t *testing.T, flags ...string) *contest {
	_, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("needs a POSIX shell")
	}
	c := &contest{T: t, dir: t.TempDir(), flags: append([]string{"--jobs=2"}, flags...)}
	languages := c.write("languages.yaml", "say:\n  extensions: [.say]\n  build: sh -c '! grep typo $0' {source}\n  run: sh {source}\n")
	// No bot may lose on time because the machine is busy.
	c.environ = append(os.Environ(), "PERISCOPE_CACHE="+filepath.Join(c.dir, "cache"), "PERISCOPE_LANGUAGES="+languages,
		"PERISCOPE_TIME_TURN_MS=60000", "PERISCOPE_TIME_FIRST_TURN_MS=60000", "GORACE=atexit_sleep_ms=0")
	return c
}

func (c *contest) write(name, text string) string {
	path := filepath.Join(c.dir, name)
	require.NoError(c, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (c *contest) command(args ...string) *exec.Cmd {
	cmd := exec.Command("referee", append([]string{"ladder"}, args...)...)
	cmd.Dir, cmd.Env = c.dir, append([]string{"PERISCOPE_LADDER_SERVER=" + c.operator.Server, "PERISCOPE_LADDER_TOKEN=" + c.operator.Token}, c.environ...)
	return cmd
}

// launch starts a process, and returns what it printed up to a line with a given start.
func (c *contest) launch(until string, args ...string) (cmd *exec.Cmd, banner string) {
	var log bytes.Buffer
	cmd = c.command(args...)
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	require.NoError(c, err)
	require.NoError(c, cmd.Start())
	c.Cleanup(func() {
		if kill(cmd); c.Failed() || strings.Contains(log.String(), "DATA RACE") {
			c.Errorf("%s:\n%s", args[0], &log)
		}
	})
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if banner += lines.Text() + "\n"; strings.HasPrefix(lines.Text(), until) {
			return cmd, banner
		}
	}
	require.Fail(c, "it did not start", banner)
	return nil, ""
}

func kill(cmd *exec.Cmd) { _, _ = cmd.Process.Kill(), cmd.Wait() }

func (c *contest) start() *contest {
	c.server, c.banner = c.launch("Serving", append([]string{"serve", "--listen=127.0.0.1:0"}, c.flags...)...)
	c.operator.Server = regexp.MustCompile(`http://[\d.:]+`).FindString(c.banner)
	if token := regexp.MustCompile(`psc_\w+`).FindString(c.banner); token != "" {
		c.operator.Token = token
	}
	return c
}

// run is a command of the operator's that must succeed.
func (c *contest) run(args ...string) string {
	c.Helper()
	output, err := c.command(args...).CombinedOutput()
	require.NoError(c, err, "%s", output)
	return string(output)
}

func (c *contest) invite(name string) ladder.Client {
	return ladder.Client{Server: c.operator.Server, Token: regexp.MustCompile(`psc_\w+`).FindString(c.run("invite", name))}
}

// enter invites an entrant, and submits a shell script for them.
func (c *contest) enter(name, script string) ladder.Client {
	client := c.invite(name)
	c.run("submit", c.write("bot.say", script), "--token", client.Token)
	return client
}

func fetch[T any](c *contest, path string) (value T) {
	c.Helper()
	require.NoError(c, c.operator.Call(c.Context(), http.MethodGet, path, nil, &value))
	return value
}

func (c *contest) status() web.Status { return fetch[web.Status](c, "/status") }

func (c *contest) row(league, entrant string) board.Row {
	standings, err := c.operator.Standings(c.Context(), league, url.Values{})
	require.NoError(c, err)
	for _, row := range standings.Items {
		if row.Entrant == entrant {
			return row
		}
	}
	return board.Row{}
}

func (c *contest) matches() (all []store.Match) {
	for path := "/matches?limit=30"; path != ""; {
		page := fetch[web.Page[store.Match]](c, path)
		all, path = append(all, page.Items...), strings.TrimPrefix(page.Next, web.API)
	}
	return all
}

func (c *contest) await(what string, condition func() bool) {
	c.Helper()
	for deadline := time.Now().Add(4 * time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		require.True(c, time.Now().Before(deadline), "waited in vain for %s", what)
	}
}

// ask makes one plain request. Headers come as name and value.
func (c *contest) ask(token, method, path, body string, headers ...string) (status int, text string) {
	request, err := http.NewRequest(method, c.operator.Server+path, strings.NewReader(body))
	require.NoError(c, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for ; len(headers) > 0; headers = headers[2:] {
		if request.Header.Set(headers[0], headers[1]); headers[0] == "Host" {
			request.Host = headers[1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(c, err)
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	require.NoError(c, err)
	return response.StatusCode, string(answer)
}
