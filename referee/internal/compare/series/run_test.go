package series

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/project"
	"github.com/periscope-referee/periscope/replays"
)

// TestMain lets the test executable be a Wood 2 boss.
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "boss" {
		_ = games.Of("ocean").RunBoss(os.Args[2], planOf(&testing.T{}, 0).League.Rules, os.Stdin, os.Stdout)
		return
	}
	goleak.VerifyTestMain(m)
}

func bosses(t *testing.T, names ...string) (players []match.Player) {
	for _, name := range names {
		command, err := bot.Self("boss", name)
		require.NoError(t, err)
		command.Env = []string{"GORACE=atexit_sleep_ms=0"}
		players = append(players, match.Player{
			Player:      replays.Player{Name: name, Command: name},
			Run:         command,
			Fingerprint: func() *fingerprint.Fingerprint { return fingerprint.OfSnapshot(project.OfOneFile(name, nil), "", "") },
		})
	}
	return players
}

func jobs(t *testing.T, count int) pairs.Executor {
	executor := pairs.NewLocal(count)
	t.Cleanup(executor.Close)
	return executor
}

// totals plays a series, and leaves out of its report what depends on the machine.
func totals(t *testing.T, count int, options Options) *Report {
	options.Ratios = games.Ratios("ocean")
	report, err := Run(t.Context(), planOf(t, count), bosses(t, "wood1", "wood2"), options)
	require.NoError(t, err)
	for i := range report.Bots {
		report.Bots[i].TurnMS = TurnTimes{}
	}
	return report
}

func TestJobsAndBreaksChangeNoTotal(t *testing.T) {
	want := totals(t, 8, Options{Executor: jobs(t, 1)})
	assert.Equal(t, 8, want.Games)
	assert.Equal(t, want, totals(t, 8, Options{Executor: jobs(t, 3)}))

	dir := t.TempDir()
	drain := make(chan struct{})
	broken := totals(t, 8, Options{Executor: jobs(t, 1), Out: dir, Drain: drain, Progress: func(p Progress) {
		if p.Games == 4 {
			close(drain)
		}
	}})
	assert.False(t, broken.Complete)

	// A crash cuts the last line short.
	path := filepath.Join(dir, resultsFile)
	stored, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, stored[:len(stored)-20], 0o666))
	assert.Equal(t, want, totals(t, 8, Options{Executor: jobs(t, 2), Out: dir}))
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	lines := slices.Collect(bytes.Lines(after))
	assert.Len(t, lines, 8)
	assert.Equal(t, slices.Collect(bytes.Lines(stored))[:3], lines[:3], "stored games are not played again")
}

func TestOneSeriesAtATimeUsesAFolder(t *testing.T) {
	dir := t.TempDir()
	totals(t, 2, Options{Executor: jobs(t, 1), Out: dir, Progress: func(Progress) {
		second := Options{Executor: jobs(t, 1), Out: dir}
		_, err := Run(t.Context(), planOf(t, 2), bosses(t, "wood1", "wood2"), second)
		assert.ErrorContains(t, err, "another series is running")
	}})
}

func TestABotThatChangesStopsTheSeries(t *testing.T) {
	script := filepath.Join(t.TempDir(), "bot.py")
	require.NoError(t, os.WriteFile(script, nil, 0o666))
	players := bosses(t, "wood1", "wood2")
	players[0].Run.Args = append(players[0].Run.Args, script)
	players[0].Fingerprint = func() *fingerprint.Fingerprint { return fingerprint.OfCommand(players[0].Run) }
	report, err := Run(t.Context(), planOf(t, 8), players, Options{Executor: jobs(t, 1), Progress: func(p Progress) {
		if p.Games == 2 {
			assert.NoError(t, os.WriteFile(script, []byte("pass"), 0o666))
		}
	}})
	assert.ErrorContains(t, err, "bot.py changed during the run")
	assert.Equal(t, 2, report.Games)
}

func TestAFolderOfVersion1Opens(t *testing.T) {
	report, err := Load(t.Context(), os.DirFS("testdata/version1"), queryFor(""))
	require.NoError(t, err)
	assert.True(t, report.Complete)
	assert.Equal(t, 8, report.Games)
	assert.Equal(t, Outcomes{Wins: 4}, report.Pairings[1].Outcomes)
	assert.Equal(t, 4, report.Bots[2].Faults["crash"])
	_, err = replays.ReadFile(filepath.Join("testdata/version1", report.Faults[0].Replay))
	assert.NoError(t, err)
}

func TestABotAnswersLikeItselfAndUnlikeAnother(t *testing.T) {
	for opponent, want := range map[string]int{"wood1": 1, "wood2": 0} {
		report, err := Run(t.Context(), planOf(t, 2), bosses(t, "wood1", opponent), Options{Executor: jobs(t, 1)})
		require.NoError(t, err)
		assert.Equal(t, want, report.Pairings[0].AlikePairs, opponent)
	}
}

func TestResumingRemovesTheDraftsOfAKilledSeries(t *testing.T) {
	dir := t.TempDir()
	totals(t, 2, Options{Executor: jobs(t, 1), Out: dir})
	drafts := []string{".periscope-A.tmp", "report.json.tmp", "replays/.periscope-B.tmp"}
	for _, name := range append(drafts, "notes.tmp") {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	totals(t, 2, Options{Executor: jobs(t, 1), Out: dir})
	for _, name := range drafts {
		assert.NoFileExists(t, filepath.Join(dir, name))
	}
	assert.FileExists(t, filepath.Join(dir, "notes.tmp"))
}
