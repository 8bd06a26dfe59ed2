package viewer

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// storedSeries is a round robin of boss:wood1, boss:wood2 and a bot that crashes, in 12 games.
const storedSeries = "../../compare/series/testdata/release-911cfd4"

func visitSeries(t *testing.T, dir, address string) (int, string) {
	site, err := Open(t.Context(), dir)
	require.NoError(t, err)
	defer site.Close()
	response := httptest.NewRecorder()
	site.handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, address, nil))
	return response.Code, response.Body.String()
}

func TestASeriesListsAndOpensItsGames(t *testing.T) {
	for address, want := range map[string]string{
		"/games/":             "12 of 12 games",
		"/games/?show=faults": "8 of 12 games",
		"/games/?page=2":      "No game fits",
		"/games/3":            `<svg id="board"`,
		"/games/1":            "kept only its result",
		"/games/13":           "the series has no game 13",
	} {
		_, page := visitSeries(t, storedSeries, address)
		assert.Contains(t, page, want, address)
	}
}

func TestTheLossesOfASeriesAreItsFirstBotsWhateverTheNames(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(storedSeries)))
	path := filepath.Join(dir, "series.json")
	plan, err := os.ReadFile(path)
	require.NoError(t, err)
	renamed := bytes.Replace(plan, []byte(`"name": "quitter.py"`), []byte(`"name": "boss:wood1"`), 1)
	require.NotEqual(t, plan, renamed)
	require.NoError(t, os.WriteFile(path, renamed, 0o666))

	status, page := visitSeries(t, dir, "/games/?show=losses")
	assert.Equal(t, http.StatusOK, status)
	assert.Contains(t, page, "0 of 12 games")
}

func TestASeriesOfSeveralBotsGetsARankingOrAPooledVerdict(t *testing.T) {
	_, roundRobin := visitSeries(t, storedSeries, "/")
	assert.Contains(t, roundRobin, "<th>3. quitter.py</th>")
	_, gauntlet := visitSeries(t, "../../compare/series/testdata/version1", "/")
	assert.Contains(t, gauntlet, "<h2>Overall: ")
}

func TestThePagesOfASeriesTakeAFilter(t *testing.T) {
	for address, want := range map[string]string{
		"/?where=enemy.faulted":            "8 of 12 games match",
		"/?where=seat%3D%3D0":              `href="games/?show=losses&amp;where=seat%3D%3D0"`,
		"/?where=lots":                     "did you mean lost?",
		"/?where=%22%3E%3Cimg%3E":          `value="&#34;&gt;&lt;img&gt;"`,
		"/games/?where=enemy.faulted":      "8 of 8 games",
		"/games/?where=pdata.depth+%3E+10": "the bots logged no numbers",
	} {
		_, page := visitSeries(t, storedSeries, address)
		assert.Contains(t, page, want, address)
	}
}
