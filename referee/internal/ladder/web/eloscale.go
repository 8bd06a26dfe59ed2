package web

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
)

const (
	// minEloReach is the least that a scale shows on each side of the boss, who is at 0.
	minEloReach = 50
	// marginPercent is left empty at each end of the column, so that no mark is cut off.
	marginPercent = 3
)

// An eloScale places ratings across the column in which the standings draw their intervals.
type eloScale struct {
	low  float64
	high float64
}

// newEloScale returns one that has room for every row's interval.
func newEloScale(rows []board.Row) eloScale {
	scale := eloScale{low: -minEloReach, high: minEloReach}
	for _, row := range rows {
		if row.Rating != nil {
			scale.low = min(scale.low, row.Low)
			scale.high = max(scale.high, row.High)
		}
	}
	return scale
}

// At returns how far across the column a rating lies, as a percentage for SVG.
func (s eloScale) At(elo float64) string {
	const usedPercent = 100 - 2*marginPercent
	percent := marginPercent + usedPercent*(elo-s.low)/(s.high-s.low)
	return fmt.Sprintf("%.1f%%", percent)
}
