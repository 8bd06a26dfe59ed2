package frozen

import (
	"archive/zip"
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/project"
)

func TestAStrangersBotStartsOnlyWithinItsCopy(t *testing.T) {
	dir := enter(t, "private.py", "print('private')", "Makefile", "")
	t.Setenv("PERISCOPE_CACHE", filepath.Join(dir, "cache"))
	thaw := func(program, current string) (string, error) {
		stranger := &Bot{Recipe: Recipe{Args: []string{program}, Dir: current}, Files: map[string]File{"a/bot.py": {}}}
		_, folder, err := stranger.ThawEnclosed(t.Context())
		return folder, err
	}
	for _, program := range []string{"private.py", filepath.Join(dir, "private.py"), "{frozen}/../../private.py"} {
		_, err := thaw(program, "{frozen}")
		assert.ErrorContains(t, err, "neither one of its own files nor a program", program)
	}
	for _, current := range []string{dir, "", "{frozen}/..", "{frozen}x"} {
		_, err := thaw("{frozen}/a/bot.py", current)
		assert.ErrorContains(t, err, "is not among its own files", current)
	}

	folder, err := thaw("{frozen}/a/bot.py", "{frozen}/a")
	require.NoError(t, err)
	assert.Equal(t, folder, project.HomeOf(filepath.Join(folder, "a", "bot.py")), "the Makefile above must not count")
}

// archiveClaiming returns an archive whose entries only state their size.
func archiveClaiming(t *testing.T, prefix string, entries int, size uint64) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range entries {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(prefix, i), UncompressedSize64: size})
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return packed.Bytes()
}

func TestAnArchiveIsHeldToTheLimitsBeforeItIsUnpacked(t *testing.T) {
	_, err := Unpack(archiveClaiming(t, filesPrefix, 3, 100<<20))
	assert.ErrorIs(t, err, errTooLarge)
	_, err = Unpack(archiveClaiming(t, filesPrefix, maxFiles+2, 0))
	assert.ErrorIs(t, err, errTooMany)

	wordy, err := (&Bot{Recipe: Recipe{Args: []string{strings.Repeat("x", maxRecipeMiB<<20)}}}).Pack()
	require.NoError(t, err)
	_, err = Unpack(wordy)
	assert.ErrorContains(t, err, "command has at most 1 MiB")
}
