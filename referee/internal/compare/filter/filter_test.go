package filter

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
)

func compile(t *testing.T, text string) (*Filter, error) {
	league, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	vocabulary, err := facts.NewVocabulary(league, facts.Observer{}, []string{"new", "old"})
	require.NoError(t, err)
	return Compile(text, vocabulary)
}

// aLoss is from the side of seat 1.
func aLoss() facts.Game {
	return facts.Game{Seat: 1, Match: &facts.Match{
		Number: 8,
		Names:  [2]string{"old", "new"},
		Result: game.Result{
			Cause:    game.Crash,
			Turn:     50,
			Scores:   []int{6, -1},
			Winner:   new(0),
			Faults:   []game.Fault{{Seat: 1}},
			Counters: []map[string]int{{"torpedo_hits": 3}, {"torpedo_hits": 1}},
		},
		Numbers:  botdata.Numbers{AboutGame: botdata.Values{"open": 2}, BySeat: []botdata.Values{{"2x": 4}, {"depth": 7.5}}},
		Map:      facts.MapOf([]string{"x...", "...x"}),
		FirstHit: &[2]bool{true, false},
	}}
}

func TestExpressionsSeeAGameFromOneSide(t *testing.T) {
	for text, want := range map[string]bool{
		`lost and not won and not drawn and faulted and not enemy.faulted`:       true,
		`bot == "new" && opponent == "old" && seat == 1 && enemy.score == 6`:     true,
		`torpedo_hits / enemy.torpedo_hits < 0.5 and abs(score) == 1`:            true,
		`pdata.depth == 7.5 and enemy.pdata["2x"] == 4 and tdata.open >= 2`:      true,
		`map.land == 0.25 and map.width == 4 and map.height == 2`:                true,
		`first_hit == "enemy" and cause in ["crash", "timeout"] and game % 2==0`: true,
		`game in [7, 8] and 40 < turns < 60`:                                     true,
		`turns > 50`:                                                             false,
		`enemy.pdata.depth > 0 or enemy.pdata.depth <= 0`:                        false,
	} {
		filter, err := compile(t, text)
		require.NoError(t, err, text)
		matches, err := filter.Matches(aLoss())
		require.NoError(t, err, text)
		assert.Equal(t, want, matches, text)
	}
}

func TestABadExpressionIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		`enemy.torpedo_hit > 1`:          "did you mean enemy.torpedo_hits?",
		`weather > 1`:                    "the names are won, lost",
		`tracking.located > 0`:           "unknown name",
		`cause == "timout"`:              `cause is never "timout"; it is one of ["sunk"`,
		`opponent in ["old", "olde"]`:    `opponent is never "olde"`,
		`turns`:                          "must be true or false",
		`turns >`:                        "at character 7",
		`turns > "a"`:                    "mismatched types",
		`turns in 1..99999999`:           "is not allowed",
		`len(repeat("a", 99999999)) > 0`: "is not allowed",
		strings.Repeat(" ", MaxLength+1): "more than 2000 characters",
	} {
		_, err := compile(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestSomeMistakesShowOnlyOnceGamesAreTested(t *testing.T) {
	for text, want := range map[string]string{
		`pdata.dept > 1`:        "did you mean pdata.depth?",
		`tdata.temperature > 1`: "the bots logged enemy.pdata.2x, pdata.depth, tdata.open",
	} {
		filter, err := compile(t, text)
		require.NoError(t, err)
		require.NoError(t, filter.CheckLogged())
		_, err = filter.Matches(aLoss())
		require.NoError(t, err)
		assert.ErrorContains(t, filter.CheckLogged(), want)
	}
	filter, err := compile(t, `turns % surfacings == 0`)
	require.NoError(t, err)
	_, err = filter.Matches(aLoss())
	assert.ErrorContains(t, err, "game 8: runtime error: integer divide by zero")
}
