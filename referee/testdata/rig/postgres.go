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

// Database returns the URL of an empty one: on the server that PERISCOPE_TEST_POSTGRES names, or else on the test's own.
func Database(t testing.TB) string {
	server := os.Getenv("PERISCOPE_TEST_POSTGRES")
	if server == "" {
		return NewCluster(t).URL
	}
	run := func(statement string) {
		connection, err := pgx.Connect(context.Background(), server)
		require.NoError(t, err)
		defer func() { _ = connection.Close(context.Background()) }()
		_, err = connection.Exec(context.Background(), statement)
		require.NoError(t, err)
	}
	name := "periscope_test_" + strings.ToLower(rand.Text())
	run("CREATE DATABASE " + name)
	t.Cleanup(func() { run("DROP DATABASE " + name + " WITH (FORCE)") })
	address, err := url.Parse(server)
	require.NoError(t, err)
	address.Path = "/" + name
	return address.String()
}

// A Cluster is a PostgreSQL server of one test's own, on a private socket.
type Cluster struct {
	URL      string
	t        testing.TB
	bin, dir string
}

// NewCluster starts one.
func NewCluster(t testing.TB) *Cluster {
	initdb, err := exec.LookPath("initdb")
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		initdb, err = debian[len(debian)-1], nil
	}
	SkipWithout(t, "PostgreSQL", err)
	dir, err := os.MkdirTemp("", "pg") // a socket's path must be short
	require.NoError(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	if os.Geteuid() == 0 {
		require.NoError(t, exec.Command("chown", "nobody", dir).Run())
	}
	c := &Cluster{URL: "postgres:///postgres?user=ladder&host=" + dir, t: t, bin: filepath.Dir(initdb), dir: dir}
	c.run("initdb", "--auth=trust", "--username=ladder", "--no-sync", "--encoding=UTF8", "--no-locale")
	c.Start()
	t.Cleanup(c.Crash)
	return c
}

// Start returns once the server answers.
func (c *Cluster) Start() {
	c.run("pg_ctl", "-o", "-c listen_addresses= -k "+c.dir, "-l", filepath.Join(c.dir, "log"), "start")
}

// Crash stops the server with no checkpoint.
func (c *Cluster) Crash() { c.run("pg_ctl", "-m", "immediate", "stop") }

func (c *Cluster) run(program string, args ...string) {
	args = append([]string{filepath.Join(c.bin, program), "-D", filepath.Join(c.dir, "data")}, args...)
	if os.Geteuid() == 0 { // PostgreSQL refuses root
		args = append([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, args...)
	}
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = c.dir
	output, err := cmd.CombinedOutput()
	require.NoError(c.t, err, "%s", output)
}
