package series

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

func replayOf(t *testing.T, dir string, number int) (*replays.Replay, error) {
	stored, err := FindGame(os.DirFS(dir), number)
	require.NoError(t, err)
	return stored.Replay()
}

func TestARecordGivesTheReplayThatWouldHaveBeenKept(t *testing.T) {
	dir := t.TempDir()
	totals(t, 2, Options{Executor: jobs(t, 2), Out: dir, Keep: KeepAll})
	kept, err := replayOf(t, dir, 2)
	require.NoError(t, err)
	require.NoError(t, os.RemoveAll(filepath.Join(dir, ReplayDir)))

	derived, err := replayOf(t, dir, 2)
	require.NoError(t, err)
	assert.NoError(t, derived.Verify())
	assert.Equal(t, kept.Players, derived.Players)
	assert.Equal(t, kept.Turns, derived.Turns)
	assert.True(t, kept.PlayedAt.Equal(derived.PlayedAt))
	_, err = FindGame(os.DirFS(dir), 3)
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestTheArchiveSurvivesAKillAndAPowerCut(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, archiveFile)
	totals(t, 2, Options{Executor: jobs(t, 1), Out: dir})
	whole := readFile(t, path)

	require.NoError(t, os.WriteFile(path, append(whole, "half of a record"...), 0o666))
	totals(t, 2, Options{Executor: jobs(t, 1), Out: dir})
	assert.Equal(t, whole, readFile(t, path))

	require.NoError(t, os.WriteFile(path, whole[:len(whole)-20], 0o666))
	totals(t, 4, Options{Executor: jobs(t, 1), Out: dir, GamesGiven: true})
	for _, number := range []int{1, 3, 4} {
		_, err := replayOf(t, dir, number)
		assert.NoError(t, err)
	}
	_, err := replayOf(t, dir, 2)
	assert.ErrorContains(t, err, "game 2: its record in records.bin is damaged")
}

func TestAReleasedFolderHasOnlyTheReplaysThatItKept(t *testing.T) {
	var errs []error
	for stored, err := range Games(os.DirFS(releasedFolder)) {
		require.NoError(t, err)
		if _, err := stored.Replay(); err != nil {
			assert.False(t, stored.HasReplay())
			assert.ErrorIs(t, err, ErrNoRecord)
			errs = append(errs, err)
		}
	}
	assert.Len(t, errs, 4)
}
