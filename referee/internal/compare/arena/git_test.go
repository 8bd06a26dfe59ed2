package arena

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/testdata/rig"
)

func TestABotIsDirtyOnlyIfItsOwnFilesDifferFromTheCommit(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("git")
	rig.SkipWithout(t, "git", err)
	dir := t.TempDir()
	write := func(name, text string) string {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		return filepath.Join(dir, name)
	}
	git := func(args ...string) string {
		options := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}
		output, err := exec.Command("git", append(options, args...)...).Output()
		require.NoError(t, err)
		return strings.TrimSpace(string(output))
	}
	source := write("bot.c", "1")
	built := write("bot", "1")
	write("notes", "1")
	write(".gitignore", "bot\n")
	git("init")
	commit, _ := commitOf(t.Context(), []string{source})
	assert.Empty(t, commit)
	git("add", ".")
	git("commit", "--no-gpg-sign", "-m", "first")

	isDirty := func(files ...string) bool {
		commit, isModified := commitOf(t.Context(), files)
		assert.Equal(t, git("rev-parse", "HEAD"), commit)
		return isModified
	}
	assert.False(t, isDirty(source))
	assert.False(t, isDirty(built))
	assert.True(t, isDirty(source, write("new.h", "1")))
	write("notes", "2")
	assert.False(t, isDirty(source))
	assert.True(t, isDirty(built), "any tracked file may have gone into it")
	assert.True(t, isDirty(write("bot.c", "2")))
}
