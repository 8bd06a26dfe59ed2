package series

import (
	"bytes"
	"encoding/csv"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
)

func TestAKeyThatComesLateGetsItsColumnsAndItsMean(t *testing.T) {
	plan := planOf(t, 4, "new", "old")
	records := invent(plan, func() int { return win })
	records[0].BySeat = []botdata.Values{{"depth": 3}, {}}
	records[2].AboutGame = botdata.Values{"open": -0.5}
	records[3].BySeat = []botdata.Values{{"late": 1}, {"depth": 6}}

	path := filepath.Join(t.TempDir(), sheetFile)
	sheet, err := createSheet([]string{path}, plan.names())
	require.NoError(t, err)
	totals := newTally(plan)
	totals.onCount = sheet.add
	for _, finished := range records {
		totals.add(finished)
	}
	require.NoError(t, sheet.close())

	rows, err := csv.NewReader(bytes.NewReader(readFile(t, path))).ReadAll()
	require.NoError(t, err)
	var ends [][]string
	for _, row := range rows {
		ends = append(ends, row[len(row)-5:])
	}
	assert.Equal(t, [][]string{
		{"pdata_depth_0", "pdata_depth_1", "tdata_open", "pdata_late_0", "pdata_late_1"},
		{"3", "", "", "", ""},
		{"", "", "", "", ""},
		{"", "", "-0.5", "", ""},
		{"", "6", "", "1", ""},
	}, ends)

	report := totals.report("", nil)
	assert.Equal(t, botdata.Summary{Games: 2, Mean: 4.5, Min: 3, Max: 6}, report.Bots[0].Data["depth"])
	assert.Regexp(t, `pdata.late +- +1 \(in 1 of 4\)`, report.String())
}
