package rerun

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// twoTurnsOfSubSim has two submarines a seat, which all sleep. Seat 0 answers first, so its lines end no turn.
func twoTurnsOfSubSim(t *testing.T) *replays.Replay {
	set := []leagues.Override{{Key: "rules.subs_per_player", Value: "2"}}
	league, err := leagues.Load("subsim-classic", leagues.Overrides{Set: set})
	require.NoError(t, err)
	replay, state, err := replays.New(league, 1, nil, make([]replays.Player, 2))
	require.NoError(t, err)
	answer := func(seat int, line string) {
		entry := replays.Turn{Turn: state.Turn(), Seat: seat, Line: line}
		replay.Record(entry, state.Answer(seat, line))
	}
	answer(0, "J|Ada|1|1|3|3")
	answer(1, "J|Bob|5|5|7|7")
	for turn := 1; turn <= 2; turn++ {
		for seat := range 2 {
			answer(seat, fmt.Sprintf("S|%d|0|Sonar|Sonar", turn))
			answer(seat, fmt.Sprintf("S|%d|1|Sonar|Sonar", turn))
		}
	}
	require.Equal(t, 3, state.Turn())
	return replay
}

func TestASubSimLineIsJudgedByItsWholeTurn(t *testing.T) {
	replay := twoTurnsOfSubSim(t)
	turns := turnsOf(replay, 0)
	compare := comparer{replay: replay}

	assert.False(t, compare.isSame(turns[1], []string{"M|1|0|E|Sonar", "S|1|1|Sonar|Sonar"}))
	reordered := []string{"S|2|1|Sonar|Sonar", "S|2|0|Sonar|Sonar"}
	assert.True(t, compare.isSame(turns[2], reordered), "neither the order nor the earlier difference matters")
}

func TestOwnTurnsCountOnlyThoseOnWhichTheSeatIsAsked(t *testing.T) {
	replay := &replays.Replay{Turns: []replays.Turn{
		{Turn: 0, Seat: 1},
		{Turn: 1, Seat: 0},
		{Turn: 2, Seat: 1},
		{Turn: 2, Seat: 0},
		{Turn: 2, Seat: 1},
		{Turn: 5, Seat: 1},
		{Turn: 6, Seat: 1, Forfeit: game.Aborted},
	}}
	want := []seatTurn{
		{TurnNumber: TurnNumber{Turn: 0, OwnTurn: 0}, start: 0, end: 1, entries: []int{0}},
		{TurnNumber: TurnNumber{Turn: 2, OwnTurn: 1}, start: 2, end: 5, entries: []int{2, 4}},
		{TurnNumber: TurnNumber{Turn: 5, OwnTurn: 2}, start: 5, end: 6, entries: []int{5}},
	}
	assert.Equal(t, want, turnsOf(replay, 1))
}

func TestNoPositionIsTakenFromAReplayThatDoesNotVerify(t *testing.T) {
	replay, err := replays.ReadFile("../../../../replays/examples/wood2.json")
	require.NoError(t, err)
	replay.Result.Scores[0]++
	path, err := replay.Save(t.TempDir() + "/edited.json")
	require.NoError(t, err)

	_, err = ReadPosition(path, TurnChoice{Number: 1}, 0)
	assert.ErrorContains(t, err, "does not verify")
}
