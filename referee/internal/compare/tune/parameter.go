package tune

import (
	"fmt"
	"math"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/stats/tuning"
)

// A Parameter is one of a bot's numbers, with the range in which it may be tuned.
type Parameter struct {
	Name      string  `json:"name"`
	Start     float64 `json:"start"`
	Min       float64 `json:"min"`
	Max       float64 `json:"max"`
	IsInteger bool    `json:"integer"`
	// IsLog has equal ratios count as equal distances.
	IsLog bool `json:"log"`
}

// Position says how far through the range a value lies, from 0 to 1.
func (p Parameter) Position(value float64) float64 {
	if p.IsLog {
		return math.Log(value/p.Min) / math.Log(p.Max/p.Min)
	}
	return (value - p.Min) / (p.Max - p.Min)
}

func (p Parameter) exactValue(position float64) float64 {
	if p.IsLog {
		return p.Min * math.Pow(p.Max/p.Min, position)
	}
	return p.Min + position*(p.Max-p.Min)
}

// value drops the digits that stand for less than a precision, which is a share of the range.
func (p Parameter) value(position, precision float64) float64 {
	exact := p.exactValue(position)
	decimals := 0
	if !p.IsInteger {
		negligible := p.exactValue(position+precision) - exact
		decimals = max(0, int(-math.Floor(math.Log10(negligible))))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'f', decimals, 64), 64) // It is a number.
	// Adding 0 turns a negative zero, which would be printed as "-0", into a plain one.
	return max(p.Min, min(rounded, p.Max)) + 0
}

// playedPrecision is finer than any window gets, and keeps the stored values short.
const playedPrecision = 1e-6

func (p Parameter) axis() tuning.Axis {
	axis := tuning.Axis{Start: p.Position(p.Start)}
	axis.Round = func(position float64) float64 { return p.Position(p.value(position, playedPrecision)) }
	if p.IsInteger {
		axis.Step = p.Position(p.Min + 1)
	}
	return axis
}

// Format writes a value as a bot gets it: as a plain decimal, which every language can read.
func Format(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Kind says in words what values it takes.
func (p Parameter) Kind() string {
	kind := "a real number"
	if p.IsInteger {
		kind = "an integer"
	}
	kind += fmt.Sprintf(" from %s to %s", Format(p.Min), Format(p.Max))
	if p.IsLog {
		kind += " on a log scale"
	}
	return kind
}
