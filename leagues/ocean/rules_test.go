package ocean_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
)

// charged makes every device ready at all times.
const charged = "torpedo.charges=0 sonar.charges=0 silence.charges=0 mine.charges=0 "

// rulesWith changes Bronze by "key=value key=value".
func rulesWith(t require.TestingT, changes string) *ocean.Rules {
	var overrides leagues.Overrides
	for change := range strings.FieldsSeq(changes) {
		key, value, _ := strings.Cut(change, "=")
		overrides.Set = append(overrides.Set, leagues.Override{Key: "rules." + key, Value: value})
	}
	league, err := leagues.Load("bronze", overrides)
	require.NoError(t, err)
	return league.Rules.(*ocean.Rules)
}

// play gives lines to a game on an open sea with one wall, from 3 0 to 3 2. It returns the last line's step.
func play(t *testing.T, changes string, lines ...string) (game.Game, game.Step) {
	sea := strings.Fields(strings.Repeat("...x........... ", 3) + strings.Repeat("............... ", 12))
	g, err := rulesWith(t, changes).NewGame(game.Setup{Seats: 2, Map: sea})
	require.NoError(t, err)
	var step game.Step
	for _, line := range lines {
		require.NotEmpty(t, g.Waiting(), "the game ended before %q", line)
		step = g.Answer(g.Waiting()[0], line)
	}
	return g, step
}

// fromCorner places seat 0 at 2 0, beside the wall, and seat 1 at 1 3.
func fromCorner(lines ...string) []string { return append([]string{"2 0", "1 3"}, lines...) }

func TestSkippedOrdersSayWhy(t *testing.T) {
	for _, c := range []struct{ rules, line, code, text string }{
		{"", "MOVE S TORPEDO|TORPEDO junk", "uncharged", `"TORPEDO junk" was skipped: the device has 1 of its 3 charges`},
		{charged, "MOVE S|TORPEDO -1 0", "off-map", `"TORPEDO -1 0" was skipped: the target is off the map`},
		{charged, "MOVE S|TORPEDO 3 0", "on-land", `"TORPEDO 3 0" was skipped: the target is land`},
		{charged, "TORPEDO 4 0|MOVE S", "out-of-range", `"TORPEDO 4 0" was skipped: the target is out of range from 2 0`},
		{charged, "MINE N|MOVE S", "off-map", `"MINE N" was skipped: the target is off the map`},
		{charged, "MINE E|MOVE S", "on-land", `"MINE E" was skipped: the target is land`},
		{charged, "MOVE S|TRIGGER 5 5", "no-mine", `"TRIGGER 5 5" was skipped: the bot has no mine there`},
		{charged, "MINE W|TRIGGER 1 0", "fresh-mine", `"TRIGGER 1 0" was skipped: a mine cannot be triggered in the turn that it is laid`},
		{"", " | MSG hello", "forced-surface", "no order ran, so the submarine surfaced"},
	} {
		_, step := play(t, c.rules, fromCorner(c.line)...)
		assert.Equal(t, []game.Warning{{Code: c.code, Text: c.text}}, step.Warnings, c.line)
	}
	_, step := play(t, charged, fromCorner("MINE W", "MOVE S", "MINE W|MOVE S")...)
	assert.Equal(t, "already-mined", step.Warnings[0].Code)
}

func TestBadOrdersSayWhatWasExpected(t *testing.T) {
	const wood2 = "orders=MOVE,SURFACE,TORPEDO,MSG"
	for _, c := range []struct{ rules, line, text string }{
		{wood2, "", "the line is empty; expected one of MOVE, SURFACE, TORPEDO, MSG"},
		{wood2, "move S", `"move S" is not an order; expected one of MOVE, SURFACE, TORPEDO, MSG`},
		{wood2, "SONAR 1", "SONAR is not an order of this league; expected one of MOVE, SURFACE, TORPEDO, MSG"},
		{wood2, "MOVE S SONAR", `"MOVE S SONAR" is malformed; expected MOVE N|E|S|W [TORPEDO]`},
		{"", "MOVE S|MOVE W", `"MOVE W" repeats a verb; expected each at most once in a line`},
		{"", "MOVE N", `"MOVE N" leaves the map after 2 0; expected a step onto unvisited water`},
		{"", "MOVE E", `"MOVE E" runs onto land at 3 0; expected a step onto unvisited water`},
		{charged, "MOVE S|SILENCE N 1", `"SILENCE N 1" returns to 2 0, visited since the last surfacing; expected a step onto unvisited water`},
		{charged, "SONAR 0", `"SONAR 0" is malformed; expected SONAR and a sector from 1 to 9`},
		{charged + "silence.range=2", "SILENCE S 3", `"SILENCE S 3" is malformed; expected SILENCE N|E|S|W and a distance from 0 to 2`},
		{charged, "MINE", `"MINE" is malformed; expected MINE N|E|S|W`},
		{"", "TRIGGER 2147483648 0", `"TRIGGER 2147483648 0" is malformed; expected TRIGGER X Y, with two whole numbers`},
	} {
		g, _ := play(t, c.rules, fromCorner(c.line)...)
		result := g.Result()
		require.Len(t, result.Faults, 1, c.line)
		assert.Equal(t, c.text, result.Faults[0].Text)
		assert.Equal(t, 1, result.Faults[0].Turn)
		assert.Equal(t, []int{-1, 6}, result.Scores)
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		name, rules string
		lines       []string
		cause       game.Cause
		scores      []int
	}{
		{"both placements are judged", "", []string{"3 0", "15 0"}, game.BadOrder, []int{-1, -1}},
		{"a placement is not trimmed", "", []string{"07 07", "1 1 "}, game.BadOrder, []int{6, -1}},
		{"a direct hit", charged + "life=2", fromCorner("TORPEDO 1 3|MOVE N"), game.Sunk, []int{2, 0}},
		{"looking ahead undoes the score", charged + "life=2", fromCorner("TORPEDO 1 3|WAIT"), game.BadOrder, []int{-1, 2}},
		{"looking ahead stops at an order that would run", charged + "life=2", fromCorner("TORPEDO 1 3|MOVE S|WAIT"), game.Sunk, []int{2, 0}},
		{"a repeated unknown verb stops everything", charged + "life=2", fromCorner("TORPEDO 1 3|MOVE S|X|Y|X 1"), game.BadOrder, []int{-1, 2}},
		{"both sink", charged + "life=1", []string{"5 5", "5 6", "TORPEDO 5 5"}, game.Sunk, []int{0, 0}},
		{"the league's damage", charged + "max_turns=3 mine.splash_damage=4 surface_damage=0",
			fromCorner("MINE W", "SURFACE", "TRIGGER 1 0"), game.TurnLimit, []int{2, 6}},
		{"the league's range", charged + "max_turns=1 torpedo.range=8 torpedo.direct_damage=5",
			[]string{"2 0", "4 0", "TORPEDO 4 0"}, game.TurnLimit, []int{6, 1}},
		{"the order limit cuts a line", "max_orders=2", fromCorner("MSG", "MOVE S|SURFACE"), ocean.OrderLimit, []int{5, 6}},
	} {
		g, _ := play(t, c.rules, c.lines...)
		require.Empty(t, g.Waiting(), c.name)
		assert.Equal(t, c.cause, g.Result().Cause, c.name)
		assert.Equal(t, c.scores, g.Result().Scores, c.name)
	}
}

func TestAForfeitedPlacementStillAsksTheOtherSeat(t *testing.T) {
	g, _ := play(t, "")
	g.Forfeit(game.Fault{Seat: 0, Kind: game.Timeout})
	require.Equal(t, []int{1}, g.Waiting())
	assert.Empty(t, g.Answer(1, "5 5").Send)
	assert.Equal(t, game.Timeout, g.Result().Cause)
	assert.Equal(t, []int{-1, 6}, g.Result().Scores)
	assert.Equal(t, new(1), g.Result().Winner)
}

func TestEventsAndCounters(t *testing.T) {
	g, step := play(t, charged+"max_turns=3", fromCorner("MINE W", "SONAR 9|TRIGGER 0 0",
		"MSG a|SURFACE|MOVE S MINE|TRIGGER 1 0|SILENCE S 2|SONAR 1|TORPEDO 1 3|MSG b  c")...)
	events, err := json.Marshal(step.Events)
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"type":"surface","sector":1}, {"type":"damage","seat":0,"lost":1,"life":5},
		{"type":"move","x":2,"y":1,"direction":"S","device":"mine","charge":0},
		{"type":"trigger","x":1,"y":0}, {"type":"damage","seat":0,"lost":1,"life":4},
		{"type":"silence","x":2,"y":3,"direction":"S","device":"silence","charge":0},
		{"type":"sonar","sector":1,"found":true,"device":"sonar","charge":0},
		{"type":"torpedo","x":1,"y":3,"device":"torpedo","charge":0},
		{"type":"damage","seat":0,"lost":1,"life":3}, {"type":"damage","seat":1,"lost":2,"life":4}]`, string(events))
	assert.Equal(t, "b  c", step.Said)
	assert.Equal(t, []map[string]int{
		{"surfacings": 1, "skipped_orders": 0, "torpedoes_fired": 1, "torpedo_hits": 1, "torpedo_damage_dealt": 2,
			"torpedo_damage_taken": 0, "mine_damage_dealt": 0, "mine_damage_taken": 0, "self_damage": 2},
		{"surfacings": 0, "skipped_orders": 1, "torpedoes_fired": 0, "torpedo_hits": 0, "torpedo_damage_dealt": 0,
			"torpedo_damage_taken": 2, "mine_damage_dealt": 0, "mine_damage_taken": 0, "self_damage": 0},
	}, g.Result().Counters)
}
