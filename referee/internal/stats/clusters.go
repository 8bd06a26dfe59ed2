package stats

// Clusters are groups of pairs that share their luck, as the pairs on one seed against several opponents do. The zero
// value has none. The sums are whole numbers, so their order cannot matter.
type Clusters struct {
	count         int64
	pointsSquared int64
	pairsSquared  int64
	product       int64
}

// Add takes one cluster: its half points, and its number of pairs.
func (c *Clusters) Add(halfPoints, pairs int) {
	c.count++
	c.pointsSquared += int64(halfPoints * halfPoints)
	c.pairsSquared += int64(pairs * pairs)
	c.product += int64(halfPoints * pairs)
}

// Estimate is [Counts.Estimate] for the counts of all the clusters' pairs, with the interval widened as far as the
// pairs of a cluster go together. It is never narrowed.
func (c Clusters) Estimate(counts Counts) Estimate {
	plain := counts.Estimate()
	if c.count < 2 || !counts.hasSpread() {
		return plain
	}
	mostHalfPoints := float64(len(counts) - 1)
	mean := counts.mean() * mostHalfPoints
	clustered := float64(c.pointsSquared) - 2*mean*float64(c.product) + mean*mean*float64(c.pairsSquared)
	independent := counts.samples() * counts.variance() * mostHalfPoints * mostHalfPoints
	designEffect := max(1, clustered/independent)

	effective := make(Counts, len(counts))
	for outcome, count := range counts {
		effective[outcome] = count / designEffect
	}
	widened := effective.Estimate()
	widened.Elo = plain.Elo
	widened.Low = min(widened.Low, plain.Low)
	widened.High = max(widened.High, plain.High)
	return widened
}
