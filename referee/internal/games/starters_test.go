package games

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/player-kit/starters"
)

func TestEveryLanguageHasAStarterForEveryGame(t *testing.T) {
	languageFiles, err := fs.Glob(starters.Files(), "*/language.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, languageFiles)
	for _, game := range All() {
		available := Starters(game)
		for _, languageFile := range languageFiles {
			language := path.Dir(languageFile)
			source, err := fs.ReadFile(starters.Files(), available[language])
			if assert.NoError(t, err, "%s has no starter in %s", game.Name, language) {
				assert.Contains(t, string(source), "YOUR STRATEGY", available[language])
			}
		}
	}
}

func TestTheTableOfParametersQuotesEveryStarter(t *testing.T) {
	page, err := os.ReadFile("../../../docs/player-kit.md")
	require.NoError(t, err)
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| `(.*WALL_WEIGHT.*)` \\|").FindAllStringSubmatch(string(page), -1)
	quoted := map[string]string{}
	for _, row := range rows {
		quoted[row[1]] = row[2]
	}

	available := Starters(Of("ocean"))
	require.NotEmpty(t, available)
	assert.Len(t, rows, len(available))
	for language, file := range available {
		source, err := fs.ReadFile(starters.Files(), file)
		require.NoError(t, err)
		require.Contains(t, quoted, language)
		assert.Regexp(t, `(?m)^\s*`+regexp.QuoteMeta(quoted[language])+`\r?$`, string(source), file)
	}
}
