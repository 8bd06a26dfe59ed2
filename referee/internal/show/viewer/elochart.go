package viewer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
)

const (
	// chartSize is the width and height of the box that a chart is drawn in. So a coordinate is also a percentage.
	chartSize = 100
	// leastEloExtent is how far the axis reaches at least, on each side of 0.
	leastEloExtent = 10.0
)

// An eloChart shows how a pairing's Elo estimate and its interval moved as games were played.
type eloChart struct {
	// Line and Band are lists of SVG points: the estimate, and the outline of its interval.
	Line      string
	Band      string
	Gridlines []gridline
}

// A gridline marks one Elo value across the chart.
type gridline struct {
	// Y is the distance from the top, as a percentage.
	Y   string
	Elo float64
}

// Label is the gridline's value as the axis shows it.
func (g gridline) Label() string {
	if g.Elo == 0 {
		return "0"
	}
	return fmt.Sprintf("%+.0f", g.Elo)
}

func newEloChart(pairing series.Pairing) eloChart {
	axis := newEloAxis(pairing.History)
	var estimates, upperEdge, lowerEdge []string
	for _, point := range pairing.History {
		x := chartSize * float64(point.Games) / float64(pairing.PairedGames())
		estimates = append(estimates, svgPoint(x, axis.y(point.Elo)))
		upperEdge = append(upperEdge, svgPoint(x, axis.y(point.High)))
		lowerEdge = append(lowerEdge, svgPoint(x, axis.y(point.Low)))
	}
	// The outline runs to the right along the upper edge, and back along the lower one.
	slices.Reverse(lowerEdge)
	outline := slices.Concat(upperEdge, lowerEdge)

	return eloChart{
		Line:      strings.Join(estimates, " "),
		Band:      strings.Join(outline, " "),
		Gridlines: axis.gridlines(),
	}
}

func svgPoint(x, y float64) string {
	return fmt.Sprintf("%.2f,%.2f", x, y)
}

// An eloAxis is the vertical axis of a chart. Both of its ends are multiples of step.
type eloAxis struct {
	low  float64
	high float64
	step float64
}

func newEloAxis(history []series.Point) eloAxis {
	// The first eighth of the estimates swing so widely that fitting them in would flatten the rest.
	settled := history[len(history)/8:]
	low := -leastEloExtent
	high := leastEloExtent
	for _, point := range settled {
		low = min(low, point.Low)
		high = max(high, point.High)
	}
	return eloAxisAround(low, high)
}

// eloAxisAround returns the shortest axis that has room for two values.
func eloAxisAround(low, high float64) eloAxis {
	step := gridStep(high - low)
	return eloAxis{
		low:  math.Floor(low/step) * step,
		high: math.Ceil(high/step) * step,
		step: step,
	}
}

// gridStep returns a round distance, 1, 2 or 5 times a power of ten, that divides a span into two to five parts.
func gridStep(span float64) float64 {
	powerOfTen := math.Pow(10, math.Floor(math.Log10(span/2)))
	parts := span / powerOfTen
	switch {
	case parts > 10:
		return powerOfTen * 5
	case parts > 5:
		return powerOfTen * 2
	default:
		return powerOfTen
	}
}

// y returns a value's distance from the top of the chart. A value beyond the axis is drawn at its end.
func (a eloAxis) y(elo float64) float64 {
	clamped := max(a.low, min(elo, a.high))
	return chartSize * (a.high - clamped) / (a.high - a.low)
}

func (a eloAxis) gridlines() []gridline {
	var lines []gridline
	for elo := a.low; elo <= a.high; elo += a.step {
		lines = append(lines, gridline{Y: percentage(a.y(elo)), Elo: elo})
	}
	return lines
}

func percentage(coordinate float64) string { return fmt.Sprintf("%.2f%%", coordinate) }
