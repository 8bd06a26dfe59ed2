package rig

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Database returns the URL of an empty PostgreSQL database. It is on the server that PERISCOPE_TEST_POSTGRES names, or
// else on one that is started for the test.
func Database(t testing.TB) string {
	serverURL := os.Getenv("PERISCOPE_TEST_POSTGRES")
	if serverURL == "" {
		return NewCluster(t).URL
	}
	name := "periscope_test_" + strings.ToLower(rand.Text())
	execute(t, serverURL, "CREATE DATABASE "+name)
	t.Cleanup(func() { execute(t, serverURL, "DROP DATABASE "+name+" WITH (FORCE)") })

	address, err := url.Parse(serverURL)
	require.NoError(t, err)
	address.Path = "/" + name
	return address.String()
}

// execute runs one statement on a connection of its own.
func execute(t testing.TB, serverURL, statement string) {
	ctx := context.Background() // The test's own context has ended by the time of its clean-up.
	connection, err := pgx.Connect(ctx, serverURL)
	require.NoError(t, err)
	defer func() { _ = connection.Close(ctx) }()
	_, err = connection.Exec(ctx, statement)
	require.NoError(t, err)
}

// A Cluster is a PostgreSQL server of one test's own, on a private socket.
type Cluster struct {
	URL string

	t testing.TB
	// programDir has PostgreSQL's programs.
	programDir string
	// dir has the server's socket, log and data.
	dir string
}

// NewCluster starts a server, which stops when the test ends.
func NewCluster(t testing.TB) *Cluster {
	initdb, err := findInitdb()
	SkipWithout(t, "PostgreSQL", err)

	// The path of t.TempDir can be too long for a socket.
	dir, err := os.MkdirTemp("", "pg")
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	if isRoot() {
		require.NoError(t, exec.Command("chown", "nobody", dir).Run())
	}

	c := &Cluster{URL: "postgres:///postgres?user=ladder&host=" + dir, t: t, programDir: filepath.Dir(initdb), dir: dir}
	c.run("initdb", "--auth=trust", "--username=ladder", "--no-sync", "--encoding=UTF8", "--no-locale")
	c.Start()
	t.Cleanup(c.Crash)
	return c
}

// findInitdb first looks where Debian keeps PostgreSQL's programs, which is not on the PATH.
func findInitdb() (string, error) {
	installed, err := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if err != nil || len(installed) == 0 {
		return exec.LookPath("initdb")
	}
	return installed[len(installed)-1], nil
}

// isRoot matters because PostgreSQL refuses to run as root. It is then run as the user nobody.
func isRoot() bool { return os.Geteuid() == 0 }

// Start returns once the server answers.
func (c *Cluster) Start() {
	socketOnly := "-c listen_addresses= -k " + c.dir
	c.run("pg_ctl", "--options", socketOnly, "--log", filepath.Join(c.dir, "log"), "start")
}

// Crash stops the server with no checkpoint, so that it has to recover at its next start.
func (c *Cluster) Crash() { c.run("pg_ctl", "--mode", "immediate", "stop") }

// HasAdvisoryLock reports whether any client holds one.
func (c *Cluster) HasAdvisoryLock() bool {
	ctx := c.t.Context()
	connection, err := pgx.Connect(ctx, c.URL)
	require.NoError(c.t, err)
	defer func() { _ = connection.Close(ctx) }()
	var isHeld bool
	const query = "SELECT count(*) > 0 FROM pg_locks WHERE locktype = 'advisory' AND granted"
	require.NoError(c.t, connection.QueryRow(ctx, query).Scan(&isHeld))
	return isHeld
}

// run runs one of PostgreSQL's programs on the server's data.
func (c *Cluster) run(program string, args ...string) {
	words := []string{filepath.Join(c.programDir, program), "--pgdata", filepath.Join(c.dir, "data")}
	words = unprivileged(append(words, args...)...)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = c.dir
	output, err := cmd.CombinedOutput()
	require.NoError(c.t, err, "%s", output)
}
