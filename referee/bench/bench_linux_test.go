package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// build compiles the referee, the floor and the walker into a new folder.
func build(b *testing.B) string {
	if _, err := exec.LookPath("cc"); err != nil {
		b.Skip("needs a C compiler")
	}
	dir := b.TempDir()
	for _, args := range [][]string{
		{"go", "build", "-o", filepath.Join(dir, "referee"), ".."},
		{"cc", "-O2", "-o", filepath.Join(dir, "floor"), "testdata/floor.c"},
		{"cc", "-O2", "-o", filepath.Join(dir, "walker"), "testdata/walker.c"},
	} {
		output, err := exec.Command(args[0], args[1:]...).CombinedOutput()
		require.NoError(b, err, "%s", output)
	}
	return dir
}

// measure runs a whole process, and returns its milliseconds and the peak MiB of the largest process in its tree.
func measure(b *testing.B, dir string, args ...string) (ms, mib float64) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	start := time.Now()
	require.NoError(b, cmd.Run())
	return time.Since(start).Seconds() * 1000, float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkPlay takes each ratio from runs that follow one another, so that the machine's mood cancels out.
func BenchmarkPlay(b *testing.B) {
	dir := build(b)
	play := []string{"./referee", "play", "./walker", "./walker", "--seed", "1337"}
	var floors, bare, recorded []float64
	peak := 0.0
	for b.Loop() {
		bareMS, _ := measure(b, dir, append(play, "--no-replay")...)
		floorMS, _ := measure(b, dir, "./floor", "./walker", "1")
		recordedMS, mib := measure(b, dir, play...)
		floors, bare, recorded = append(floors, floorMS), append(bare, bareMS/floorMS), append(recorded, recordedMS/floorMS)
		peak = max(peak, mib)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(floors), "floor-ms")
	b.ReportMetric(median(bare), "no-replay/floor")
	b.ReportMetric(median(recorded), "with-replay/floor")
	b.ReportMetric(peak, "peak-MiB")
}

// BenchmarkSeries compares a series with as many floors, side by side, as it has jobs.
func BenchmarkSeries(b *testing.B) {
	const gamesPerJob = 200
	dir := build(b)
	for _, jobs := range []int{1, 2} {
		b.Run(fmt.Sprint("jobs=", jobs), func(b *testing.B) {
			floors := strings.Repeat(fmt.Sprintf("./floor ./walker %d & ", gamesPerJob), jobs) + "wait"
			var ratios, rates []float64
			for b.Loop() {
				floorMS, _ := measure(b, dir, "sh", "-c", floors)
				seriesMS, _ := measure(b, dir, "./referee", "series", "./walker", "./walker", "--seed", "1",
					"--games", fmt.Sprint(jobs*gamesPerJob), "--jobs", fmt.Sprint(jobs), "--out", b.TempDir())
				ratios, rates = append(ratios, seriesMS/floorMS), append(rates, float64(jobs*gamesPerJob)/seriesMS*1000)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ratios), "series/floor")
			b.ReportMetric(median(rates), "games/s")
		})
	}
}

// BenchmarkLongSeries reports the most memory, descriptors and threads that the referee had.
func BenchmarkLongSeries(b *testing.B) {
	dir := build(b)
	for _, games := range []string{"1000", "10000"} {
		b.Run("games="+games, func(b *testing.B) {
			for b.Loop() {
				cmd := exec.Command("./referee", "series", "./walker", "./walker", "--games", games, "--jobs", "2", "--out", b.TempDir())
				cmd.Dir = dir
				require.NoError(b, cmd.Start())
				done, most := make(chan error), map[string]int{}
				go func() { done <- cmd.Wait() }()
				for running := true; running; {
					select {
					case err := <-done:
						require.NoError(b, err)
						running = false
					case <-time.After(20 * time.Millisecond):
						for _, kind := range []string{"fd", "task"} {
							entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/%s", cmd.Process.Pid, kind))
							most[kind] = max(most[kind], len(entries))
						}
					}
				}
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
				b.ReportMetric(float64(most["fd"]), "descriptors")
				b.ReportMetric(float64(most["task"]), "threads")
			}
		})
	}
}
