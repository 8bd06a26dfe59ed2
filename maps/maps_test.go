package maps_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/maps"
)

func TestSeedsGiveTheOfficialMaps(t *testing.T) {
	file, err := os.Open("testdata/maps.jsonl.gz")
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)

	checked := 0
	for records := json.NewDecoder(unzipped); records.More(); checked++ {
		var record struct {
			Seed int64 `json:",string"`
			Map  []string
		}
		require.NoError(t, records.Decode(&record))
		require.Equal(t, record.Map, maps.Generate(record.Seed).Rows(), "seed %d", record.Seed)
	}
	assert.Equal(t, 2000, checked)
}

func TestParseReadsMapsAsPeopleTypeThem(t *testing.T) {
	want := maps.Generate(1337)
	clean := want.String()
	for name, text := range map[string]string{
		"clean":            clean,
		"no last newline":  strings.TrimSpace(clean),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(clean, "\n", "\n \n"),
		"trailing spaces":  strings.ReplaceAll(clean, "\n", " \t\n"),
		"upper case":       strings.ToUpper(clean),
		"spaces in a row":  strings.NewReplacer(".", ". ", "x", "x ").Replace(clean),
		"comment on top":   "# two islands\n" + clean,
		"comment at close": clean + "#\n",
	} {
		got, err := maps.Parse(text)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	row := "...............\n"
	for want, text := range map[string]string{
		"found 0 rows; a map has 15":                        "",
		"found 14 rows; a map has 15":                       strings.Repeat(row, 14),
		"line 16: a map has 15 rows, and this is one more":  strings.Repeat(row, 16),
		"line 3: found 16 cells; a row has 15":              "\n" + row + "." + row,
		"line 1: found 14 cells; a row has 15":              row[1:],
		"line 2: 'o' is neither water ('.') nor land ('x')": row + "o" + row[1:],
		"line 1: '#' is neither water ('.') nor land ('x')": "#" + row[1:],
		"the map has no water":                              strings.Repeat("xxxxxxxxxxxxxxx\n", 15),
	} {
		_, err := maps.Parse(text)
		assert.EqualError(t, err, want)
	}
}

func TestCellsAndSetsAgreeWithCoordinates(t *testing.T) {
	offsets := map[maps.Direction][2]int{maps.North: {0, -1}, maps.East: {1, 0}, maps.South: {0, 1}, maps.West: {-1, 0}}
	require.Len(t, slices.Collect(maps.Everywhere().All()), 225)

	for cell := range maps.Everywhere().All() {
		for direction, offset := range offsets {
			want, onMap := maps.At(cell.X()+offset[0], cell.Y()+offset[1])
			got, ok := cell.Step(direction)
			require.Equal(t, onMap, ok, "%v %v", cell, direction)
			if !onMap {
				require.True(t, maps.SetOf(cell).Step(direction).Empty())
				continue
			}
			require.Equal(t, want, got)
			require.Equal(t, maps.SetOf(want), maps.SetOf(cell).Step(direction))
			require.Equal(t, maps.SetOf(cell), maps.SetOf(want).Step(direction.Opposite()))
		}
		require.Equal(t, 1+cell.X()/5+3*(cell.Y()/5), cell.Sector())
		for sector := range 11 {
			require.Equal(t, sector == cell.Sector(), maps.Sector(sector).Has(cell))
		}
		for other := range maps.Everywhere().All() {
			require.Equal(t, cell == other || cell.Touches(other), maps.SetOf(cell).Surround().Has(other))
		}
	}
}

func TestReachAgreesWithBreadthFirstSearch(t *testing.T) {
	for seed := range int64(5) {
		m := maps.Generate(seed)
		for start := range m.Water().All() {
			distance := map[maps.Cell]int{start: 0}
			for queue := []maps.Cell{start}; len(queue) > 0; queue = queue[1:] {
				for _, direction := range maps.Directions() {
					next, onMap := queue[0].Step(direction)
					if _, seen := distance[next]; onMap && !seen && m.Water().Has(next) {
						distance[next] = distance[queue[0]] + 1
						queue = append(queue, next)
					}
				}
			}
			for _, steps := range []int{0, 1, 4, 300} {
				var want maps.Set
				for cell, d := range distance {
					if d <= steps {
						want.Add(cell)
					}
				}
				require.Equal(t, want, m.Reach(maps.SetOf(start), steps))
			}
		}
	}
}
