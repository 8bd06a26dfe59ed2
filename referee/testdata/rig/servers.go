package rig

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// FindServer returns the path of a program that Debian may keep off an ordinary user's PATH. It skips the test if the
// program is missing.
func FindServer(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		path, err = exec.LookPath(filepath.Join("/usr/sbin", name))
	}
	SkipWithout(t, name, err)
	return path
}

// Serve runs a program until the test ends, and returns once it listens on a Unix socket.
func Serve(t testing.TB, socket string, words ...string) {
	var log bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stdout = &log
	cmd.Stderr = &log
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if t.Failed() {
			t.Log(log.String())
		}
	})
	require.Eventually(t, func() bool {
		connection, err := net.Dial("unix", socket)
		return err == nil && connection.Close() == nil
	}, time.Minute, 10*time.Millisecond)
}

// Pooler starts PgBouncer in front of the cluster, with its defaults but for the mode. It returns the URL to use.
func (c *Cluster) Pooler(mode string) string {
	program := FindServer(c.t, "pgbouncer")
	const settings = `[databases]
postgres = host=%[1]s user=ladder
[pgbouncer]
unix_socket_dir = %[1]s
listen_port = 6432
auth_type = any
pool_mode = %[2]s
`
	path := filepath.Join(c.dir, "pgbouncer.ini")
	require.NoError(c.t, os.WriteFile(path, fmt.Appendf(nil, settings, c.dir, mode), 0o644))
	Serve(c.t, filepath.Join(c.dir, ".s.PGSQL.6432"), unprivileged(program, path)...)
	return c.URL + "&port=6432"
}

// unprivileged makes a command run as the user nobody, if the test runs as root.
func unprivileged(words ...string) []string {
	if !isRoot() {
		return words
	}
	return slices.Concat([]string{"setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"}, words)
}
