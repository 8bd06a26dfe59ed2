package maps

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// A Map tells water from land.
type Map struct {
	water Set
}

// Water returns the cells that a submarine can be on.
func (m Map) Water() Set { return m.water }

// Reach returns the water that is at most the given number of steps over water from any cell of from.
func (m Map) Reach(from Set, steps int) Set {
	reached := from.Intersect(m.water)
	for range steps {
		further := reached.Spread().Intersect(m.water)
		if further == reached {
			break
		}
		reached = further
	}
	return reached
}

// Rows draws the map as bots receive it: '.' is water and 'x' is land.
func (m Map) Rows() []string {
	rows := make([]string, Size)
	for y := range rows {
		row := []byte(strings.Repeat("x", Size))
		for x := range row {
			if c, _ := At(x, y); m.water.Has(c) {
				row[x] = '.'
			}
		}
		rows[y] = string(row)
	}
	return rows
}

// String gives the rows, one a line, as [Parse] reads them.
func (m Map) String() string { return strings.Join(m.Rows(), "\n") + "\n" }

// Parse reads 15 rows of 15 cells, '.' for water and 'x' or 'X' for land. It ignores white space, blank lines and
// lines that start with '#'.
func Parse(text string) (Map, error) {
	var m Map
	y, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || isComment(line) {
			continue
		}
		if y == Size {
			return Map{}, fmt.Errorf("line %d: a map has %d rows, and this is one more", number, Size)
		}
		if err := m.parseRow(y, line); err != nil {
			return Map{}, fmt.Errorf("line %d: %w", number, err)
		}
		y++
	}
	if y < Size {
		return Map{}, fmt.Errorf("found %d rows; a map has %d", y, Size)
	}
	if m.water.Empty() {
		return Map{}, errors.New("the map has no water")
	}
	return m, nil
}

// isComment spares a row that draws land as '#', which deserves an error that says so.
func isComment(line string) bool {
	return line[0] == '#' && (len(line) != Size || strings.Trim(line, "#.") != "")
}

func (m *Map) parseRow(y int, line string) error {
	x := 0
	for _, char := range line {
		if unicode.IsSpace(char) {
			continue
		}
		if char != '.' && char != 'x' && char != 'X' {
			return fmt.Errorf("%q is neither water ('.') nor land ('x')", char)
		}
		if c, onMap := At(x, y); onMap && char == '.' {
			m.water.Add(c)
		}
		x++
	}
	if x != Size {
		return fmt.Errorf("found %d cells; a row has %d", x, Size)
	}
	return nil
}
