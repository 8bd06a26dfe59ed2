package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// replayOf returns a match of Sonar between Ada, Bo and Cy, or as many of them as the result has scores.
func replayOf(result game.Result, turns ...replays.Turn) *replays.Replay {
	players := []replays.Player{{Name: "Ada"}, {Name: "Bo"}, {Name: "Cy"}}
	result.Winner = game.Winner(result.Scores)
	return &replays.Replay{
		Game:    "sonar",
		League:  leagues.League{Name: "trial"},
		Seed:    7,
		Players: players[:len(result.Scores)],
		Result:  result,
		Turns:   turns,
	}
}

func readExample(t *testing.T, name string) *replays.Replay {
	replay, err := replays.ReadFile("../../../../replays/examples/" + name + ".json")
	require.NoError(t, err)
	return replay
}

func TestVerdicts(t *testing.T) {
	timeout := game.Fault{Seat: 1, Turn: 3, Kind: game.Timeout}
	crash := game.Fault{Seat: 0, Turn: 9, Kind: game.Crash}
	left := game.Fault{Seat: 0, Turn: 9, Kind: game.Crash, Text: game.Left}
	badOrder := game.Fault{Seat: 1, Turn: 9, Kind: game.BadOrder}
	cases := []struct {
		cause  game.Cause
		scores []int
		faults []game.Fault
		want   string
	}{
		{
			cause: game.Sunk, scores: []int{0, 4},
			want: "Bo (seat 1) wins 4 to 0: only Bo (seat 1) was afloat after turn 9.",
		},
		{
			cause: game.TurnLimit, scores: []int{2, 2},
			want: "A draw, 2 to 2: the limit of 9 turns was reached.",
		},
		{
			cause: game.Aborted, scores: []int{0, 0},
			want: "A draw, 0 to 0: the operator stopped the game on turn 9.",
		},
		{
			cause: game.Crash, scores: []int{-1, 4}, faults: []game.Fault{left},
			want: "Bo (seat 1) wins 4 to -1: Ada (seat 0) dropped out on turn 9.",
		},
		{
			cause: game.Crash, scores: []int{-1, -1}, faults: []game.Fault{crash, badOrder},
			want: "A draw, -1 to -1: Ada (seat 0) crashed on turn 9, and Bo (seat 1) gave a bad order on turn 9.",
		},
		{
			cause: game.TurnLimit, scores: []int{2, -1, 10}, faults: []game.Fault{timeout},
			want: "Cy (seat 2) wins 10 to 2 to -1: Bo (seat 1) timed out on turn 3, " +
				"and the limit of 9 turns was reached.",
		},
	}
	for _, c := range cases {
		replay := replayOf(game.Result{Cause: c.cause, Turn: 9, Scores: c.scores, Faults: c.faults})
		assert.Equal(t, c.want, Summarize(replay).Verdict)
	}
}

func TestSubSimsVerdictKeepsTheScoreApartFromTheEnding(t *testing.T) {
	replay := readExample(t, "subsim")
	replay.Players = []replays.Player{{Name: "Ada"}, {Name: "Bo"}}
	replay.Turns = []replays.Turn{{Events: []game.Event{&subsim.Event{Type: "place", Seat: new(0), Sub: new(0)}}}}
	replay.Result = game.Result{Cause: game.Sunk, Turn: 9, Scores: []int{10, 11}, Winner: new(1)}
	assert.Equal(t,
		"Bo (seat 1) wins 11 to 10 on damage dealt. The game ended because only Ada (seat 0) was afloat after turn 9.",
		Summarize(replay).Verdict)

	replay.League.Rules.(*subsim.Rules).SurvivorPoints = 1
	assert.Contains(t, Summarize(replay).Verdict, "on points for damage dealt and for survival.")
}

func TestDifferencesFromTheBuiltInLeague(t *testing.T) {
	league := &readExample(t, "wood2").League
	league.Time.Clock = "none"
	league.Rules.(*ocean.Rules).Torpedo.Range = 5
	base, differences := Differences(league)
	assert.Equal(t, "wood2", base)
	assert.Equal(t, []string{"rules.torpedo.range=5", "time.clock=none"}, differences)

	league.Name = "mine"
	base, differences = Differences(league)
	assert.Equal(t, "bronze", base)
	assert.Contains(t, differences, "rules.orders=[MOVE,SURFACE,TORPEDO,MSG]")
	assert.Contains(t, differences, "rules.sonar.charges=(not set)")
}

func TestATranscriptShowsWarningsAndFaultsWithControlCharactersEscaped(t *testing.T) {
	crash := game.Fault{Seat: 1, Turn: 4, Kind: game.Crash, Text: "exited", Stderr: "\x1b[31mpanic\nat main"}
	replay := replayOf(
		game.Result{Cause: game.Crash, Turn: 4, Scores: []int{5, -1}, Faults: []game.Fault{crash}},
		replays.Turn{Turn: 1, Seat: 0, Line: "a1\a", MS: 1.5, Warnings: []game.Warning{{Text: "first"}}},
		replays.Turn{Turn: 2, Seat: 1, Line: "b2", Stderr: "unseen", Warnings: []game.Warning{{Text: "only"}}},
		replays.Turn{Turn: 3, Seat: 0, Line: "c3", Warnings: []game.Warning{{Text: "second"}, {Text: "third"}}},
		replays.Turn{Turn: 4, Seat: 1, Forfeit: game.Crash},
	)
	replay.CustomMap = true
	replay.Players[1].Name = "B\no"
	transcript := Transcribe(replay)
	transcript.Replay = "game.json"

	assert.Equal(t, []int{3, 1}, transcript.Warnings)
	assert.Equal(t, `League trial, seed 7, hand-made map
Seat 0: Ada
Seat 1: B\no

Turn  Seat        ms  Answer
   1     0      1.50  a1\a
                      warning: first
   2     1      0.00  b2
                      warning: only
   3     0      0.00  c3
                      warning: second
                      warning: third
   4     1      0.00  (crash)

Ada (seat 0) wins 5 to -1: B\no (seat 1) crashed on turn 4.
  Seat 1: exited
  The end of its stderr:
  | \x1b[31mpanic
  | at main
Seat 0 had 3 warnings, the first on turn 1: first
Seat 1 had a warning on turn 2: only
Replay: game.json
`, transcript.String())
}

func TestColourIsOursAlone(t *testing.T) {
	crash := game.Fault{Seat: 1, Turn: 4, Kind: game.Crash, Text: "\x1b[2J", Stderr: "\x1b[5m"}
	replay := replayOf(game.Result{Cause: game.Crash, Scores: []int{5, -1}, Faults: []game.Fault{crash}})
	replay.Players[1].Name = "\x1b[0m"
	text := Summarize(replay).Render(termtext.Colour)
	assert.Equal(t, `League trial, seed 7
ESC[33mSeat 0: AdaESC[0m
ESC[36mSeat 1: \x1b[0mESC[0m

ESC[1;33mAda (seat 0) wins 5 to -1: \x1b[0m (seat 1) crashed on turn 4.ESC[22;0m
ESC[31m  Seat 1: \x1b[2JESC[0m
  The end of its stderr:
  | \x1b[5m
`, strings.ReplaceAll(text, "\x1b", "ESC"))
}

func TestASummaryShowsOnlyTheEndOfALongStderr(t *testing.T) {
	stderr := "dropped\n" + strings.Repeat("kept\n[DRAW] mark dropped 1 1\n[ENEMY] dropped\n", stderrLines)
	crash := game.Fault{Seat: 1, Kind: game.Crash, Stderr: stderr}
	replay := replayOf(game.Result{Cause: game.Crash, Scores: []int{5, -1}, Faults: []game.Fault{crash}})
	text := Summarize(replay).String()
	assert.NotContains(t, text, "dropped")
	assert.Equal(t, stderrLines, strings.Count(text, "  | kept\n"))
}

func TestAMomentShowsItsTurnsStderr(t *testing.T) {
	replay := readExample(t, "sonar")
	replay.Turns[0].Stderr = "one\ntwo"
	moment, err := MomentAt(replay, 1)
	require.NoError(t, err)
	assert.Contains(t, moment.String(), answerIndent+"stderr: one\n"+answerIndent+"stderr: two\n")
}

func TestAMomentMustBeWithinTheMatch(t *testing.T) {
	replay := replayOf(game.Result{Turn: 9, Scores: []int{0, 0}})
	for _, turn := range []int{-1, 10} {
		_, err := MomentAt(replay, turn)
		assert.EqualError(t, err, fmt.Sprintf("there is no turn %d; the match ended on turn 9", turn))
	}
}

// The files in testdata are what release 911cfd4 printed for `referee replay show EXAMPLE --turn TURN`, without and
// with --json. Scripts may read either, so never rewrite them.
func TestMomentsArePrintedAsReleased(t *testing.T) {
	cases := []struct {
		example string
		turn    int
	}{
		{example: "sonar", turn: 0},
		{example: "sonar", turn: 17},
		{example: "subsim", turn: 116},
		{example: "subsim-classic", turn: 146},
	}
	for _, c := range cases {
		name := fmt.Sprintf("%s-turn%d", c.example, c.turn)
		t.Run(name, func(t *testing.T) {
			moment, err := MomentAt(readExample(t, c.example), c.turn)
			require.NoError(t, err)
			assert.Equal(t, readTestdata(t, name+".txt"), moment.String())
			assert.Equal(t, readTestdata(t, name+".json"), indentedJSON(t, moment))
		})
	}
}

func readTestdata(t *testing.T, name string) string {
	text, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(text)
}

// indentedJSON encodes a value as --json does.
func indentedJSON(t *testing.T, value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(value))
	return text.String()
}
