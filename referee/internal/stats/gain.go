package stats

import "math"

// PairedCounts say how often each two outcomes came together, when two bots each played a pair of games on one seed
// against one opponent. The first index is the first bot's half points, and the second the other's.
type PairedCounts [5][5]float64

// Gain estimates the first bot's lead over the second, from how much better it did against their opponents. The luck of
// a seed, which both share, does not widen the interval. Only Elo, Low and High are set.
func (c PairedCounts) Gain() Estimate {
	samples := 0.0
	var margins [2]Counts
	for side := range margins {
		margins[side] = make(Counts, len(c))
	}
	for first, row := range c {
		for second, count := range row {
			samples += count
			margins[0][first] += count
			margins[1][second] += count
		}
	}
	if samples == 0 {
		return Estimate{}
	}
	gain := margins[0].elo() - margins[1].elo()

	// Half a sample in which only one side wins keeps results that are all alike from claiming certainty.
	last := len(c) - 1
	c[0][last] += 0.25
	c[last][0] += 0.25
	// The error of a score becomes one in Elo by the slope of Elo at that score.
	slopeAt := func(margin Counts) float64 {
		score := scoreOf(margin.elo())
		return eloScale / math.Ln10 / (score * (1 - score))
	}
	variance := 0.0
	for first, row := range c {
		for second, count := range row {
			deviation := slopeAt(margins[0])*(margins[0].score(first)-margins[0].mean()) -
				slopeAt(margins[1])*(margins[1].score(second)-margins[1].mean())
			variance += count * deviation * deviation / samples
		}
	}
	margin := z95 * math.Sqrt(variance/samples)
	return Estimate{Elo: gain, Low: gain - margin, High: gain + margin}
}
