package games

import (
	"io/fs"
	"path"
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
