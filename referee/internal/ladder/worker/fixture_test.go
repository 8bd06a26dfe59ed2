package worker

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// A fixture is a ladder with one league, on a real SQLite store.
type fixture struct {
	*testing.T
	dir   string
	store *store.Store
	setup store.Setup
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, dir: t.TempDir()}
	t.Setenv("PERISCOPE_CACHE", filepath.Join(f.dir, "cache"))
	t.Setenv("PERISCOPE_LANGUAGES", f.write("languages.yaml", mockLanguage(t)))

	var err error
	f.store, err = store.Create(t.Context(), store.Location(filepath.Join(f.dir, store.FileName)))
	require.NoError(t, err)
	t.Cleanup(f.store.Close)

	// With no clock, no bot can lose on time because the machine is busy.
	rules, err := leagues.Load("bronze", leagues.Overrides{Environ: []string{"PERISCOPE_TIME_CLOCK=none"}})
	require.NoError(t, err)
	f.setup = store.Setup{Leagues: []store.League{{Rules: rules, Boss: mock(t, "answer 9")}}, Lease: time.Second}
	const stderrBytes = 1 << 20
	require.NoError(t, f.store.Configure(t.Context(), &f.setup, stderrBytes))
	return f
}

// write makes an executable file, and returns its path.
func (f *fixture) write(name, text string) string {
	path := filepath.Join(f.dir, name)
	require.NoError(f, os.WriteFile(path, []byte(text), 0o755))
	return path
}

// newWorker returns a worker that a test can run, or else hand tasks to one by one.
func (f *fixture) newWorker(options Options) *Worker {
	options.Jobs = 1
	options.Log = slog.New(slog.DiscardHandler)
	worker, err := New(f.store, f.setup, options)
	require.NoError(f, err)
	executor := pairs.NewLocal(options.Jobs)
	f.Cleanup(executor.Close)
	worker.executor = executor
	worker.sideExecutor = executor
	worker.trialLimit = func(*leagues.League) time.Duration { return time.Hour }
	worker.rebuilds.patience = time.Hour
	return worker
}

// submit queues the build of a new entrant's source, and returns the ID of the version.
func (f *fixture) submit(name, source string) int64 {
	_, err := f.store.Invite(f.Context(), name)
	require.NoError(f, err)
	return f.resubmit(name, source)
}

func (f *fixture) resubmit(name, source string) int64 {
	submission := store.Submission{
		Entrant:  f.entrant(name).ID,
		Language: "mock",
		Filename: "bot.mock",
		Source:   []byte(source),
	}
	versionID, err := f.store.Submit(f.Context(), submission, 100)
	require.NoError(f, err)
	return versionID
}

// addCommand enters a command of the operator's, and returns the ID of the version.
func (f *fixture) addCommand(name, command string) int64 {
	require.NoError(f, f.store.AddCommand(f.Context(), name, command))
	return f.entrant(name).Version
}

func (f *fixture) entrant(name string) store.Entrant {
	entrant, err := f.store.Entrant(f.Context(), name)
	require.NoError(f, err)
	return entrant
}

func (f *fixture) version(id int64) store.Version {
	version, err := f.store.Version(f.Context(), id)
	require.NoError(f, err)
	return version
}

// queuePair returns the task that it has queued.
func (f *fixture) queuePair(first, second int64) store.Task {
	state, err := f.store.State(f.Context())
	require.NoError(f, err)
	pair := store.Task{League: f.setup.Leagues[0].ID, Versions: [2]int64{first, second}, Seed: 7}
	require.NoError(f, f.store.AddPairs(f.Context(), state, []store.Task{pair}, 0, 0))
	return f.newestTask()
}

func (f *fixture) tasks() []store.Task {
	tasks, err := f.store.Tasks(f.Context())
	require.NoError(f, err)
	return tasks
}

func (f *fixture) newestTask() store.Task {
	tasks := f.tasks()
	require.NotEmpty(f, tasks)
	return tasks[len(tasks)-1]
}

// matches returns all that are stored, the newest first.
func (f *fixture) matches() []store.Match {
	const plenty = 100
	matches, err := f.store.Matches(f.Context(), store.MatchFilter{}, plenty, plenty)
	require.NoError(f, err)
	return matches
}

// await polls until a condition holds.
func (f *fixture) await(what string, condition func() bool) {
	f.Helper()
	require.Eventually(f, condition, time.Minute, 10*time.Millisecond, "waited in vain for %s", what)
}
