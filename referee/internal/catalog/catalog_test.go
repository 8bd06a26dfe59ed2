package catalog

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
)

func TestEveryGameHasAnEntryWithABoss(t *testing.T) {
	for _, definition := range leagues.Games() {
		require.NotNil(t, Of(definition.Name), definition.Name)
		require.NotEmpty(t, Of(definition.Name).Bosses())
	}
}
