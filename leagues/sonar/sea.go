package sonar

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A Sea is a hexagonal torus with this many rows, of twice as many cells.
type Sea int

// A Cell is numbered from 0, along the rows from the bottom.
type Cell int

// A Heading is one of six, counted against the clock from east.
type Heading int

// Headings is how many there are.
const Headings = 6

func (h Heading) String() string { return [Headings]string{"E", "NE", "NW", "W", "SW", "SE"}[h] }

// ParseHeading reads what String gives.
func ParseHeading(name string) (Heading, error) {
	for h := range Heading(Headings) {
		if h.String() == name {
			return h, nil
		}
	}
	return 0, fmt.Errorf("%q is no heading", game.Excerpt(name))
}

// Cells counts them.
func (s Sea) Cells() int { return 2 * int(s) * int(s) }

// Period is the number of steps after which every submarine is back where it was.
func (s Sea) Period() int { return 4 * int(s) }

// firstColumn is a row's westernmost. Columns run along the diagonals that rise to the east.
func (s Sea) firstColumn(row int) int { return 1 + (int(s)-1-row)/2 }

func (s Sea) coordinates(c Cell) (row, column int) {
	row = int(c) / (2 * int(s))
	return row, s.firstColumn(row) + int(c)%(2*int(s))
}

func modulo(a, b int) int { return (a%b + b) % b }

// at wraps. Leaving by the top edge, one comes in at the bottom, half the height further east.
func (s Sea) at(row, column int) Cell {
	n := int(s)
	inside := modulo(row, n)
	column += (row - inside) / n * (n / 2)
	return Cell(inside*2*n + modulo(column-s.firstColumn(inside), 2*n))
}

// Step goes so many steps, which may be negative.
func (s Sea) Step(c Cell, h Heading, steps int) Cell {
	row, column := s.coordinates(c)
	return s.at(row+steps*[Headings]int{0, 1, 1, 0, -1, -1}[h], column+steps*[Headings]int{1, 0, -1, -1, 0, 1}[h])
}

// Distance is the fewest steps, across the edges too.
func (s Sea) Distance(from, to Cell) int {
	fromRow, fromColumn := s.coordinates(from)
	toRow, toColumn := s.coordinates(to)
	n, least := int(s), s.Cells()
	for up := -1; up <= 1; up++ {
		for across := -1; across <= 1; across++ {
			rows, columns := toRow-fromRow+up*n, toColumn-fromColumn-up*n/2+across*2*n
			least = min(least, max(rows, -rows, columns, -columns, rows+columns, -rows-columns))
		}
	}
	return least
}

// Name is a cell as players write it, such as f15.
func (s Sea) Name(c Cell) string {
	row, column := s.coordinates(c)
	return string(rune('a'+row)) + strconv.Itoa(column)
}

// Cell reads a name, in either letter case.
func (s Sea) Cell(name string) (Cell, error) {
	lower := strings.ToLower(cmp.Or(name, " "))
	row := int(lower[0]) - 'a'
	column, err := strconv.ParseUint(lower[1:], 10, 16)
	if err != nil || row < 0 || row >= int(s) {
		return 0, fmt.Errorf("%q is no cell; expected a row from a to %c and a column, such as %s", game.Excerpt(name), 'a'+int(s)-1, s.Name(Cell(s.Cells()/3)))
	}
	if first := s.firstColumn(row); int(column) < first || int(column) >= first+2*int(s) {
		return 0, fmt.Errorf("%q is off the sea; row %c has the columns %d to %d", name, lower[0], first, first+2*int(s)-1)
	}
	return s.at(row, int(column)), nil
}
