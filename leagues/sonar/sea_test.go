package sonar

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func cellsOf(t *testing.T, sea Sea, names string) (cells []Cell) {
	for name := range strings.FieldsSeq(names) {
		cell, err := sea.Cell(name)
		require.NoError(t, err)
		cells = append(cells, cell)
	}
	return cells
}

func TestThePublishedDiagram(t *testing.T) {
	const sea = Sea(16)
	for row, columns := range map[string][2]string{"p": {"1", "32"}, "o": {"1", "32"}, "m": {"2", "33"}, "k": {"3", "34"}, "f": {"6", "37"}, "b": {"8", "39"}, "a": {"8", "39"}} {
		first := Cell(int(row[0]-'a') * 32)
		assert.Equal(t, []string{row + columns[0], row + columns[1]}, []string{sea.Name(first), sea.Name(first + 31)})
	}
	for names, heading := range map[string]string{"c12 d11 e10 f9": "NW", "g17 h17 i17 j17": "NE", "o27 p27 a35": "NE", "a39 a8": "E"} {
		h, err := ParseHeading(heading)
		require.NoError(t, err)
		cells := cellsOf(t, sea, names)
		for i, cell := range cells {
			assert.Equal(t, cell, sea.Step(cells[0], h, i), names)
			assert.Equal(t, cells[0], sea.Step(cell, (h+3)%Headings, i), names)
		}
	}
	m := &match{sea: sea, subs: []*vessel{{Sub: Sub{Cells: cellsOf(t, sea, "f9 e10 d11 c12")}}}}
	assert.Equal(t, 2, m.nearest(cellsOf(t, sea, "F11")[0]))
}

func TestDistancesAgreeWithABreadthFirstSearch(t *testing.T) {
	for sea := Sea(4); sea <= 24; sea += 2 {
		for from := range Cell(sea.Cells()) {
			named, err := sea.Cell(sea.Name(from))
			require.True(t, err == nil && named == from)
			steps, queue := make([]int, sea.Cells()), []Cell{from}
			for i := 0; i < len(queue); i++ {
				if sea.Distance(from, queue[i]) != steps[queue[i]] {
					require.Failf(t, "wrong distance", "size %d, %s to %s", sea, sea.Name(from), sea.Name(queue[i]))
				}
				for h := range Heading(Headings) {
					if to := sea.Step(queue[i], h, 1); to != from && steps[to] == 0 {
						steps[to], queue = steps[queue[i]]+1, append(queue, to)
					}
				}
			}
			require.Equal(t, sea.Cells(), len(queue))
		}
	}
}

// TestFleetsNeverCollide includes seas so crowded that most seeds fall back on the known arrangement.
func TestFleetsNeverCollide(t *testing.T) {
	placed := 0
	for size := 4; size <= 24; size += 2 {
		for players := 2; players <= 4; players++ {
			for _, ships := range []int{0, 1, 3, 8} {
				sea, lengths := Sea(size), (&Rules{Ships: ships}).lengths(players)
				_, first := deploy(sea, players, lengths, 0)
				if first != nil {
					require.ErrorContains(t, first, "raise rules.size or lower rules.ships")
					require.False(t, (size >= 16 && ships == 0) || (size >= 10 && ships <= 3 && ships > 0) || (size >= 20 && ships == 8), "%d, %d, %d", size, players, ships)
					continue
				}
				for seed := range int64(3) {
					fleets, err := deploy(sea, players, lengths, seed)
					require.NoError(t, err, "whether fleets fit must not depend on the seed")
					checkFleets(t, sea, fleets, lengths)
					placed++
				}
			}
		}
	}
	assert.Greater(t, placed, 200)
}

func checkFleets(t *testing.T, sea Sea, fleets [][]Sub, lengths []int) {
	var subs []Sub
	for _, fleet := range fleets {
		headings := map[Heading]bool{}
		for i, sub := range fleet {
			require.Len(t, sub.Cells, lengths[i])
			require.Equal(t, sub.Cells[0], sea.Step(sub.Cells[lengths[i]-1], sub.Heading, lengths[i]-1))
			subs, headings[sub.Heading] = append(subs, sub), true
		}
		require.Len(t, headings, min(len(lengths), Headings))
	}
	now := append([]Sub{}, subs...)
	for range sea.Period() {
		taken := make([]bool, sea.Cells())
		for i := range now {
			now[i] = now[i].Moved(sea, 1)
			for _, cell := range now[i].Cells {
				if taken[cell] {
					require.Fail(t, "a collision")
				}
				taken[cell] = true
			}
		}
	}
	require.Equal(t, subs, now, "a period brings all back")
}
