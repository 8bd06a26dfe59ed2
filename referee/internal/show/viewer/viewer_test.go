package viewer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/replays"
)

const examplePath = "../../../../replays/examples/wood2.json"

func readExample(t testing.TB) []byte {
	text, err := os.ReadFile(examplePath)
	require.NoError(t, err)
	return text
}

func writeFile(t testing.TB, path string, text []byte) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, text, 0o666))
}

// writeExamples fills a folder with copies of the example, from 0.json on.
func writeExamples(t testing.TB, dir string, count int) {
	text := readExample(t)
	for i := range count {
		writeFile(t, filepath.Join(dir, fmt.Sprintf("%d.json", i)), text)
	}
}

func handlerOfPath(t testing.TB, path string) http.Handler {
	site, err := Open(t.Context(), path)
	require.NoError(t, err)
	t.Cleanup(site.Close)
	return localOnly(site.handler)
}

func handlerOfText(text []byte) http.Handler {
	return matchHandler(func() (imported.Game, error) {
		replay, err := replays.Read(bytes.NewReader(text))
		return imported.Game{Replay: replay}, err
	})
}

// get hands a request straight to a handler. The target is a whole address, or a path on a local host.
func get(handler http.Handler, target string) *httptest.ResponseRecorder {
	if strings.HasPrefix(target, "/") {
		target = "http://127.0.0.1:1" + target
	}
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(http.MethodGet, target, nil))
	return response
}

// countMatches counts the readable replays on one page of a list.
func countMatches(handler http.Handler, target string) int {
	return strings.Count(get(handler, target).Body.String(), `class="score"`)
}

func TestNothingIsServedButWhatWasGiven(t *testing.T) {
	dir := t.TempDir()
	names := []string{"outside.json", "given/in.json", "given/in.txt", "given/.hidden.json", "given/below/deep.json"}
	for _, name := range names {
		writeFile(t, filepath.Join(dir, name), readExample(t))
	}
	// Not every system lets a test make a link.
	_ = os.Symlink(filepath.Join("..", "outside.json"), filepath.Join(dir, "given", "link.json"))
	handler := handlerOfPath(t, filepath.Join(dir, "given"))

	assert.Equal(t, http.StatusOK, get(handler, "/match/in.json").Code)
	assert.Equal(t, http.StatusOK, get(handler, "http://localhost/").Code)
	assert.Equal(t, http.StatusForbidden, get(handler, "http://rebound.example:1/").Code)
	refused := []string{
		"/in.json",
		"/match/in.txt",
		"/match/.hidden.json",
		"/match/link.json",
		"/match/..%2Foutside.json",
		"/match/..%5Coutside.json",
		"/match/below%2Fdeep.json",
	}
	for _, path := range refused {
		assert.Equal(t, http.StatusNotFound, get(handler, path).Code, path)
	}
	assert.Equal(t, 1, countMatches(handler, "/"))

	oneMatch := handlerOfText(readExample(t))
	assert.Equal(t, http.StatusOK, get(oneMatch, "/").Code)
	assert.Equal(t, http.StatusNotFound, get(oneMatch, "/match/in.json").Code)
}

// withSortedKeys rewrites a replay with its fields in another order than the referee's.
func withSortedKeys(t *testing.T, text []byte) []byte {
	var fields map[string]any
	require.NoError(t, json.Unmarshal(text, &fields))
	sorted, err := json.MarshalIndent(fields, "", " ")
	require.NoError(t, err)
	return sorted
}

func TestTheListIsPagedAndFollowsTheFolder(t *testing.T) {
	dir := t.TempDir()
	handler := handlerOfPath(t, dir)
	assert.Contains(t, get(handler, "/").Body.String(), "This folder has no")

	writeExamples(t, dir, rowsPerPage)
	writeFile(t, filepath.Join(dir, "sorted.json"), withSortedKeys(t, readExample(t)))
	assert.Equal(t, rowsPerPage, countMatches(handler, "/"))
	assert.Equal(t, 1, countMatches(handler, "/?page=2"))
	assert.Equal(t, 1, countMatches(handler, "/?page=99"))
	assert.Equal(t, 0, countMatches(handler, "/?show=faults"))

	writeFile(t, filepath.Join(dir, "0.json"), []byte("{}"))
	assert.Equal(t, rowsPerPage, countMatches(handler, "/")+countMatches(handler, "/?page=2"))
}

func TestAReplayThatIsCutOffAnywhereIsListedAsSuch(t *testing.T) {
	dir := t.TempDir()
	text := readExample(t)
	// This one ends with the same brackets as a whole replay.
	writeFile(t, filepath.Join(dir, "brackets.json"), text[:bytes.LastIndex(text, []byte(`]},{"turn"`))+2])
	writeFile(t, filepath.Join(dir, "half.json"), text[:len(text)/2])
	replay, err := replays.ReadFile(examplePath)
	require.NoError(t, err)
	zippedPath, err := replay.Save(filepath.Join(dir, "whole.json.gz"))
	require.NoError(t, err)
	zipped, err := os.ReadFile(zippedPath)
	require.NoError(t, err)
	writeFile(t, filepath.Join(dir, "half.json.gz"), zipped[:len(zipped)-100])
	writeFile(t, filepath.Join(dir, "no-line-ending.json"), bytes.TrimSpace(text))

	handler := handlerOfPath(t, dir)
	assert.Equal(t, 3, strings.Count(get(handler, "/").Body.String(), "the file is cut off"))
	assert.Equal(t, 2, countMatches(handler, "/"))
}

func TestAMatchLeadsBackToItsPageOfTheList(t *testing.T) {
	var files []*replayFile
	for i := range rowsPerPage + 1 {
		files = append(files, &replayFile{Name: fmt.Sprintf("a:%d.json", i)})
		files[i].Replay = &replays.Replay{Players: make([]replays.Player, 2), Result: game.Result{Scores: []int{0, 0}}}
	}
	files[rowsPerPage-1].Replay = nil
	want := Navigation{Back: "../?page=2&show=all", Previous: "./a:198.json?show=all"}
	assert.Equal(t, want, navigationInList(files, url.Values{"show": {"all"}, "page": {"1"}}, "a:200.json"))
}

func TestAnEditedReplayIsNeverABlankPage(t *testing.T) {
	edits := []struct {
		from string
		to   string
		want string
	}{
		{
			from: `"line":"MOVE`,
			to:   `"line":"WAIT`,
			want: "This replay does not verify, and is drawn as it was recorded: turn 1, seat 0",
		},
		{from: `"turn":5,`, to: `"turn":500,`, want: "turns[6].turn: expected 5, found 500"},
		{from: `"torpedo":{`, to: `"gone":{`, want: "TORPEDO is allowed, but its device is not described"},
		{from: `"type":"move",`, to: `"type":"move","X":99,"SECTOR":-4,`, want: `id="board"`},
	}
	for _, edit := range edits {
		edited := bytes.Replace(readExample(t), []byte(edit.from), []byte(edit.to), 1)
		assert.Contains(t, get(handlerOfText(edited), "/").Body.String(), edit.want)
	}
}

func TestOnlyASeatsFirstAnswerHasTimeToStartUp(t *testing.T) {
	replay, err := replays.ReadFile(examplePath)
	require.NoError(t, err)
	firstLimits := func() []int64 {
		var limits []int64
		for _, answer := range answersOf(replay)[:4] {
			limits = append(limits, answer.LimitMS)
		}
		return limits
	}

	replay.League.Time.Clock = "wall"
	replay.League.Time.FirstTurnMS = 1000
	replay.League.Time.StartupMS = 200
	replay.League.Time.TurnMS = 50
	assert.Equal(t, []int64{1200, 1200, 50, 50}, firstLimits())

	replay.League.Time.Clock = "none"
	assert.Equal(t, []int64{0, 0, 0, 0}, firstLimits())
}

func TestLinkingDropsImportsAndExports(t *testing.T) {
	const modules = `import { a } from "./a.js";
import {
  b,
} from "./b.js";
export function c() {}
`
	assert.Equal(t, "function c() {}\n", link(modules))
}

func BenchmarkListOf10000(b *testing.B) {
	dir := b.TempDir()
	writeExamples(b, dir, 10_000)
	timeVisit := func(handler http.Handler) time.Duration {
		start := time.Now()
		require.Contains(b, get(handler, "/").Body.String(), "10000 matches")
		return time.Since(start)
	}

	var firstVisits, secondVisits time.Duration
	for b.Loop() {
		handler := handlerOfPath(b, dir)
		firstVisits += timeVisit(handler)
		secondVisits += timeVisit(handler)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(firstVisits.Milliseconds())/float64(b.N), "first-ms")
	b.ReportMetric(float64(secondVisits.Milliseconds())/float64(b.N), "again-ms")
}
