package farm

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

// The tests share a database, since making one takes longer than most of them do. Each must leave it empty.
func TestTheFarm(t *testing.T) {
	t.Setenv("PERISCOPE_CACHE", t.TempDir())
	url := rig.Database(t)
	for _, each := range []struct {
		name string
		test func(fixture)
	}{
		{"many set it up at once beside a ladder", testSetUp},
		{"parameters go out and all stderr comes back", testParametersAndStderr},
		{"the capacity follows the workers", testCapacity},
		{"a worker that leaves hands its pair back", testHandBack},
		{"a run that was taken for dead sends all again", testRevival},
		{"draining finishes only what was taken", testDrain},
		{"a second run gets its turn", testSharing},
		{"a run says what the workers lack", testLack},
		{"a failure on every worker is an error", testFailure},
		{"a failure on one worker is a remark", testPartialFailure},
		{"a sandboxed bot sees only its own files", testEnclosure},
		{"a trusting worker sandboxes a bot that asks for it", testSandboxOnRequest},
	} {
		t.Run(each.name, func(t *testing.T) { each.test(fixture{T: t, url: url}) })
		assert.Empty(t, rig.TablesWithRunsRows(t, url), each.name)
	}
}

func testSetUp(f fixture) {
	var starting sync.WaitGroup
	for range 4 {
		starting.Go(func() { f.open().Close() })
	}
	starting.Wait()
	const others = "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'"
	assert.Empty(f, rig.Column[string](f, f.url, others))
	ladder, err := store.Create(f.Context(), store.Location(f.url))
	require.NoError(f, err)
	ladder.Close()

	const versions = "periscope_farm.format_version"
	rig.Column[int](f, f.url, "INSERT INTO "+versions+" (version_id, is_applied) VALUES (99, true)")
	_, err = queue.Open(f.Context(), f.url, queue.DefaultLease)
	assert.ErrorContains(f, err, "format version 99")
	rig.Column[int](f, f.url, "DELETE FROM "+versions+" WHERE version_id = 99")
}

func testParametersAndStderr(f fixture) {
	f.startWorker(trusting(1))
	// Surfacing costs a life, so the bots take a few turns. Each writes 26 KB before every line.
	const script = `say() { printf '%s {DEPTH} %26000s\n' $DEPTH . >&2; echo $1; }
		read size; read row; sea=${row%%.*}; say "${#sea} 0"
		for line in $(seq 14); do read row; done
		while read a && read b && read c; do say SURFACE; done`
	pair := f.pairOf(shellBot(script))
	pair.League = f.league(leagues.Override{Key: "rules.life", Value: "12"})
	pair.Players[0].Parameters = []match.Parameter{{Name: "DEPTH", Value: "3"}}
	pair.Players[1].Parameters = []match.Parameter{{Name: "DEPTH", Value: "-4.5"}}
	stderr := f.startRun().stderrOf(pair)
	// In a game, one bot says 13 lines and the other 12. That is more than a stored game keeps.
	assert.Equal(f, 25, strings.Count(stderr, "3 3 "))
	assert.Equal(f, 25, strings.Count(stderr, "-4.5 -4.5 "))
}

func testCapacity(f fixture) {
	run := f.startRun()
	pair := f.pairOf(shellBot("true"))
	pair.Skip[0] = true
	wait := run.begin(pair, nil)
	run.awaitRemark("Waiting for a worker")
	assert.Equal(f, 1, run.executor.Capacity())

	f.startWorker(trusting(1))
	stop := f.startWorker(trusting(2))
	games, err := wait()
	require.NoError(f, err)
	require.Len(f, games, 1)
	assert.Equal(f, "second", games[0].Players[0].Name)
	f.await("three jobs", func() bool { return run.executor.Capacity() == 9 })
	assert.Len(f, run.executor.Grown(), 1)
	stop()
	f.await("one job", func() bool { return run.executor.Capacity() == 3 })
}

func testHandBack(f fixture) {
	stop := f.startWorker(trusting(1))
	gate := f.newGate()
	wait := f.startRun().begin(gate.pair, nil)
	gate.awaitGame()
	stop()
	assert.Zero(f, f.count("pairs WHERE lease_ends_at IS NOT NULL"))
	assert.Zero(f, f.count("workers"))

	gate.lift()
	f.startWorker(trusting(1))
	games, err := wait()
	require.NoError(f, err)
	assert.Len(f, games, 2)
}

func testRevival(f fixture) {
	f.startWorker(trusting(1))
	gate := f.newGate()
	wait := f.startRun().begin(gate.pair, nil)
	gate.awaitGame()
	require.Len(f, rig.Column[string](f, f.url, "DELETE FROM periscope_farm.runs RETURNING id"), 1)
	gate.lift()
	games, err := wait()
	require.NoError(f, err)
	assert.Len(f, games, 2)
}

func testDrain(f fixture) {
	f.startWorker(trusting(1))
	run := f.startRun()
	gate := f.newGate()
	drain := make(chan struct{})
	waitForTaken := run.begin(gate.pair, drain)
	gate.awaitGame()
	waitForQueued := run.begin(gate.pair, drain)
	f.await("the second pair", func() bool { return f.count("pairs") == 2 })

	close(drain)
	games, err := waitForQueued()
	require.NoError(f, err)
	assert.Empty(f, games)
	f.await("its withdrawal", func() bool { return f.count("pairs") == 1 })
	gate.lift()
	games, err = waitForTaken()
	require.NoError(f, err)
	assert.Len(f, games, 2)
}

// testSharing has a run wait behind one pair of another, whose further pairs would hold the worker for ever.
func testSharing(f fixture) {
	f.startWorker(trusting(2))
	early := f.startRun()
	passing := f.newGate()
	early.begin(passing.pair, nil)
	passing.awaitGame()
	endless := f.newGate()
	endless.pair.Skip[1] = true
	for range 4 {
		early.begin(endless.pair, nil)
	}
	f.await("the early run's pairs", func() bool { return f.count("pairs") == 5 })

	late := f.newGate()
	f.startRun().begin(late.pair, nil)
	f.await("the late run's pair", func() bool { return f.count("pairs WHERE lease_ends_at IS NOT NULL") == 3 })
	passing.lift()
	late.awaitGame()
	assert.GreaterOrEqual(f, f.count("pairs WHERE games IS NULL"), 5, "the early run is still owed four")
}

func testLack(f fixture) {
	f.startWorker(trusting(1))
	run := f.startRun()
	run.begin(f.pairOf(&frozen.Bot{Recipe: frozen.Recipe{Args: []string{"no-such-interpreter"}}}), nil)
	run.awaitRemark("lacks the program no-such-interpreter")
	// The run's other bots play on.
	assert.Contains(f, run.stderrOf(f.pairOf(shellBot("echo played >&2"))), "played")
	assert.Zero(f, f.count("pairs WHERE games IS NULL AND lease_ends_at IS NOT NULL"))
}

func sourceBot(name, text string) *frozen.Bot {
	return &frozen.Bot{
		Recipe: frozen.Recipe{Args: []string{"{frozen}/" + name}, Dir: "{frozen}"},
		Files:  map[string]frozen.File{name: {Content: []byte(text)}},
	}
}

func (f fixture) needCompiler() {
	_, err := exec.LookPath("gcc")
	rig.SkipWithout(f, "gcc", err)
}

func testFailure(f fixture) {
	f.needCompiler()
	f.startWorker(trusting(1))
	_, err := f.startRun().begin(f.pairOf(sourceBot("bot.c", "#error too old\n")), nil)()
	require.ErrorContains(f, err, "no worker is left to play")
	assert.Regexp(f, `(?s)the bot first cannot start.*too old`, err.Error())
}

// testPartialFailure has a bot whose current folder is outside its copy, which only a trusting worker allows.
func testPartialFailure(f fixture) {
	options := f.sandboxing()
	gate := f.newGate()
	stored := gate.bot
	stored.Files = map[string]frozen.File{"data": {}}
	stored.Dir = f.TempDir()
	run := f.startRun()

	// The trusting worker is kept busy, so that the other takes the second pair.
	f.startWorker(trusting(1))
	run.begin(f.pairOf(stored), nil)
	gate.awaitGame()
	wait := run.begin(f.pairOf(stored), nil)
	f.startWorker(options)
	run.awaitRemark("is not among its own files")
	gate.lift()
	games, err := wait()
	require.NoError(f, err)
	assert.Len(f, games, 2)
}

func (f fixture) privateFile() string {
	path := filepath.Join(f.TempDir(), "private")
	require.NoError(f, os.WriteFile(path, []byte("the worker's secret"), 0o644))
	return path
}

func testEnclosure(f fixture) {
	f.startWorker(f.sandboxing())
	run := f.startRun()
	command := shellBot(`cat data "$0" >&2`)
	command.Dir = "{frozen}"
	source := sourceBot("bot.sh", `cat data "$1" >&2; echo bad; cat >/dev/null`)
	command.Files = source.Files
	source.Files["data"] = frozen.File{Content: []byte("its own data")}
	for _, stored := range []*frozen.Bot{command, source} {
		stored.Args = append(stored.Args, f.privateFile())
		stderr := run.stderrOf(f.pairOf(stored))
		assert.Contains(f, stderr, "its own data")
		assert.Contains(f, stderr, "private: No such file")
	}
}

func testSandboxOnRequest(f fixture) {
	options := f.sandboxing()
	options.Trusted = true
	f.startWorker(options)
	stored := shellBot("cat " + f.privateFile() + " >&2")
	assert.Contains(f, f.startRun().stderrOf(f.pairOf(stored)), "the worker's secret")
	stored.IsSandboxed = true
	assert.Contains(f, f.startRun().stderrOf(f.pairOf(stored)), "private: No such file")
}
