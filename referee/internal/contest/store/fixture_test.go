package store

import (
	"context"
	"math"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/testdata/rig"
	"github.com/periscope-referee/periscope/replays"
)

// unlimited is more than any ID, page size or hourly limit that a test reaches.
const unlimited = math.MaxInt32

// A fixture is a ladder with one league and the entrant ada.
type fixture struct {
	*testing.T
	*Store
	ctx    context.Context
	league League
	ada    Entrant
	// sample has stderr and a fault.
	sample *replays.Replay
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func bothSeats() [2]bool   { return [2]bool{true, true} }
func neitherSeat() [2]bool { return [2]bool{} }

func encode(replay *replays.Replay) string {
	return string(must(replay.Encode()))
}

func emptySQLite(t *testing.T) Location {
	folder := "odd ?#% name"
	if runtime.GOOS == "windows" {
		folder = "odd #% name" // No name there can hold a question mark.
	}
	return Location(filepath.Join(t.TempDir(), folder, FileName))
}

func emptyPostgres(t *testing.T) Location {
	return Location(rig.Database(t))
}

func onEachDatabase(t *testing.T, test func(f *fixture)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(newFixture(t, emptySQLite(t))) })
	t.Run("PostgreSQL", func(t *testing.T) { test(newFixture(t, emptyPostgres(t))) })
}

func newFixture(t *testing.T, location Location) *fixture {
	f := &fixture{
		T:      t,
		Store:  must(Create(t.Context(), location)),
		ctx:    t.Context(),
		sample: must(replays.ReadFile("../../../../replays/testdata/version1.json.gz")),
	}
	t.Cleanup(f.Close)
	f.configure(&f.sample.League, 1<<20)
	must(f.Invite(f.ctx, "ada"))
	f.ada = must(f.Entrant(f.ctx, " ADA "))
	return f
}

// emptyLocation returns another database of the fixture's kind.
func (f *fixture) emptyLocation() Location {
	if f.location.IsPostgres() {
		return emptyPostgres(f.T)
	}
	return emptySQLite(f.T)
}

func (f *fixture) configure(rules *leagues.League, stderrLimit int64) {
	setup := Setup{Leagues: []League{{Rules: rules, Boss: "boss:wood2"}}}
	require.NoError(f, f.Configure(f.ctx, &setup, stderrLimit))
	f.league = setup.Leagues[0]
}

func (f *fixture) lastTask() Task {
	tasks := must(f.Tasks(f.ctx))
	return tasks[len(tasks)-1]
}

// submit offers a file of ada's, and returns the task of building it.
func (f *fixture) submit(perHour int) (Task, error) {
	submission := Submission{Entrant: f.ada.ID, Language: "python", Filename: "bot.py", Source: []byte("pass \xff")}
	if _, err := f.Submit(f.ctx, submission, perHour); err != nil {
		return Task{}, err
	}
	return f.lastTask(), nil
}

// queuePair has ada play the boss. She gets a bot first if she has none.
func (f *fixture) queuePair() Task {
	if f.ada.Version == 0 {
		require.NoError(f, f.FinishBuild(f.ctx, must(f.submit(unlimited)), Build{}))
		f.ada = must(f.Entrant(f.ctx, "ada"))
	}
	pair := Task{League: f.league.ID, Versions: [2]int64{f.ada.Version, f.league.BossVersion}, Seed: f.sample.Seed}
	require.NoError(f, f.AddPairs(f.ctx, must(f.State(f.ctx)), []Task{pair}, 0, 0))
	return f.lastTask()
}

// finish stores the sample as both of a pair's matches.
func (f *fixture) finish(task Task) {
	assert.NoError(f, f.FinishPair(f.ctx, task, [2]*replays.Replay{f.sample, f.sample}))
}

// matches lists ada's, the newest first.
func (f *fixture) matches() []Match {
	return must(f.Matches(f.ctx, MatchFilter{Entrant: f.ada.ID}, unlimited, unlimited))
}

func (f *fixture) replay(match Match, showStderr [2]bool) *replays.Replay {
	return must(f.Replay(f.ctx, match, showStderr))
}
