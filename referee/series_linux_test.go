package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
)

func storedGames(dir string) int {
	text, _ := os.ReadFile(filepath.Join(dir, "results.jsonl"))
	return bytes.Count(text, []byte("\n"))
}

func TestAKilledSeriesResumesToTheSameTotals(t *testing.T) {
	t.Parallel()
	command := func(dir string) *exec.Cmd {
		return exec.Command("referee", "series", "boss:wood1", "boss:wood2",
			"--games=24", "--seed=3", "--jobs=2", "--clock=none", "--json", "--out", dir)
	}
	totals := func(dir string) (report series.Report) {
		text, err := command(dir).Output()
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &report))
		for i := range report.Bots {
			report.Bots[i].TurnMS = series.TurnTimes{}
		}
		return report
	}
	dir := t.TempDir()
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL} {
		cmd := command(dir)
		before := storedGames(dir)
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool { return storedGames(dir) >= min(before+2, 24) }, time.Minute, time.Millisecond)
		// The series may have ended by now, and is expected to fail otherwise.
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
	}
	assert.Equal(t, totals(t.TempDir()), totals(dir))
	assert.Equal(t, 24, storedGames(dir))
	for stored, err := range series.Games(os.DirFS(dir)) {
		require.NoError(t, err)
		replay, err := stored.Replay()
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
	}
}

func TestTheFirstInterruptLetsGamesFinishAndTheSecondAborts(t *testing.T) {
	t.Parallel()
	for name, stored := range map[string]int{"finish": 1, "abort": 0} {
		// The bot says nothing, and so holds up its game, until the pipe is closed.
		dir := t.TempDir()
		require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o666))
		cmd := exec.Command("referee", "series", "cat pipe", "boss:wood2", "--jobs=1", "--clock=none", "--out=run")
		cmd.Dir = dir
		stderr, err := cmd.StderrPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		pipe := openPipe(t, filepath.Join(dir, "pipe"), os.O_WRONLY)
		defer pipe.Close()

		lines := bufio.NewScanner(stderr)
		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		require.True(t, lines.Scan())
		assert.Contains(t, lines.Text(), "press Ctrl-C again to abort")
		if name == "finish" {
			require.NoError(t, pipe.Close())
		} else {
			require.NoError(t, cmd.Process.Signal(os.Interrupt))
		}
		require.True(t, lines.Scan())
		assert.True(t, strings.HasSuffix(lines.Text(), "the same command resumes the series"), lines.Text())
		assert.Error(t, cmd.Wait())
		assert.Equal(t, stored, storedGames(filepath.Join(dir, "run")), name)
	}
}
