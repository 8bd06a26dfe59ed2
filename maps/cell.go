// Package maps is the Ocean of Code sea: its cells, sectors and ranges, the map of a seed, and hand-made maps.
//
// Everything is a small value that copies by assignment, so that a bot can search with it.
package maps

import "strconv"

const (
	// Size is the width and height of every map.
	Size = 15
	// Sectors is the number of sectors, which count from 1 in reading order.
	Sectors = 9

	sectorSize = 5
	// stride leaves one unused column, so that a step off either side never lands on a real cell.
	stride = 16
)

// A Cell is a position on the map. Its value is below 256, so it can index an array.
type Cell uint8

// At returns the cell in column x and row y, counted from the north-west corner, and whether that is on the map.
func At(x, y int) (Cell, bool) {
	if x < 0 || x >= Size || y < 0 || y >= Size {
		return 0, false
	}
	return Cell(y*stride + x), true
}

// X is the column, which grows to the east.
func (c Cell) X() int { return int(c % stride) }

// Y is the row, which grows to the south.
func (c Cell) Y() int { return int(c / stride) }

// Sector is the 5 by 5 square that holds the cell, from 1 to 9.
func (c Cell) Sector() int { return 1 + c.X()/sectorSize + Size/sectorSize*(c.Y()/sectorSize) }

// Step returns the adjacent cell and whether it is on the map.
func (c Cell) Step(d Direction) (Cell, bool) {
	next := c + [...]Cell{North: 256 - stride, East: 1, South: stride, West: 256 - 1}[d&3]
	return next, next.X() < Size && next.Y() < Size
}

// Touches reports whether other is one of the eight cells around c.
func (c Cell) Touches(other Cell) bool {
	dx, dy := c.X()-other.X(), c.Y()-other.Y()
	return c != other && dx*dx <= 1 && dy*dy <= 1
}

// String gives "X Y", as the protocol writes a cell.
func (c Cell) String() string { return strconv.Itoa(c.X()) + " " + strconv.Itoa(c.Y()) }

// A Direction is one of the four ways to step.
type Direction uint8

// The directions, clockwise.
const (
	North Direction = iota
	East
	South
	West
)

// Directions returns all four, clockwise from north.
func Directions() [4]Direction { return [4]Direction{North, East, South, West} }

// ParseDirection reads N, E, S or W, in upper case only.
func ParseDirection(word string) (Direction, bool) {
	switch word {
	case "N":
		return North, true
	case "E":
		return East, true
	case "S":
		return South, true
	case "W":
		return West, true
	}
	return 0, false
}

// Opposite is the way back.
func (d Direction) Opposite() Direction { return (d + 2) & 3 }

// String gives N, E, S or W.
func (d Direction) String() string { return "NESW"[d&3 : d&3+1] }
