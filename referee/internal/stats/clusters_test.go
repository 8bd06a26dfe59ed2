package stats

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCopiesOfAPairTellNoMoreThanThePair(t *testing.T) {
	const copies = 3
	once := Counts{5, 10, 40, 25, 20}
	var all Counts
	var together Clusters
	var apart Clusters
	for halfPoints, count := range once {
		all = append(all, copies*count)
		for range int(count) {
			together.Add(copies*halfPoints, copies)
			for range copies {
				apart.Add(halfPoints, 1)
			}
		}
	}
	assert.InDelta(t, once.Estimate().Low, together.Estimate(all).Low, 1e-6)
	assert.InDelta(t, once.Estimate().High, together.Estimate(all).High, 1e-6)
	assert.InDelta(t, all.Estimate().Low, apart.Estimate(all).Low, 1e-6)
}
