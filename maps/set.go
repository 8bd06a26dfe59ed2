package maps

import (
	"iter"
	"math/bits"
)

// A Set is a set of cells, one bit each. The zero value is empty, and == compares sets.
type Set struct {
	words [4]uint64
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
func Everywhere() Set { return Set{[4]uint64{fourRows, fourRows, fourRows, threeRows}} }

// Sector returns the cells of sector n, or none if there is no such sector.
func Sector(n int) Set {
	var s Set
	if n < 1 || n > Sectors {
		return s
	}
	left, top := (n-1)%3*sectorSize, (n-1)/3*sectorSize
	for y := top; y < top+sectorSize; y++ {
		s.words[y/4] |= (1<<sectorSize - 1) << (y%4*stride + left)
	}
	return s
}

// Has reports whether c is in the set.
func (s Set) Has(c Cell) bool { return s.words[c/64]>>(c%64)&1 != 0 }

// Add puts c in the set.
func (s *Set) Add(c Cell) { s.words[c/64] |= 1 << (c % 64) }

// Remove takes c out of the set.
func (s *Set) Remove(c Cell) { s.words[c/64] &^= 1 << (c % 64) }

// Empty reports whether the set has no cell.
func (s Set) Empty() bool { return s.words[0]|s.words[1]|s.words[2]|s.words[3] == 0 }

// Len is the number of cells.
func (s Set) Len() int {
	return bits.OnesCount64(s.words[0]) + bits.OnesCount64(s.words[1]) +
		bits.OnesCount64(s.words[2]) + bits.OnesCount64(s.words[3])
}

// Union returns the cells that are in either set.
func (s Set) Union(t Set) Set {
	return Set{[4]uint64{s.words[0] | t.words[0], s.words[1] | t.words[1], s.words[2] | t.words[2], s.words[3] | t.words[3]}}
}

// Intersect returns the cells that are in both sets.
func (s Set) Intersect(t Set) Set {
	return Set{[4]uint64{s.words[0] & t.words[0], s.words[1] & t.words[1], s.words[2] & t.words[2], s.words[3] & t.words[3]}}
}

// Minus returns the cells of s that are not in t.
func (s Set) Minus(t Set) Set {
	return Set{[4]uint64{s.words[0] &^ t.words[0], s.words[1] &^ t.words[1], s.words[2] &^ t.words[2], s.words[3] &^ t.words[3]}}
}

// Step moves every cell one step. Cells that leave the map are dropped.
func (s Set) Step(d Direction) Set {
	a, b, c, e := s.words[0], s.words[1], s.words[2], s.words[3]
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
	return Set{[4]uint64{a & fourRows, b & fourRows, c & fourRows, e & threeRows}}
}

// Spread returns the set with every cell that is one step away from it.
func (s Set) Spread() Set {
	return s.Union(s.Step(North)).Union(s.Step(East)).Union(s.Step(South)).Union(s.Step(West))
}

// Surround returns the set with the eight cells around each of its cells: all that explosions on them would reach.
func (s Set) Surround() Set {
	rows := s.Union(s.Step(East)).Union(s.Step(West))
	return rows.Union(rows.Step(North)).Union(rows.Step(South))
}

// All yields the cells in reading order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range s.words {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
