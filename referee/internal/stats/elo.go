// Package stats turns counts of results into Elo, its interval and a sequential test, as chess testers do.
//
// Every number that it returns is finite.
package stats

import (
	"math"
	"slices"
)

// Counts are how often each outcome came, from worst to best.
//
// Five counts are pairs of games on one seed, worth 0, ½, 1, 1½ and 2 points. Three are single games.
type Counts []float64

const (
	z95 = 1.959963984540054
	// normalizedScale turns standard deviations into normalized Elo.
	normalizedScale = 800 / math.Ln10
	// extremeScore keeps Elo within about ±1200.
	extremeScore = 0.001
)

// value is outcome i's share of the points.
func (c Counts) value(i int) float64 { return float64(i) / float64(len(c)-1) }

func (c Counts) gamesPerSample() float64 { return float64(len(c)-1) / 2 }

func (c Counts) moments() (samples, mean, variance float64) {
	for i, n := range c {
		samples, mean = samples+n, mean+n*c.value(i)
	}
	mean /= samples
	for i, n := range c {
		variance += n / samples * (c.value(i) - mean) * (c.value(i) - mean)
	}
	return samples, mean, variance
}

// An Estimate is how much stronger one side is.
type Estimate struct {
	Elo float64 `json:"elo"`
	// Low and High bound the 95% interval.
	Low  float64 `json:"elo_low"`
	High float64 `json:"elo_high"`
	// Normalized is Elo in units of the results' own spread, which compares across games and leagues.
	Normalized       float64 `json:"normalized_elo"`
	NormalizedMargin float64 `json:"normalized_elo_margin"`
	// LOS is the likelihood of superiority, from 0 to 1.
	LOS float64 `json:"los"`
}

// Margin is half the width of the interval.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// Estimate uses the normal approximation.
//
// If all samples came out alike, they show no spread, and would claim certainty or infinite Elo. Half a sample at
// each extreme is then added, for all but the Elo itself. For that, a perfect score is taken to lack a quarter of a point.
func (c Counts) Estimate() Estimate {
	elo := 0.0
	if samples, mean, _ := c.moments(); samples > 0 {
		quarter := 0.25 / samples / c.gamesPerSample()
		elo = eloOf(max(quarter, min(mean, 1-quarter)))
	}
	if kinds := len(slices.DeleteFunc(slices.Clone(c), func(n float64) bool { return n == 0 })); kinds < 2 {
		c = slices.Clone(c)
		c[0], c[len(c)-1] = c[0]+0.5, c[len(c)-1]+0.5
	}
	samples, mean, variance := c.moments()
	standardError := math.Sqrt(variance / samples)
	return Estimate{
		Elo: elo, Low: min(elo, eloOf(mean-z95*standardError)), High: max(elo, eloOf(mean+z95*standardError)),
		Normalized:       normalizedScale * (mean - 0.5) / math.Sqrt(c.gamesPerSample()*variance),
		NormalizedMargin: normalizedScale * z95 / math.Sqrt(c.gamesPerSample()*samples),
		LOS:              math.Erfc((0.5-mean)/standardError/math.Sqrt2) / 2,
	}
}

func eloOf(score float64) float64 {
	score = max(extremeScore, min(score, 1-extremeScore))
	return 400 * math.Log10(score/(1-score))
}

func scoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
