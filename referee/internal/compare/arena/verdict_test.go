package arena

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

func beat(winner, loser int64, wins, losses int) board.Totals {
	record := board.Record{Games: wins + losses, Wins: wins, Losses: losses}
	if winner > loser {
		return board.Totals{Versions: [2]int64{loser, winner}, Record: record.Reversed()}
	}
	return board.Totals{Versions: [2]int64{winner, loser}, Record: record}
}

// judged has the bots v1, boss, v2 and v3, whose IDs are 1 to 4.
func judged(matchups ...board.Totals) *Standings {
	bots := newRoster([]store.ArenaBot{
		{ID: 1, Name: "v1"},
		{ID: 2, Name: "boss", Origin: store.Origin{IsOpponent: true}},
		{ID: 3, Name: "v2"},
		{ID: 4, Name: "v3"},
	})
	standings := &Standings{}
	field := standings.rank(bots, sums{matchups: matchups}, 0)
	standings.setStages(1, bots, matchups)
	opened := &Arena{Arena: &store.Arena{Dir: store.DefaultArena}}
	judge{arena: opened, roster: bots, field: field, standings: standings}.giveVerdicts()
	return standings
}

func TestTheNewestIsComparedWithTheBestBeforeItAndNotWithTheLast(t *testing.T) {
	standings := judged(beat(1, 3, 90, 10), beat(1, 2, 90, 10), beat(4, 3, 70, 30), beat(1, 4, 80, 20))
	assert.Equal(t, "v1", standings.Anchor)
	assert.Contains(t, standings.Verdict.Text, "v3 is worse than v1, the best before it: -2")
	assert.Nil(t, standings.OwnVerdict)
}

func TestAStrongBossDoesNotHideProgress(t *testing.T) {
	standings := judged(beat(2, 4, 90, 10), beat(4, 3, 80, 20), beat(3, 1, 80, 20))
	assert.Contains(t, standings.Verdict.Text, "v3 is worse than boss")
	require.NotNil(t, standings.OwnVerdict)
	assert.Contains(t, standings.OwnVerdict.Text, "v3 is better than v2, your best version before it")
}

func TestAnUnclearVerdictSaysWhetherMoreGamesAreComing(t *testing.T) {
	earlier := []board.Totals{beat(3, 1, 300, 10), beat(3, 2, 300, 10)}
	assert.Contains(t, judged(append(earlier, beat(4, 3, 12, 8))...).Verdict.Text, "too early to say whether v3")
	settled := judged(append(earlier, beat(4, 3, 1010, 990))...).Verdict
	assert.Equal(t, Unclear, settled.Outcome)
	assert.Contains(t, settled.Text, "v3 cannot be told apart from v2")
}
