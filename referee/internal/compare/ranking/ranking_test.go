package ranking

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

func TestBotsAreRankedByStrengthAndTheCrosstableFollows(t *testing.T) {
	ranked := New([]string{"middle", "idle", "weak", "strong"}, []rating.Matchup{
		{A: 0, B: 1},
		{A: 0, B: 2, Games: 1000, Points: 760},
		{A: 0, B: 3, Games: 1000, Points: 240},
		{A: 2, B: 3, Games: 1000, Points: 91},
	}, 0)
	assert.Equal(t, [][]string{
		{"Crosstable", "1", "2", "3", "4"},
		{"1. strong", "-", "76.0%", "90.9%", "-"},
		{"2. middle", "24.0%", "-", "76.0%", "-"},
		{"3. weak", "9.1%", "24.0%", "-", "-"},
		{"4. idle", "-", "-", "-", "-"},
	}, ranked.Crosstable())
	assert.InDelta(t, 200, ranked[0].Elo, 1)
	assert.InDelta(t, 28, ranked[0].Margin(), 3)
	assert.Equal(t, []string{"2. middle", "0", "anchor", "50.0%", "2000"}, ranked.Table()[2])
	assert.Equal(t, rating.Unknown(), ranked[3].Rating)
}
