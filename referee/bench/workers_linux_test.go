package bench

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// startWorker returns once the worker has greeted.
func startWorker(b *testing.B, dir, url string, jobs int) *exec.Cmd {
	cmd := exec.Command("./referee", "worker", "--trusted", "--database", url, "--jobs", strconv.Itoa(jobs))
	cmd.Dir = dir
	stdout, err := cmd.StdoutPipe()
	require.NoError(b, err)
	require.NoError(b, cmd.Start())
	b.Cleanup(func() { _ = cmd.Process.Kill() })
	require.True(b, bufio.NewScanner(stdout).Scan())
	return cmd
}

func stopWorker(b *testing.B, worker *exec.Cmd) {
	require.NoError(b, worker.Process.Signal(os.Interrupt))
	require.NoError(b, worker.Wait())
}

// databaseSeconds returns the processor time of all of a local server's connections so far, once they have ended.
func databaseSeconds(b *testing.B, url string) float64 {
	const clients = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
	require.Eventually(b, func() bool { return rig.Column[int](b, url, clients)[0] == 1 }, time.Minute, time.Second/10)
	pid := rig.Column[string](b, url, `SELECT split_part(pg_read_file('postmaster.pid'), E'\n', 1)`)[0]
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	require.NoError(b, err)

	const childrensTimesAt, ticksPerSecond = 15, 100
	var user, system float64
	_, err = fmt.Sscan(strings.Join(strings.Fields(string(stat))[childrensTimesAt:], " "), &user, &system)
	require.NoError(b, err)
	return (user + system) / ticksPerSecond
}

// BenchmarkWorkerCost compares a series of walkers on one worker with the same series played locally.
func BenchmarkWorkerCost(b *testing.B) {
	const jobs, pairs, msPerSecond = 2, 500, 1000
	dir := build(b)
	b.Setenv("PERISCOPE_CACHE", filepath.Join(dir, "cache"))
	url := rig.NewCluster(b).URL
	series := func(flags ...string) cost {
		args := []string{"series", "./walker", "./walker", "--seed=1", "--games", strconv.Itoa(2 * pairs)}
		return measure(b, dir, "./referee", append(args, flags...)...)
	}
	figures := map[string][]float64{}
	note := func(unit string, value float64) { figures[unit] = append(figures[unit], value) }
	perPair := func(seconds float64) float64 { return seconds * msPerSecond / pairs }
	for b.Loop() {
		local := series("--jobs", strconv.Itoa(jobs))
		databaseBefore := databaseSeconds(b, url)
		worker := startWorker(b, dir, url, jobs)
		remote := series("--database", url)
		stopWorker(b, worker)
		database := databaseSeconds(b, url) - databaseBefore
		onWorker := processorSeconds(worker.ProcessState)

		note("pace/local", local.seconds/remote.seconds)
		note("cpu/local", (remote.processorSeconds+onWorker+database)/local.processorSeconds)
		note("local-ms/pair", perPair(local.processorSeconds))
		note("run-ms/pair", perPair(remote.processorSeconds))
		note("worker-ms/pair", perPair(onWorker))
		note("database-ms/pair", perPair(database))
	}
	hideLoopTime(b)
	for unit, values := range figures {
		b.ReportMetric(median(values), unit)
	}
}

// BenchmarkSixteenWorkers compares the pace of 16 workers with that of one. The bots sleep, so that two cores can stand
// in for 16 machines. Each series is timed as a whole process.
func BenchmarkSixteenWorkers(b *testing.B) {
	const (
		gamesPerWorker = 12
		sleeper        = `sh -c 'sleep 2; exec "$0"' ./walker`
	)
	dir := build(b)
	b.Setenv("PERISCOPE_CACHE", filepath.Join(dir, "cache"))
	url := rig.Database(b)
	pace := func(count int) float64 {
		for range count {
			defer stopWorker(b, startWorker(b, dir, url, 1))
		}
		games := gamesPerWorker * count
		took := measure(b, dir, "./referee",
			"series", sleeper, "./walker", "--seed=1", "--clock=none", "--games", strconv.Itoa(games), "--database", url)
		return float64(games) / took.seconds
	}
	var ratios, paces []float64
	for b.Loop() {
		one := pace(1)
		sixteen := pace(16)
		ratios = append(ratios, sixteen/one)
		paces = append(paces, sixteen)
	}
	hideLoopTime(b)
	b.ReportMetric(median(ratios), "sixteen/one")
	b.ReportMetric(median(paces), "games/s")
}
