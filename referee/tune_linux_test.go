package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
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
	numbers := map[int]bool{}
	for _, line := range stored() {
		var trial struct{ Trial int }
		require.NoError(t, json.Unmarshal(line, &trial))
		numbers[trial.Trial] = true
	}
	assert.Len(t, numbers, trials)
	assert.Len(t, stored(), trials)
}
