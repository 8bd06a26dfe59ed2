package maps

import (
	"iter"
	"math/bits"
)

// A Set is a set of cells, one bit each. The zero value is empty, and == compares sets.
type Set struct {
	// Each word holds four rows. They are fields because the compiler keeps those, unlike an array, in registers.
	a, b, c, d uint64
}

// The bits of a word that are real cells: four rows of 15, but three in the last word.
const (
	fourRows  = 0x7fff_7fff_7fff_7fff
	threeRows = 0x0000_7fff_7fff_7fff
)

// SetOf returns the set of the given cells.
func SetOf(cells ...Cell) Set {
	var s Set
	for _, c := range cells {
		s.Add(c)
	}
	return s
}

// Everywhere returns the set of all cells.
func Everywhere() Set { return Set{fourRows, fourRows, fourRows, threeRows} }

// Sector returns the cells of sector n, or none if there is no such sector.
func Sector(n int) Set {
	var s Set
	if n < 1 || n > Sectors {
		return s
	}
	left, top := (n-1)%3*sectorSize, (n-1)/3*sectorSize
	for y := top; y < top+sectorSize; y++ {
		*s.word(Cell(y * stride)) |= (1<<sectorSize - 1) << (y%4*stride + left)
	}
	return s
}

func (s *Set) word(c Cell) *uint64 { return [4]*uint64{&s.a, &s.b, &s.c, &s.d}[c/64] }

// Has reports whether c is in the set.
func (s Set) Has(c Cell) bool { return [4]uint64{s.a, s.b, s.c, s.d}[c/64]>>(c%64)&1 != 0 }

// Add puts c in the set.
func (s *Set) Add(c Cell) { *s.word(c) |= 1 << (c % 64) }

// Remove takes c out of the set.
func (s *Set) Remove(c Cell) { *s.word(c) &^= 1 << (c % 64) }

// Empty reports whether the set has no cell.
func (s Set) Empty() bool { return s.a|s.b|s.c|s.d == 0 }

// Len is the number of cells.
func (s Set) Len() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) +
		bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// Union returns the cells that are in either set.
func (s Set) Union(t Set) Set {
	return Set{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d}
}

// Intersect returns the cells that are in both sets.
func (s Set) Intersect(t Set) Set {
	return Set{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d}
}

// Minus returns the cells of s that are not in t.
func (s Set) Minus(t Set) Set {
	return Set{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d}
}

// Step moves every cell one step. Cells that leave the map are dropped.
func (s Set) Step(d Direction) Set {
	a, b, c, e := s.a, s.b, s.c, s.d
	switch d {
	case North:
		a, b, c, e = a>>stride|b<<(64-stride), b>>stride|c<<(64-stride), c>>stride|e<<(64-stride), e>>stride
	case South:
		a, b, c, e = a<<stride, b<<stride|a>>(64-stride), c<<stride|b>>(64-stride), e<<stride|c>>(64-stride)
	case East:
		a, b, c, e = a<<1, b<<1, c<<1, e<<1
	case West:
		a, b, c, e = a>>1, b>>1, c>>1, e>>1
	}
	return Set{a & fourRows, b & fourRows, c & fourRows, e & threeRows}
}

// Spread returns the set with every cell that is one step away from it.
func (s Set) Spread() Set {
	const across = 64 - stride
	return Set{
		(spreadWithin(s.a) | s.b<<across) & fourRows,
		(spreadWithin(s.b) | s.a>>across | s.c<<across) & fourRows,
		(spreadWithin(s.c) | s.b>>across | s.d<<across) & fourRows,
		(spreadWithin(s.d) | s.c>>across) & threeRows,
	}
}

func spreadWithin(word uint64) uint64 { return word | word<<1 | word>>1 | word<<stride | word>>stride }

// Surround returns the set with the eight cells around each of its cells: all that explosions on them would reach.
func (s Set) Surround() Set {
	rows := s.Union(s.Step(East)).Union(s.Step(West))
	return rows.Union(rows.Step(North)).Union(rows.Step(South))
}

// All yields the cells in reading order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range [4]uint64{s.a, s.b, s.c, s.d} {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
