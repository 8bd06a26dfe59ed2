package sonar

import (
	"math/bits"
	"slices"
)

// A packer places submarines where they rule out the fewest places for others, for seas on which chance finds no room.
type packer struct {
	sea Sea
	// shadows has, for each heading and cell, the bits of MarkCollisions for one segment. They are made on demand.
	shadows [][]uint64
	// covered is the union of those of all that have been placed.
	covered []uint64
}

func newPacker(sea Sea) *packer {
	return &packer{sea: sea, shadows: make([][]uint64, Headings*sea.Cells()), covered: make([]uint64, (Headings*sea.Cells()+63)/64)}
}

func (p *packer) shadow(h Heading, cell Cell) []uint64 {
	shadow := &p.shadows[int(h)*p.sea.Cells()+int(cell)]
	if *shadow == nil {
		*shadow = make([]uint64, len(p.covered))
		p.sea.collisions(cell, h, func(other Heading, start Cell) {
			bit := int(other)*p.sea.Cells() + int(start)
			(*shadow)[bit/64] |= 1 << (bit % 64)
		})
	}
	return *shadow
}

// choose takes the thriftiest of some places, each the cells of a submarine.
func (p *packer) choose(h Heading, places [][]Cell) (best []Cell) {
	least, union, bestUnion := 0, make([]uint64, len(p.covered)), p.covered
	for _, cells := range places {
		copy(union, p.covered)
		for _, cell := range cells {
			for i, word := range p.shadow(h, cell) {
				union[i] |= word
			}
		}
		size := 0
		for _, word := range union {
			size += bits.OnesCount64(word)
		}
		if best == nil || size < least {
			best, least, bestUnion = cells, size, slices.Clone(union)
		}
	}
	p.covered = bestUnion
	return best
}
