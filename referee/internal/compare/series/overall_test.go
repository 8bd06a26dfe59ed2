package series

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpponentsThatFareAlikeOnEachSeedDoNotNarrowThePooledInterval(t *testing.T) {
	const gamesInARound = 6
	plan := planOf(t, 400, "new", "a", "b", "c")
	played := -1
	loseEveryThirdRound := func() int {
		played++
		return win * min(played/gamesInARound%3, 1)
	}
	totals := newTally(plan)
	for _, finished := range invent(plan, loseEveryThirdRound) {
		totals.add(finished)
	}
	report := totals.report("", nil)
	require.NotNil(t, report.Pooled)
	assert.Nil(t, report.Ranking)
	assert.Equal(t, 1200, report.Pooled.Games)
	assert.InDelta(t, report.Pairings[0].Low, report.Pooled.Low, 1e-6)
	assert.Contains(t, report.String(), "Overall: new is stronger than its 3 opponents.")
	assert.LessOrEqual(t, len(totals.pool.open), 1)
}

func TestARoundRobinIsRanked(t *testing.T) {
	plan := planOf(t, 20, "a", "b", "c")
	plan.RoundRobin = true
	report := reportOn(plan, invent(plan, func() int { return loss }))
	assert.Nil(t, report.Pooled)
	assert.Equal(t, []string{"2. b", "0.0%", "-", "100.0%"}, report.Ranking.Crosstable()[2])
	assert.Greater(t, report.Ranking[0].Low, 0.0)
	assert.Regexp(t, `\n3. a +0 +anchor +0.0% +40\n`, report.String())
}
