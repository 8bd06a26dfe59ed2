package match

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/replays"
)

// openingOf returns an opening of all the entries, and the list that the bots' answers to it are added to.
func openingOf(entries ...replays.Turn) (*Opening, *[]string) {
	var answers []string
	note := func(_ int, line string) { answers = append(answers, line) }
	return &Opening{Replay: &replays.Replay{Turns: entries}, Entries: len(entries), OnAnswer: note}, &answers
}

func TestAnOpeningIsPlayedInPlaceOfThePlayersAnswers(t *testing.T) {
	person := &scriptedPerson{replies: []bot.Reply{{Line: "mine"}}}
	spec := newSpec(scriptedRules{Turns: [][]int{{0}, {1}, {0}, {1}}},
		mockPlayer(t, "a", "read", "echo a", "read", "echo a"),
		person.player())
	opening, answers := openingOf(replays.Turn{Line: "old"}, replays.Turn{Turn: 1, Seat: 1, Line: "older"})
	spec.Opening = opening
	replay := play(t, spec)

	assert.Equal(t, []string{"0/0: old", "1/1: older", "2/0: a read turn 2", "3/1: mine"}, transcript(replay))
	assert.Equal(t, []string{"a read turn 0"}, *answers)
	assert.Equal(t, []string{"turn 1\n"}, person.recalled)
	assert.Equal(t, []string{"turn 3\n"}, person.inputs)
}

func TestTheLeaguesLimitsHoldOnlyAfterTheOpening(t *testing.T) {
	slow := mockPlayer(t, "slow", "read", "say a", "hang")
	spec := newSpec(scriptedRules{Turns: [][]int{{0}, {0}}}, slow, slow)
	// No process starts in this time.
	spec.League.Time.FirstTurnMS = 1
	spec.League.Time.TurnMS = 10
	spec.Opening, _ = openingOf(replays.Turn{Line: "old"})
	replay := play(t, spec)

	require.Equal(t, []string{"0/0: old", "1/0: "}, transcript(replay))
	assert.Equal(t, game.Timeout, replay.Result.Cause)
	assert.Equal(t, 10, replay.Result.Faults[0].LimitMS)
}
