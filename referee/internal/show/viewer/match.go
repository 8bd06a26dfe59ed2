package viewer

import (
	"encoding/json"
	"fmt"
	"html/template"
	"net/http"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// A matchPage shows one match.
type matchPage struct {
	Navigation
	Replay  *replays.Replay
	Verdict string
	// Differences are how the league's settings differ from those of the built-in league Base.
	Base        string
	Differences []string
	Failures    []failure
	// Data is a matchData as JSON.
	Data template.JS
	// Mismatch says why the replay does not verify, if it does not. It is still drawn, as it was recorded.
	Mismatch error
	// Doubt and Disagreement are those of an imported game.
	Doubt        string
	Disagreement error

	names []string
}

// A failure is a fault as the heading shows it, so that its cause is in sight from the start.
type failure struct {
	Letter string
	Turn   int
	Cause  string
}

func (matchPage) templateName() string { return "match.html" }
func (p matchPage) title() string      { return strings.Join(p.names, " vs ") }

// matchData is what the page's script reads. In web/types.d.ts it is called Match.
type matchData struct {
	Game    string       `json:"game"`
	Names   []string     `json:"names"`
	Answers []answer     `json:"answers"`
	Faults  []game.Fault `json:"faults"`
	Scene   *scene.Scene `json:"scene"`
	Minds   []mind.Mind  `json:"minds"`
}

// An answer is one entry of a replay's turns, with what the viewer derives for it.
type answer struct {
	replays.Turn
	// Input is what the bot had read before it answered.
	Input string `json:"input"`
	// LimitMS is the time that the bot had, or 0 if there was no clock.
	LimitMS int64 `json:"limit_ms"`
}

// Page returns the page of a match.
func Page(replay *replays.Replay, navigation Navigation) ([]byte, error) {
	return pageOfGame(imported.Game{Replay: replay}, navigation)
}

func pageOfGame(opened imported.Game, navigation Navigation) ([]byte, error) {
	replay := opened.Replay
	data, err := newMatchData(replay)
	if err != nil {
		return nil, err
	}
	// Marshal writes < as \u003c, so nothing that a user wrote can end the script element.
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, fmt.Errorf("encode the match: %w", err)
	}
	inline, err := matchAssets(games.Of(replay.Game).Painter)
	if err != nil {
		return nil, err
	}
	content := matchPage{
		Navigation:   navigation,
		Replay:       replay,
		Verdict:      report.Verdict(replay, scene.Letter),
		Failures:     failuresOf(replay),
		Data:         template.JS(encoded),
		Mismatch:     replay.Verify(),
		Doubt:        opened.Doubt(),
		Disagreement: opened.Disagreement,
		names:        data.Names,
	}
	content.Base, content.Differences = report.Differences(&replay.League)
	return render(content, inline)
}

func failuresOf(replay *replays.Replay) []failure {
	var failures []failure
	for _, fault := range replay.Result.Faults {
		cause := fault.Text
		if line, _ := crash.ErrorLine(mind.WithoutDrawings(fault.Stderr)); line != "" && !strings.Contains(cause, line) {
			cause += ": " + line
		}
		failures = append(failures, failure{Letter: scene.Letter(fault.Seat), Turn: fault.Turn, Cause: cause})
	}
	return failures
}

func newMatchData(replay *replays.Replay) (*matchData, error) {
	matchScene, err := games.Of(replay.Game).Scene(replay)
	if err != nil {
		return nil, fmt.Errorf("the replay cannot be drawn: %w", err)
	}
	data := &matchData{
		Game:    replay.Game,
		Answers: answersOf(replay),
		// The script expects a list, and a nil slice would be written as null.
		Faults: append([]game.Fault{}, replay.Result.Faults...),
		Scene:  matchScene,
		Minds:  mind.Of(replay, games.Of(replay.Game).Sea(replay)),
	}
	for _, player := range replay.Players {
		data.Names = append(data.Names, player.Name)
	}
	return data, nil
}

func answersOf(replay *replays.Replay) []answer {
	// If the turns do not fit the rules there are no inputs, and the page says that the replay does not verify.
	inputs, _ := replay.Inputs()
	firstTurns := firstTurnOfEachSeat(replay)

	answers := make([]answer, len(replay.Turns))
	for i, turn := range replay.Turns {
		turn.Events = nil // The scene has them already.
		limit := bot.TurnLimit(replay.League.Time)
		if turn.Turn == firstTurns[turn.Seat] {
			limit = bot.FirstTurnLimit(replay.League.Time)
		}
		answers[i] = answer{Turn: turn, LimitMS: limit.Milliseconds()}
		if i < len(inputs) {
			answers[i].Input = inputs[i]
		}
	}
	return answers
}

// firstTurnOfEachSeat maps a seat to the number of the turn in which it first answered.
func firstTurnOfEachSeat(replay *replays.Replay) map[int]int {
	firstTurns := map[int]int{}
	for _, turn := range replay.Turns {
		if _, seen := firstTurns[turn.Seat]; !seen {
			firstTurns[turn.Seat] = turn.Turn
		}
	}
	return firstTurns
}

// matchHandler serves one match, and nothing else. It calls load for each visit, so a reload shows a file's changes.
func matchHandler(load func() (imported.Game, error)) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", pageHandler("", func(*http.Request) ([]byte, error) {
		opened, err := load()
		if err != nil {
			return nil, err
		}
		return pageOfGame(opened, Navigation{})
	}))
	return mux
}
