package rulebook

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

func TestAnExampleFailsIfTheGameObjects(t *testing.T) {
	league, err := leagues.Load("wood2", leagues.Overrides{})
	require.NoError(t, err)
	for line, isLegal := range map[string]bool{"MOVE E": true, "TORPEDO 1 1": false, "MOVE N": false} {
		state, err := league.Rules.NewGame(game.Setup{Seats: 2, Seed: 1})
		require.NoError(t, err)
		example := NewExample(state)
		example.Answer(Reader, "0 0")
		example.Answer(1, "5 5")
		example.Answer(Reader, line)
		_, err = example.Markdown()
		assert.Equal(t, isLegal, err == nil, "%s: %v", line, err)
	}
}

func TestALongPassageLosesItsMiddle(t *testing.T) {
	kept := strings.Repeat("a\n", 15)
	assert.Equal(t, kept+"(70 more lines)\n"+kept, shorten(strings.Repeat("a\n", 100)))
	assert.Equal(t, kept+"b\n"+kept, shorten(kept+"b\n"+kept))
}
