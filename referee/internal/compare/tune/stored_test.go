package tune

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
)

// testdata/version1 is a folder as `referee tune` wrote it. It is never rewritten.
func TestAFolderOfVersion1OpensAndIsExtended(t *testing.T) {
	test := newTuningTest(t)
	require.NoError(t, os.CopyFS(test.dir, os.DirFS("testdata/version1")))
	report, err := ReadReport(os.DirFS(test.dir))
	require.NoError(t, err)
	assert.Equal(t, map[string]float64{"ADMIRAL_HORIZON": 7, "ADMIRAL_SILENCE_COST": 4.7}, report.Best)
	assert.Equal(t, Better, report.Outcome)

	plan, err := ReadPlan(os.DirFS(test.dir))
	require.NoError(t, err)
	stored := plan.Bots[0]
	identify := func() *fingerprint.Fingerprint { return &fingerprint.Fingerprint{Stored: stored.Stored} }
	players := []match.Player{{Player: stored.Player, Fingerprint: identify}}
	plan.Games += 20
	plan.CheckGames = 2
	extended, err := Run(t.Context(), plan, players, test.options())
	require.NoError(t, err)
	assert.Equal(t, 180, extended.Games)
	assert.Equal(t, 10+1, test.executor.pairs, "only the new trials and the check are played")
}
