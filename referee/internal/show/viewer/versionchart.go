package viewer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
)

const (
	// A phone has room for this many names below the chart, each of this many characters. A laptop has more.
	phoneLabels  = 5
	laptopLabels = 14
	labelLength  = 9
	// widestReach is the most Elo by which an interval may stretch the axis, so that a new bot does not flatten the rest.
	widestReach = 150.0
	// With more bots than this, the marks are drawn smaller.
	roomyChartBots = 40
)

// A versionChart shows each bot's Elo and interval, in the order in which the bots were added.
type versionChart struct {
	Marks     []versionMark
	Gridlines []gridline
	// Line joins the user's own versions.
	Line   string
	Radius int
}

// A versionMark is one bot. Its coordinates are percentages.
type versionMark struct {
	X           string
	Y           string
	Top         string
	Bottom      string
	Link        string
	Description string
	IsOpponent  bool
	// Label is empty if there is no room for it. IsOnPhone says whether there is room on a phone too.
	Label     string
	IsOnPhone bool
}

// newVersionChart leaves out the bots that have no game.
func newVersionChart(rows []arena.Row, linkOf func(name string) string) versionChart {
	rows = slices.DeleteFunc(rows, func(row arena.Row) bool { return row.Games == 0 })
	axis := versionAxis(rows)
	chart := versionChart{Gridlines: axis.gridlines(), Radius: 5}
	if len(rows) > roomyChartBots {
		chart.Radius = 2
	}
	laptopStep := divideUp(len(rows), laptopLabels)
	phoneStep := laptopStep * divideUp(divideUp(len(rows), max(laptopStep, 1)), phoneLabels)

	var line []string
	for i, row := range rows {
		x := chartSize * (float64(i) + 0.5) / float64(len(rows))
		mark := versionMark{
			X:           percentage(x),
			Y:           percentage(axis.y(row.Elo)),
			Top:         percentage(axis.y(row.High)),
			Bottom:      percentage(axis.y(row.Low)),
			Link:        linkOf(row.Name),
			Description: fmt.Sprintf("%s: %+.0f Elo, from %+.0f to %+.0f", row.Name, row.Elo, row.Low, row.High),
			IsOpponent:  row.IsOpponent,
		}
		// Labels are counted from the newest, which so always has one.
		age := len(rows) - 1 - i
		if age%laptopStep == 0 {
			mark.Label = shortLabel(row.Name)
			mark.IsOnPhone = age%phoneStep == 0
		}
		chart.Marks = append(chart.Marks, mark)
		if !row.IsOpponent {
			line = append(line, svgPoint(x, axis.y(row.Elo)))
		}
	}
	chart.Line = strings.Join(line, " ")
	return chart
}

func versionAxis(rows []arena.Row) eloAxis {
	low := -leastEloExtent
	high := leastEloExtent
	for _, row := range rows {
		low = min(low, max(row.Low, row.Elo-widestReach))
		high = max(high, min(row.High, row.Elo+widestReach))
	}
	return eloAxisAround(low, high)
}

func divideUp(number, divisor int) int { return (number + divisor - 1) / divisor }

func shortLabel(name string) string {
	characters := []rune(name)
	if len(characters) <= labelLength {
		return name
	}
	return string(characters[:labelLength-1]) + "…"
}
