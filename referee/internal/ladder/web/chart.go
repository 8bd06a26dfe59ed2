package web

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

const (
	// chartSpells is how many fit side by side on a phone.
	chartSpells = 6
	// chartPoints is more than that many spells have.
	chartPoints = 600
	// chartHeadroom is the share by which the scale reaches beyond the ratings. Wide intervals are cut off there.
	chartHeadroom = 0.25
	// spellGap is left empty at each side of a spell, as a share of its width.
	spellGap = 0.08
)

// A chart draws an entrant's ratings. Each spell of one version in one league has a panel, in which its games run from
// left to right. All coordinates are percentages, so that the chart can take any width.
type chart struct {
	Panels []panel
	Ticks  []tick
	// Description is for those who cannot see it.
	Description string
}

type panel struct {
	Version int
	League  string
	Left    float64
	Middle  float64
	// Line and Band are the points of the rating and of its interval.
	Line string
	Band string
	// LastX and LastY mark the latest rating.
	LastX float64
	LastY float64
}

type tick struct {
	Label  string
	Y      float64
	IsBoss bool
}

// newChart takes the points from the oldest to the newest. It returns nil if there are none.
func newChart(points []store.RatingPoint) *chart {
	spells := splitIntoSpells(points)
	spells = spells[max(0, len(spells)-chartSpells):]
	if len(spells) == 0 {
		return nil
	}
	scale := chartScale(slices.Concat(spells...))
	drawn := &chart{Ticks: scale.ticks()}
	var descriptions []string
	width := 100 / float64(len(spells))
	for i, spell := range spells {
		drawn.Panels = append(drawn.Panels, newPanel(spell, scale, float64(i)*width, width))
		last := spell[len(spell)-1]
		descriptions = append(descriptions, fmt.Sprintf("v%d in %s: %s after %s",
			last.Version, last.League, formatElo(last.Elo), count(last.Games, "game")))
	}
	drawn.Description = strings.Join(descriptions, "; ")
	return drawn
}

func splitIntoSpells(points []store.RatingPoint) [][]store.RatingPoint {
	var spells [][]store.RatingPoint
	for i, point := range points {
		if i == 0 || point.Version != points[i-1].Version || point.League != points[i-1].League {
			spells = append(spells, nil)
		}
		spells[len(spells)-1] = append(spells[len(spells)-1], point)
	}
	return spells
}

func chartScale(points []store.RatingPoint) eloScale {
	scale := eloScale{low: -minEloReach, high: minEloReach}
	for _, point := range points {
		scale.low = min(scale.low, point.Elo)
		scale.high = max(scale.high, point.Elo)
	}
	headroom := chartHeadroom * (scale.high - scale.low)
	return eloScale{low: scale.low - headroom, high: scale.high + headroom}
}

// depth is how far a rating lies below the top of a chart.
func (s eloScale) depth(elo float64) float64 {
	return 100 * (s.high - elo) / (s.high - s.low)
}

// ticks are round numbers, few enough to be read.
func (s eloScale) ticks() []tick {
	const (
		mostTicks = 6
		// A label closer to the edge than this would be cut off.
		edge = 4
	)
	step := 50.0
	for (s.high-s.low)/step > mostTicks {
		step *= 2
	}
	var ticks []tick
	for elo := math.Ceil(s.low/step) * step; elo <= s.high; elo += step {
		if y := s.depth(elo); y > edge && y < 100-edge {
			ticks = append(ticks, tick{Label: formatElo(elo), Y: y, IsBoss: elo == 0})
		}
	}
	return ticks
}

func newPanel(spell []store.RatingPoint, scale eloScale, left, width float64) panel {
	first := spell[0]
	last := spell[len(spell)-1]
	if last.Games <= first.Games {
		// A lone point is drawn as a level line.
		first = last
		first.Games--
		spell = []store.RatingPoint{first, last}
	}
	xOf := func(point store.RatingPoint) float64 {
		share := float64(point.Games-first.Games) / float64(last.Games-first.Games)
		return left + width*(spellGap+share*(1-2*spellGap))
	}
	var line, top, bottom []string
	for _, point := range spell {
		line = append(line, fmt.Sprintf("%.2f,%.2f", xOf(point), scale.depth(point.Elo)))
		top = append(top, fmt.Sprintf("%.2f,%.2f", xOf(point), scale.depth(point.High)))
		bottom = append(bottom, fmt.Sprintf("%.2f,%.2f", xOf(point), scale.depth(point.Low)))
	}
	slices.Reverse(bottom)
	return panel{
		Version: last.Version,
		League:  last.League,
		Left:    left,
		Middle:  left + width/2,
		Line:    strings.Join(line, " "),
		Band:    strings.Join(slices.Concat(top, bottom), " "),
		LastX:   xOf(last),
		LastY:   scale.depth(last.Elo),
	}
}
