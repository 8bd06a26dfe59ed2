package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBotsDieWithTheReferee(t *testing.T) {
	// Every process of the bot holds a named pipe open, which therefore ends once all are dead.
	const script = `trap '' TERM INT HUP; exec 3>pipe
		sleep 600 &
		(setsid sh -c 'echo ready >&3; exec sleep 600' &)
		wait`
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, os.WriteFile(filepath.Join(dir, "bot.sh"), []byte(script), 0o666))
			require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666))
			var stderr bytes.Buffer
			referee := exec.Command("referee", "play", "sh bot.sh", "boss:wood2", "--clock", "none")
			referee.Dir, referee.Stderr, referee.SysProcAttr = dir, &stderr, &syscall.SysProcAttr{Setpgid: true}
			require.NoError(t, referee.Start())

			pipe, err := os.Open(filepath.Join(dir, "pipe"))
			require.NoError(t, err)
			defer pipe.Close()
			require.NoError(t, pipe.SetDeadline(time.Now().Add(time.Minute)))
			_, err = bufio.NewReader(pipe).ReadString('\n')
			require.NoError(t, err)

			// A terminal signals the whole group.
			require.NoError(t, syscall.Kill(-referee.Process.Pid, signal))
			_, err = io.ReadAll(pipe)
			assert.NoError(t, err, "a process of the bot is still alive")
			assert.Error(t, referee.Wait())
			assert.NoDirExists(t, filepath.Join(dir, "matches"))
			if signal != syscall.SIGKILL {
				assert.Equal(t, 1, referee.ProcessState.ExitCode())
				assert.Contains(t, stderr.String(), "interrupted")
			}
		})
	}
}
