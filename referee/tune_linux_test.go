package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/tune"
)

func TestAKilledTuningResumesWithEachTrialOnce(t *testing.T) {
	t.Parallel()
	const trials = 16
	dir := t.TempDir()
	stored := func() [][]byte {
		text, _ := os.ReadFile(filepath.Join(dir, "trials.jsonl"))
		lines := bytes.Split(text, []byte("\n"))
		return lines[:len(lines)-1]
	}
	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL} {
		cmd := exec.Command("referee", shortTuning(dir, 2*trials)...)
		goal := min(len(stored())+2, trials)
		require.NoError(t, cmd.Start())
		require.Eventually(t, func() bool { return len(stored()) >= goal }, time.Minute, time.Millisecond)
		// The run may have ended by now, and is expected to fail otherwise.
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
		assert.GreaterOrEqual(t, len(stored()), goal)
	}

	output, err := exec.Command("referee", "tune", "boss:admiral", "--out", dir, "--json").Output()
	require.NoError(t, err)
	var report tune.Report
	require.NoError(t, json.Unmarshal(output, &report))
	assert.Equal(t, 2*trials, report.Games)
	numbers := tuningTrials(t, dir)
	assert.Len(t, numbers, trials)
	assert.Len(t, slices.Compact(numbers), trials)
}

// tuningTrials returns the numbers of a folder's trials in order, without those of a check.
func tuningTrials(t *testing.T, dir string) []int {
	text, err := os.ReadFile(filepath.Join(dir, "trials.jsonl"))
	require.NoError(t, err)
	var numbers []int
	for line := range bytes.Lines(text) {
		var trial struct{ Trial, Check int }
		require.NoError(t, json.Unmarshal(line, &trial))
		if trial.Check == 0 {
			numbers = append(numbers, trial.Trial)
		}
	}
	slices.Sort(numbers)
	return numbers
}
