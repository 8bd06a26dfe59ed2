package stats

import (
	"maps"
	"slices"
)

// A Histogram counts whole numbers, each cut down to two significant digits. So it stays small however many it takes.
type Histogram map[int]int

// Add counts one number.
func (h Histogram) Add(n int) {
	unit := 1
	for n/unit >= 100 {
		unit *= 10
	}
	h[n/unit*unit]++
}

// Merge adds another histogram's counts.
func (h Histogram) Merge(other Histogram) {
	for n, count := range other {
		h[n] += count
	}
}

// Quantile returns the least number that this share of all is not above, or 0 if there are none.
func (h Histogram) Quantile(share float64) int {
	total, seen := 0, 0
	for _, count := range h {
		total += count
	}
	for _, n := range slices.Sorted(maps.Keys(h)) {
		if seen += h[n]; float64(seen) >= share*float64(total) {
			return n
		}
	}
	return 0
}
