package web

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
	"github.com/periscope-referee/periscope/replays"
)

// spectator is the token of someone who has none.
const spectator = ""

// These are the IDs of a test site's versions. The two bosses come before them.
const (
	adaVersion = 3
	boVersion  = 4
)

// A site is the whole handler on a real SQLite store. It has the leagues wood2 and wood1, and the entrants ada and bo,
// who have one version each and have played one pair.
type site struct {
	*testing.T
	store   *store.Store
	setup   store.Setup
	handler http.Handler
	// view is what the server is shown. A test may change it between requests.
	view *View

	operatorToken string
	adaToken      string
	boToken       string
}

func newSite(t *testing.T) *site {
	// The developer's own languages must not count.
	noLanguages := filepath.Join(t.TempDir(), "languages.yaml")
	require.NoError(t, os.WriteFile(noLanguages, nil, 0o666))
	t.Setenv("PERISCOPE_LANGUAGES", noLanguages)

	db, err := store.Create(t.Context(), store.Location(filepath.Join(t.TempDir(), store.FileName)))
	require.NoError(t, err)
	t.Cleanup(db.Close)

	s := &site{T: t, store: db, view: newTestView()}
	s.configure("wood2", "wood1")
	s.operatorToken, err = db.NewOperatorToken(t.Context(), false)
	require.NoError(t, err)
	s.adaToken = s.enter("ada")
	s.boToken = s.enter("bo")
	s.playPair()
	s.serveAt("")
	return s
}

// newTestView has ada ahead of the boss, bo not rated yet, and one worker that offers Python.
func newTestView() *View {
	wood2 := board.Standings{League: "wood2", Rows: []board.Row{
		{Rank: 1, Entrant: "ada", Version: 1, Rating: &rating.Rating{Elo: 120, Low: 20, High: 220}},
		{Rank: 2, Entrant: "boss:wood2", Boss: true, Rating: &rating.Rating{}},
		{Rank: 3, Entrant: "bo", Version: 1},
	}}
	wood1 := board.Standings{League: "wood1", Rows: []board.Row{
		{Rank: 1, Entrant: "boss:wood1", Boss: true, Rating: &rating.Rating{}},
	}}
	return &View{
		Standings: map[int64][]board.Standings{noFinal: {wood2, wood1}},
		Workers:   []store.Worker{{ID: "first", Jobs: 1, Languages: []string{"python"}}},
	}
}

// serveAt makes the handler, as for a server on loopback with the given public_url.
func (s *site) serveAt(publicURL string) {
	const onLoopback = true
	handler, err := newHandler(Options{
		Store:              s.store,
		Leagues:            s.setup.Leagues,
		View:               func() *View { return s.view },
		Title:              "Club",
		PublicURL:          publicURL,
		SubmissionsPerHour: 3,
		PracticePerHour:    4,
		Policy:             board.Policy{PlacementGames: 40},
		Trouble:            s.store.StorageTrouble,
		Log:                slog.New(slog.DiscardHandler),
	}, onLoopback)
	require.NoError(s, err)
	s.handler = handler
}

func (s *site) configure(names ...string) {
	for _, name := range names {
		rules, err := leagues.Load(name, leagues.Overrides{})
		require.NoError(s, err)
		s.setup.Leagues = append(s.setup.Leagues, store.League{Rules: rules, Boss: "boss:" + name})
	}
	const stderrBytes = 1 << 20
	require.NoError(s, s.store.Configure(s.Context(), &s.setup, stderrBytes))
}

// enter gives a new entrant a version that has been built, and returns their token.
func (s *site) enter(name string) string {
	token, err := s.store.Invite(s.Context(), name)
	require.NoError(s, err)
	entrant, err := s.store.Entrant(s.Context(), name)
	require.NoError(s, err)
	source := []byte("# source of " + name)
	submission := store.Submission{Entrant: entrant.ID, Language: "python", Filename: name + ".py", Source: source}
	_, err = s.store.Submit(s.Context(), submission, 1)
	require.NoError(s, err)
	require.NoError(s, s.store.FinishBuild(s.Context(), s.onlyTask(), store.Build{}))
	return token
}

func (s *site) onlyTask() store.Task {
	tasks, err := s.store.Tasks(s.Context())
	require.NoError(s, err)
	require.Len(s, tasks, 1)
	return tasks[0]
}

// playPair stores two more matches between ada and bo.
func (s *site) playPair() {
	state, err := s.store.State(s.Context())
	require.NoError(s, err)
	pair := store.Task{League: s.setup.Leagues[0].ID, Versions: [2]int64{adaVersion, boVersion}, Seed: 1}
	require.NoError(s, s.store.AddPairs(s.Context(), state, []store.Task{pair}, 0, 0))
	games := [2]*replays.Replay{s.shortGame("ada", "bo"), s.shortGame("bo", "ada")}
	require.NoError(s, s.store.FinishPair(s.Context(), s.onlyTask(), games))
}

// shortGame returns one in which each bot writes to stderr and surfaces until the game is over.
func (s *site) shortGame(first, second string) *replays.Replay {
	players := []replays.Player{{Name: first}, {Name: second}}
	replay, state, err := replays.New(s.setup.Leagues[0].Rules, 1, nil, players)
	require.NoError(s, err)
	state.Start()
	for len(state.Waiting()) > 0 {
		seat := state.Waiting()[0]
		name := players[seat].Name
		stderr := "log of " + name + "\n[DRAW] mark by_" + name + " 1 1\n[PDATA] of_" + name + " = 7\n"
		turn := replays.Turn{Turn: state.Turn(), Seat: seat, Line: "SURFACE", Stderr: stderr}
		if len(replay.Turns) < len(players) {
			turn.Line = firstWater(replay.Map)
		}
		replay.Record(turn, state.Answer(seat, turn.Line))
	}
	replay.Result = state.Result()
	return replay
}

// firstWater returns a cell on the top row where a submarine may start.
func firstWater(rows []string) string {
	return fmt.Sprint(strings.Index(rows[0], "."), 0)
}

func newTestRequest(token, method, path string, body io.Reader) *http.Request {
	request := httptest.NewRequest(method, "http://localhost"+path, body)
	if token != spectator {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	return request
}

func (s *site) send(request *http.Request) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	s.handler.ServeHTTP(response, request)
	return response
}

func (s *site) get(token, path string) *httptest.ResponseRecorder {
	return s.send(newTestRequest(token, http.MethodGet, path, nil))
}

func (s *site) post(token, path, body string) *httptest.ResponseRecorder {
	return s.send(newTestRequest(token, http.MethodPost, path, strings.NewReader(body)))
}

// expect checks a response's status, and that its body contains some text.
func (s *site) expect(response *httptest.ResponseRecorder, status int, text string) {
	s.Helper()
	assert.Equal(s, status, response.Code)
	assert.Contains(s, response.Body.String(), text)
}

// decode returns the JSON of a response that must be a success.
func decode[T any](s *site, response *httptest.ResponseRecorder) T {
	s.Helper()
	require.Equal(s, http.StatusOK, response.Code, response.Body.String())
	var value T
	require.NoError(s, json.Unmarshal(response.Body.Bytes(), &value))
	return value
}

func (s *site) sendForm(token, path string, fields url.Values) *httptest.ResponseRecorder {
	request := newTestRequest(token, http.MethodPost, path, strings.NewReader(fields.Encode()))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return s.send(request)
}
