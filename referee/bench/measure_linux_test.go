package bench

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// build compiles the referee, the floor and the walker into a new folder, and returns that.
func build(b *testing.B) string {
	if _, err := exec.LookPath("cc"); err != nil {
		b.Skip("needs a C compiler")
	}
	dir := b.TempDir()
	compile(b, "go", "build", "-o", filepath.Join(dir, "referee"), "..")
	compile(b, "cc", "-O2", "-o", filepath.Join(dir, "floor"), "testdata/floor.c")
	compile(b, "cc", "-O2", "-o", filepath.Join(dir, "walker"), "testdata/walker.c")
	return dir
}

func compile(b *testing.B, compiler string, args ...string) {
	output, err := exec.Command(compiler, args...).CombinedOutput()
	require.NoError(b, err, "%s", output)
}

// A cost is what one run of a program took.
type cost struct {
	seconds float64
	// processorSeconds includes those of the processes that it has waited for.
	processorSeconds float64
	peakMiB          float64
}

// measure runs a program in a folder, from its start to its exit.
func measure(b *testing.B, dir, program string, args ...string) cost {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	start := time.Now()
	require.NoError(b, cmd.Run())
	return cost{
		seconds:          time.Since(start).Seconds(),
		processorSeconds: processorSeconds(cmd.ProcessState),
		peakMiB:          peakMiB(cmd.ProcessState),
	}
}

func processorSeconds(state *os.ProcessState) float64 {
	return (state.UserTime() + state.SystemTime()).Seconds()
}

// peakMiB returns the most memory that any one process had, among an ended process and its descendants.
func peakMiB(state *os.ProcessState) float64 {
	kib := state.SysUsage().(*syscall.Rusage).Maxrss
	return float64(kib) / 1024
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return sorted[len(sorted)/2]
}

// hideLoopTime drops the time of one round of a benchmark's loop from its report, where that time means nothing.
func hideLoopTime(b *testing.B) {
	b.ReportMetric(0, "ns/op")
}
