package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// A farm is a folder in which referees are started, each with its output in files that have its name.
type farm struct {
	*testing.T
	dir string
}

func (f farm) path(name string) string { return filepath.Join(f.dir, name) }

func (f farm) read(name string) string {
	text, _ := os.ReadFile(f.path(name)) // It may not be there yet.
	return string(text)
}

func (f farm) create(name string) *os.File {
	file, err := os.Create(f.path(name))
	require.NoError(f, err)
	f.Cleanup(func() { file.Close() })
	return file
}

func (f farm) start(name string, args ...string) *exec.Cmd {
	cmd := exec.Command("referee", args...)
	cmd.Dir = f.dir
	cmd.Env = append(os.Environ(), "NAME="+name, "PERISCOPE_CACHE="+f.path("cache-"+name), "GORACE=atexit_sleep_ms=0")
	cmd.Stdout = f.create(name + ".out")
	cmd.Stderr = f.create(name + ".err")
	require.NoError(f, cmd.Start())
	f.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if f.Failed() {
			f.Log(name, f.read(name+".err"))
		}
	})
	return cmd
}

func (f farm) await(what string, isDone func() bool) {
	f.Helper()
	require.Eventually(f, isDone, 2*time.Minute, 20*time.Millisecond, what)
}

func (f farm) awaitText(name, text string) {
	f.Helper()
	f.await(name+" has "+text, func() bool { return strings.Contains(f.read(name), text) })
}

// totals reads a series' report, without what depends on the machine.
func (f farm) totals(name string) (report series.Report) {
	require.NoError(f, json.Unmarshal([]byte(f.read(name+".out")), &report))
	for i := range report.Bots {
		report.Bots[i].TurnMS = series.TurnTimes{}
	}
	return report
}

func TestKilledWorkersRunsAndDatabasesLoseAndDoubleNothing(t *testing.T) {
	t.Parallel()
	cluster := rig.NewCluster(t)
	database := "--database=" + cluster.URL + "&password=s3cret"
	f := farm{T: t, dir: t.TempDir()}
	// The bot says which worker runs it, and then waits for as long as that worker has a file to hold it.
	script := "echo [PDATA] depth = 3 >&2; cd " + f.dir + "; " +
		"while [ -e hold-$NAME ]; do echo held >held-$NAME; sleep 0.02; done; exec referee boss wood1"
	const games = 24
	play := func(name string, flags ...string) *exec.Cmd {
		args := []string{"series", "sh -c '" + script + "'", "boss:wood2", "--seed=3", "--clock=none", "--json"}
		return f.start(name, append(append(args, fmt.Sprint("--games=", games), "--out", name), flags...)...)
	}
	require.NoError(t, play("local").Wait())

	run := play("run", database)
	abandoned := play("abandoned", database)
	f.awaitText("run.err", "Waiting for a worker")
	f.awaitText("abandoned.err", "Waiting for a worker")

	f.create("hold-victim")
	victim := f.start("victim", "worker", database, "--trusted", "--jobs=2")
	f.await("both runs' pairs", func() bool {
		const taken = "SELECT count(DISTINCT run) FROM periscope_farm.pairs WHERE lease_ends_at IS NOT NULL"
		return rig.Column[int](t, cluster.URL, taken)[0] == 2
	})
	require.NoError(t, abandoned.Process.Kill())
	f.awaitText("held-victim", "held")
	f.create("hold-survivor")
	f.start("survivor", "worker", database, "--trusted", "--jobs=1")
	f.awaitText("held-survivor", "held")
	require.NoError(t, victim.Process.Kill())

	// The survivor goes on with its pair while the database is away.
	cluster.Crash()
	require.NoError(t, os.Remove(f.path("hold-survivor")))
	f.awaitText("run.err", "Waiting for PostgreSQL")
	f.awaitText("survivor.err", "waiting for the database")
	cluster.Start()

	// The second crash comes in the midst of play. The run cannot end before the victim's lease does.
	f.await("some games", func() bool { return storedGames(f.path("run")) >= 4 })
	cluster.Crash()
	cluster.Start()
	f.await("all games", func() bool { return storedGames(f.path("run")) >= games })
	require.NoError(t, run.Wait())

	assert.Equal(t, f.totals("local"), f.totals("run"))
	assert.Contains(t, f.read("run.out"), "depth")
	assert.Equal(t, games, storedGames(f.path("run")))
	for stored, err := range series.Games(os.DirFS(f.path("run"))) {
		require.NoError(t, err)
		replay, err := stored.Replay()
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
	}
	f.await("the end of the killed run and worker", func() bool {
		workers := rig.Column[string](t, cluster.URL, "SELECT id FROM periscope_farm.workers")
		return len(workers) == 1 && len(rig.TablesWithRunsRows(t, cluster.URL)) == 0
	})
	for _, name := range []string{"run.out", "run.err", "survivor.out", "survivor.err"} {
		assert.NotContains(t, f.read(name), "s3cret")
	}
}

func TestAnArenaPlaysOnAWorkerThroughPgBouncer(t *testing.T) {
	t.Parallel()
	database := "--database=" + rig.NewCluster(t).Pooler("transaction")
	f := farm{T: t, dir: t.TempDir()}
	f.start("worker", "worker", database, "--trusted", "--jobs=1")
	require.NoError(t, f.start("add", "arena", "add", "one", "boss:wood1", "--clock=none").Wait())
	require.NoError(t, f.start("add", "arena", "add", "two", "boss:wood2").Wait())
	require.NoError(t, f.start("run", "arena", "run", database, "--games=5").Wait())
	assert.Contains(t, f.read("run.err"), "5/5 games")
	f.awaitText("worker.err", "a run has ended")
}

func TestATuningOutlivesOneOfItsTwoWorkers(t *testing.T) {
	t.Parallel()
	cluster := rig.NewCluster(t)
	database := "--database=" + cluster.URL
	f := farm{T: t, dir: t.TempDir()}
	// The bot notes its two ways of getting the value, and then waits as the one above does.
	script := "cd " + f.dir + "; echo {DEPTH} $DEPTH >>values; " +
		"while [ -e hold-$NAME ]; do echo held >held-$NAME; sleep 0.02; done; " +
		"ADMIRAL_HORIZON=$DEPTH exec referee boss admiral"
	const trials = 6
	run := f.start("run", "tune", "sh -c '"+script+"'", "--param=DEPTH=2,1,20", fmt.Sprint("--games=", 2*trials),
		"--set=rules.max_turns=20", "--clock=none", "--out=run", "--json", database)

	f.create("hold-victim")
	victim := f.start("victim", "worker", database, "--trusted", "--jobs=1")
	f.awaitText("held-victim", "held")
	f.start("survivor", "worker", database, "--trusted", "--jobs=1")
	f.awaitText("run/trials.jsonl", "trial")
	require.NoError(t, victim.Process.Kill())
	require.NoError(t, run.Wait())

	assert.Equal(t, []int{0, 1, 2, 3, 4, 5}, tuningTrials(t, f.path("run")))
	values := strings.Split(strings.TrimSpace(f.read("values")), "\n")
	assert.GreaterOrEqual(t, len(values), 4*trials)
	for _, line := range values {
		inCommand, inVariable, _ := strings.Cut(line, " ")
		assert.Regexp(t, `^\d+$`, inCommand)
		assert.Equal(t, inCommand, inVariable)
	}
	assert.Empty(t, rig.TablesWithRunsRows(t, cluster.URL))
}
