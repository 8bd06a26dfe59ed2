package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

// sayLanguage lets a test write a bot as one line for the shell. Such a file does not build if it mentions a typo.
const sayLanguage = `say:
  extensions: [.say]
  build: sh -c '! grep typo $0' {source}
  run: sh {source}
`

// surfacer is a script for the weakest bot that survives a trial game. It only ever surfaces.
const surfacer = `read size; read row; land=${row%%.*}; echo ${#land} 0; exec yes SURFACE`

// spectator is the token of someone who has none.
const spectator = ""

// A contest is a real ladder server in a folder of its own. It has [sayLanguage] beside the usual languages.
type contest struct {
	*testing.T
	dir     string
	environ []string
	// flags are for `referee ladder serve`.
	flags []string
	// wrapper, if set, is a command that starts the server.
	wrapper []string
	server  *exec.Cmd
	// banner is what the server printed as it started.
	banner   string
	operator ladder.Client
}

// newContest returns one whose server has not been started.
func newContest(t *testing.T, flags ...string) *contest {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	c := &contest{T: t, dir: t.TempDir(), flags: append([]string{"--jobs=2"}, flags...)}
	c.environ = append(os.Environ(),
		"PERISCOPE_CACHE="+filepath.Join(c.dir, "cache"),
		"PERISCOPE_LANGUAGES="+c.write("languages.yaml", sayLanguage),
		// No bot may lose on time because the machine is busy, nor pause as it exits under the race detector.
		"PERISCOPE_TIME_TURN_MS=60000",
		"PERISCOPE_TIME_FIRST_TURN_MS=60000",
		"GORACE=atexit_sleep_ms=0",
	)
	return c
}

// write makes a file in the contest's folder, and returns its path.
func (c *contest) write(name, text string) string {
	path := filepath.Join(c.dir, name)
	require.NoError(c, os.WriteFile(path, []byte(text), 0o666))
	return path
}

// command prepares `referee ladder ARGS`, as the operator would run it.
func (c *contest) command(args ...string) *exec.Cmd {
	cmd := exec.Command("referee", append([]string{"ladder"}, args...)...)
	cmd.Dir = c.dir
	cmd.Env = []string{"PERISCOPE_LADDER_SERVER=" + c.operator.Server, "PERISCOPE_LADDER_TOKEN=" + c.operator.Token}
	cmd.Env = append(cmd.Env, c.environ...)
	return cmd
}

// launch starts a command that runs until the test ends. It returns what the command has printed, up to the line that
// starts with readyPrefix.
func (c *contest) launch(readyPrefix string, args ...string) (*exec.Cmd, string) {
	var log bytes.Buffer
	cmd := c.command(args...)
	if c.wrapper != nil {
		wrapped := exec.Command(c.wrapper[0], slices.Concat(c.wrapper[1:], cmd.Args)...)
		cmd.Path = wrapped.Path
		cmd.Args = wrapped.Args
	}
	cmd.Stderr = &log
	stdout, err := cmd.StdoutPipe()
	require.NoError(c, err)
	require.NoError(c, cmd.Start())
	c.Cleanup(func() {
		kill(cmd)
		if c.Failed() || strings.Contains(log.String(), "DATA RACE") {
			c.Errorf("%s:\n%s", args[0], &log)
		}
	})

	banner := ""
	lines := bufio.NewScanner(stdout)
	for lines.Scan() {
		banner += lines.Text() + "\n"
		if strings.HasPrefix(lines.Text(), readyPrefix) {
			return cmd, banner
		}
	}
	require.Fail(c, "it did not start", banner)
	return nil, ""
}

// kill ends a process with no warning. The process may have ended already.
func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

// start runs the server on a free port.
func (c *contest) start() *contest {
	args := append([]string{"serve", "--listen=127.0.0.1:0"}, c.flags...)
	c.server, c.banner = c.launch("Serving", args...)
	c.operator.Server = regexp.MustCompile(`https?://[\d.:]+`).FindString(c.banner)
	// Only the first start prints the operator's token.
	if token := findToken(c.banner); token != "" {
		c.operator.Token = token
	}
	return c
}

func findToken(text string) string { return regexp.MustCompile(`psc_\w+`).FindString(text) }

// run runs a command of the operator's that must succeed, and returns its output.
func (c *contest) run(args ...string) string {
	c.Helper()
	output, err := c.command(args...).CombinedOutput()
	require.NoError(c, err, "%s", output)
	return string(output)
}

// runToFail runs a command of the operator's that must fail, and returns its output.
func (c *contest) runToFail(args ...string) string {
	c.Helper()
	output, err := c.command(args...).CombinedOutput()
	require.Error(c, err, "%s", output)
	return string(output)
}

// invite enrols an entrant, and returns their token.
func (c *contest) invite(name string) string { return findToken(c.run("invite", name)) }

// enrol enrols an entrant, and returns their sign-in link.
func (c *contest) enrol(name string) string {
	return regexp.MustCompile(`http\S+`).FindString(c.run("enrol", c.write("class.txt", name)))
}

// enter enrols an entrant, submits a shell script for them, and returns their token.
func (c *contest) enter(name, script string) string {
	token := c.invite(name)
	c.run("submit", c.write("bot.say", script), "--token", token)
	return token
}

// fetch reads from the API, as the operator.
func fetch[T any](c *contest, path string) T {
	c.Helper()
	var value T
	require.NoError(c, c.operator.Call(c.Context(), http.MethodGet, path, nil, &value))
	return value
}

func (c *contest) status() web.Status { return fetch[web.Status](c, "/status") }

// row returns an entrant's row in a league's standings, or an empty row if there is none.
func (c *contest) row(league, entrant string) board.Row {
	standings, err := c.operator.Standings(c.Context(), ladder.StandingsChoice{League: league})
	require.NoError(c, err)
	for _, row := range standings[0].Items {
		if row.Entrant == entrant {
			return row
		}
	}
	return board.Row{}
}

// matches returns all of them. It reads small pages, so that paging is tested too.
func (c *contest) matches() []store.Match {
	var all []store.Match
	path := "/matches?limit=30"
	for path != "" {
		page := fetch[web.Page[store.Match]](c, path)
		all = append(all, page.Items...)
		path = strings.TrimPrefix(page.Next, web.API)
	}
	return all
}

// await polls until a condition holds.
func (c *contest) await(what string, condition func() bool) {
	c.Helper()
	const timeout = 4 * time.Minute
	const pollInterval = 10 * time.Millisecond
	deadline := time.Now().Add(timeout)
	for !condition() {
		require.True(c, time.Now().Before(deadline), "waited in vain for %s", what)
		time.Sleep(pollInterval)
	}
}

func (c *contest) awaitFirstMatch() {
	c.Helper()
	c.await("a match", func() bool { return c.status().Matches > 0 })
}

// A ladderRequest is one plain HTTP request to a contest's server.
type ladderRequest struct {
	token   string
	method  string
	path    string
	body    string
	headers map[string]string
}

type ladderResponse struct {
	status int
	body   string
}

func (c *contest) get(token, path string) ladderResponse {
	return c.send(ladderRequest{token: token, method: http.MethodGet, path: path})
}

func (c *contest) post(token, path, body string) ladderResponse {
	return c.send(ladderRequest{token: token, method: http.MethodPost, path: path, body: body})
}

func (c *contest) send(wanted ladderRequest) ladderResponse {
	address := c.operator.Server + wanted.path
	request, err := http.NewRequestWithContext(c.Context(), wanted.method, address, strings.NewReader(wanted.body))
	require.NoError(c, err)
	if wanted.token != spectator {
		request.Header.Set("Authorization", "Bearer "+wanted.token)
	}
	for name, value := range wanted.headers {
		request.Header.Set(name, value)
	}
	// Go takes this header from a field of its own.
	if host, isSet := wanted.headers["Host"]; isSet {
		request.Host = host
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(c, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	require.NoError(c, err)
	return ladderResponse{status: response.StatusCode, body: string(body)}
}
