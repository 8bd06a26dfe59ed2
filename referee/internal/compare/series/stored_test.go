package series

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

// releasedFolder was written by release 911cfd4 and must never be edited. The command was
//
//	referee series boss:wood1 boss:wood2 quitter.py --round-robin --league wood1 --games 4 --seed 5 \
//		--sprt 0,20 --clock none --out run
//
// where quitter.py places its submarine and then exits.
const releasedFolder = "testdata/release-911cfd4"

func readFile(t *testing.T, path ...string) []byte {
	content, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return content
}

func TestAReleasedFolderGivesTheReportThatTheReleaseWrote(t *testing.T) {
	var want Report
	require.NoError(t, json.Unmarshal(readFile(t, releasedFolder, reportFile), &want))
	require.Len(t, want.Faults, 8)
	for i := range want.Faults {
		want.Faults[i].Replay = filepath.Join(ReplayDir, filepath.Base(want.Faults[i].Replay))
	}

	report, err := Load(t.Context(), os.DirFS(releasedFolder), queryFor(""))
	require.NoError(t, err)
	want.Ranking = report.Ranking // The release had none.
	assert.Equal(t, want.String(), report.String())
	assert.Equal(t, want.Bots, report.Bots)
	assert.Equal(t, want.Faults, report.Faults)
	for _, fault := range report.Faults {
		replay, err := replays.ReadFile(filepath.Join(releasedFolder, fault.Replay))
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
	}
}

func TestAReleasedFolderGivesTheSheetThatTheReleaseWrote(t *testing.T) {
	plan, err := readPlan(os.DirFS(releasedFolder))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), sheetFile)
	sheet, err := createSheet([]string{path}, plan.names())
	require.NoError(t, err)
	totals := newTally(plan)
	totals.onCount = sheet.add

	_, err = readResults(t.Context(), os.DirFS(releasedFolder), totals)
	require.NoError(t, err)
	require.NoError(t, sheet.close())
	assert.Equal(t, string(readFile(t, releasedFolder, sheetFile)), string(readFile(t, path)))
}
