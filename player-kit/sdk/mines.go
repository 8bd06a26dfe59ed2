package sdk

import (
	"slices"

	"github.com/periscope-referee/periscope/maps"
)

// maxMines bounds a path's list of mines. Beyond it, the newest entry stands for several.
const maxMines = 64

// A mine is an entry in a path's list, newest first. Entries never change, so paths share them.
// All lists are equally long, which lets them be merged entry by entry.
type mine struct {
	// cells is where it may lie. It is empty once the mine has surely exploded.
	cells maps.Set
	// count is how many mines are expected there: less than one if it may have exploded.
	count float64
	// several is set if the entry stands for more than one mine.
	several bool
	older   *mine
	depth   int
}

// Mines returns every cell where one of the submarine's mines may lie.
func (t *Tracker) Mines() maps.Set {
	var cells maps.Set
	t.eachMine(func(m *mine, _ float64) { cells = cells.Union(m.cells) })
	return cells
}

// eachMine visits every entry once, with the total weight of the paths that share it.
func (t *Tracker) eachMine(visit func(m *mine, weight float64)) {
	for level := sharesOf(t.paths); len(level) > 0; level = olderShares(level) {
		for _, s := range level {
			visit(s.mine, s.weight)
		}
	}
}

// A share is an entry with the weight of its paths.
type share struct {
	mine   *mine
	weight float64
}

func sharesOf(paths []path) []share {
	var shares []share
	for i := range paths {
		shares = addShare(shares, paths[i].mines, paths[i].weight)
	}
	return shares
}

func olderShares(level []share) []share {
	older := level[:0]
	for _, s := range level {
		older = addShare(older, s.mine.older, s.weight)
	}
	return older
}

// addShare needs to look only at the last share, because paths with a common past stay side by side.
func addShare(shares []share, m *mine, weight float64) []share {
	if last := len(shares) - 1; last >= 0 && shares[last].mine == m {
		shares[last].weight += weight
	} else if m != nil {
		shares = append(shares, share{m, weight})
	}
	return shares
}

func (t *Tracker) layMine() {
	entries := make([]mine, len(t.paths))
	for i := range t.paths {
		p, here := &t.paths[i], maps.SetOf(t.paths[i].at)
		m := mine{cells: here.Spread().Minus(here).Intersect(t.water), count: 1, older: p.mines}
		if newest := p.mines; newest != nil && newest.depth+1 == maxMines {
			m = mine{m.cells.Union(newest.cells), newest.count + 1, true, newest.older, newest.depth}
		} else if newest != nil {
			m.depth = newest.depth + 1
		}
		entries[i], p.mines = m, &entries[i]
	}
}

// triggerMine keeps the paths on which a mine could lie on the cell.
func (t *Tracker) triggerMine(cell maps.Cell) {
	var before, after *mine
	fits := false
	t.keep(func(p *path) bool {
		if p.mines != before {
			suspects := 0
			for m := p.mines; m != nil; m = m.older {
				if m.cells.Has(cell) {
					suspects++
				}
			}
			before, after, fits = p.mines, p.mines.without(cell, suspects), suspects > 0
		}
		p.mines = after
		return fits
	})
}

// without returns the list after one of its suspects has exploded on a cell. No two mines share a cell.
func (m *mine) without(cell maps.Cell, suspects int) *mine {
	if m == nil || suspects == 0 {
		return m
	}
	older := m.older.without(cell, suspects)
	if older == m.older && !m.cells.Has(cell) {
		return m
	}
	changed := *m
	changed.older = older
	if m.cells.Has(cell) {
		changed.cells.Remove(cell)
		changed.count = max(m.count-1/float64(suspects), 0)
		if suspects == 1 && !m.several {
			changed.cells = maps.Set{}
		}
	}
	return &changed
}

// mergeMines returns one list that allows whatever the list of any of the paths allows.
func mergeMines(paths []path) *mine {
	var merged []mine
	level := sharesOf(paths)
	for ; len(level) > 1; level = olderShares(level) {
		m, total := mine{depth: level[0].mine.depth}, 0.0
		for _, s := range level {
			m.cells, m.several = m.cells.Union(s.mine.cells), m.several || s.mine.several
			m.count, total = m.count+s.mine.count*s.weight, total+s.weight
		}
		m.count /= total
		merged = append(merged, m)
	}
	var list *mine
	if len(level) == 1 {
		list = level[0].mine // the past that they all share
	}
	for _, m := range slices.Backward(merged) {
		m.older = list
		list = &m
	}
	return list
}
