package replaydir

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFolderIsHeldToItsLimit(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"b", "a"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o666))
	}
	names, err := readNames(dir, 2)
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b"}, names)

	_, err = readNames(dir, 1)
	assert.ErrorContains(t, err, "more than the limit of 1 files")
}

func TestAReplayMayHaveTheNameOfASeriesPlan(t *testing.T) {
	replay, err := os.ReadFile("../../../../replays/examples/wood2.json")
	require.NoError(t, err)
	dir := t.TempDir()
	path := filepath.Join(dir, seriesPlan)
	require.NoError(t, os.WriteFile(path, replay, 0o666))

	assert.Equal(t, Verifications{{File: path, Valid: true}}, Verify([]string{dir}))
}
