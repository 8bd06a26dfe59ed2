package farm

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/farm/worker"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
	"github.com/periscope-referee/periscope/replays"
)

// A fixture is one test's use of a database, with workers in the test's own process.
type fixture struct {
	*testing.T
	url string
}

func (f fixture) open() *queue.Database {
	db, err := queue.Open(f.Context(), f.url, queue.DefaultLease)
	require.NoError(f, err)
	return db
}

func (f fixture) await(what string, isDone func() bool) {
	f.Helper()
	require.Eventually(f, isDone, time.Minute, 20*time.Millisecond, what)
}

func (f fixture) count(table string) int {
	return rig.Column[int](f, f.url, "SELECT count(*) FROM periscope_farm."+table)[0]
}

// startWorker returns a function that stops the worker. The end of the test does so too.
func (f fixture) startWorker(options worker.Options) (stop func()) {
	options.Log = slog.New(slog.DiscardHandler)
	db := f.open()
	made, err := worker.New(db, options)
	require.NoError(f, err)
	ctx, cancel := context.WithCancel(f.Context())
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(f, made.Run(ctx)) })
	stop = func() {
		cancel()
		running.Wait()
		db.Close()
	}
	f.Cleanup(stop)
	return stop
}

func trusting(jobs int) worker.Options { return worker.Options{Jobs: jobs, Trusted: true} }

func (f fixture) sandboxing() worker.Options {
	box, err := players.DefaultSandbox(f.Context())
	rig.SkipWithout(f, "a sandbox", err)
	return worker.Options{Jobs: 1, Sandbox: box}
}

// A testRun is an executor, with all that it has said.
type testRun struct {
	fixture
	executor *Executor

	mutex sync.Mutex
	said  string
}

func (f fixture) startRun() *testRun {
	r := &testRun{fixture: f}
	r.executor = Start(f.Context(), f.open(), func(message string) {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.said += message + "\n"
	})
	f.Cleanup(r.executor.Close)
	return r
}

func (r *testRun) awaitRemark(text string) {
	r.Helper()
	r.await(text, func() bool {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		return strings.Contains(r.said, text)
	})
}

// begin plays a pair meanwhile. The function that it returns waits for the games, in the order that they were taken.
func (r *testRun) begin(pair pairs.Pair, drain <-chan struct{}) func() ([]*replays.Replay, error) {
	var games []*replays.Replay
	var err error
	var playing sync.WaitGroup
	playing.Go(func() {
		ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
		defer cancel()
		err = r.executor.Play(ctx, drain, pair, func(result pairs.Result) error {
			games = append(games, result.Replay)
			return nil
		})
	})
	return func() ([]*replays.Replay, error) {
		playing.Wait()
		return games, err
	}
}

// stderrOf plays a pair, and returns all that its bots wrote.
func (r *testRun) stderrOf(pair pairs.Pair) string {
	games, err := r.begin(pair, nil)()
	require.NoError(r, err)
	require.Len(r, games, 2)
	var stderr strings.Builder
	for _, game := range games {
		for _, turn := range game.Turns {
			stderr.WriteString(turn.Stderr)
		}
	}
	return stderr.String()
}

// shellBot runs a script, and then loses at once by a bad order.
func shellBot(script string) *frozen.Bot {
	return &frozen.Bot{Recipe: frozen.Recipe{Args: []string{"sh", "-c", script + "; echo bad; cat >/dev/null"}}}
}

func (f fixture) league(overrides ...leagues.Override) *leagues.League {
	noClock := leagues.Override{Key: "time.clock", Value: "none"}
	league, err := leagues.Load("wood2", leagues.Overrides{Set: append(overrides, noClock)})
	require.NoError(f, err)
	return league
}

// pairOf has a bot play itself.
func (f fixture) pairOf(stored *frozen.Bot) pairs.Pair {
	snapshot := &match.Snapshot{ID: stored.Hash(), Load: func(context.Context) ([]byte, error) { return stored.Pack() }}
	return pairs.Pair{League: f.league(), Seed: 1, Players: [2]match.Player{
		{Player: replays.Player{Name: "first"}, Snapshot: snapshot},
		{Player: replays.Player{Name: "second"}, Snapshot: snapshot},
	}}
}

// A gate holds up the games of its pair until it is opened.
type gate struct {
	fixture
	dir  string
	bot  *frozen.Bot
	pair pairs.Pair
}

func (f fixture) newGate() gate {
	dir := f.TempDir()
	stored := shellBot("cd " + dir + "; touch reached; until [ -e open ]; do sleep 0.02; done")
	return gate{fixture: f, dir: dir, bot: stored, pair: f.pairOf(stored)}
}

func (g gate) awaitGame() {
	g.await("a game", func() bool {
		_, err := os.Stat(filepath.Join(g.dir, "reached"))
		return err == nil
	})
}

func (g gate) lift() { require.NoError(g, os.WriteFile(filepath.Join(g.dir, "open"), nil, 0o666)) }
