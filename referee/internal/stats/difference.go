package stats

import (
	"cmp"
	"math"
	"slices"
)

// fewestClusters is how many clusters each group needs before its difference is tested.
const fewestClusters = 5

// A Sample is some values of one group.
type Sample struct {
	Count int
	Sum   float64
	// Squares is the sum of the values' squares.
	Squares float64
}

// Add takes one value.
func (s *Sample) Add(value float64) {
	s.Count++
	s.Sum += value
	s.Squares += value * value
}

// Mean is 0 if there is no value.
func (s Sample) Mean() float64 { return s.Sum / float64(max(s.Count, 1)) }

// TwoGroups compares the means of two groups, in constant memory. The values come in clusters, such as the two games of
// a pair, and only clusters are taken to be independent. The zero value is empty.
type TwoGroups struct {
	Groups [2]Sample
	// clusters counts, for each group, those that had a value in it.
	clusters [2]int
	// products sums, over the clusters, the products of any two of: each group's sum, and each group's count.
	products [4][4]float64
}

// Add takes what one cluster has of each group.
func (t *TwoGroups) Add(cluster [2]Sample) {
	for group, sample := range cluster {
		t.Groups[group].Count += sample.Count
		t.Groups[group].Sum += sample.Sum
		t.Groups[group].Squares += sample.Squares
		t.clusters[group] += min(sample.Count, 1)
	}
	terms := [4]float64{cluster[0].Sum, cluster[1].Sum, float64(cluster[0].Count), float64(cluster[1].Count)}
	for i, left := range terms {
		for j, right := range terms {
			t.products[i][j] += left * right
		}
	}
}

// variance is that of all values together.
func (t *TwoGroups) variance() float64 {
	count := float64(t.Groups[0].Count + t.Groups[1].Count)
	if count < 2 {
		return 0
	}
	sum := t.Groups[0].Sum + t.Groups[1].Sum
	return max(0, t.Groups[0].Squares+t.Groups[1].Squares-sum*sum/count) / (count - 1)
}

// Varies reports whether the values are not all alike.
func (t *TwoGroups) Varies() bool { return t.variance() > 0 }

// Effect is the second mean less the first, in standard deviations of all values. It is 0 if a group is empty.
func (t *TwoGroups) Effect() float64 {
	if !t.Varies() || t.Groups[0].Count == 0 || t.Groups[1].Count == 0 {
		return 0
	}
	return (t.Groups[1].Mean() - t.Groups[0].Mean()) / math.Sqrt(t.variance())
}

// PValue is the chance of so large a difference, either way, between groups that do not differ. It errs on the high
// side, and is 1 if there are too few clusters to tell.
func (t *TwoGroups) PValue() float64 {
	clusters := min(t.clusters[0], t.clusters[1])
	if clusters < fewestClusters || !t.Varies() {
		return 1
	}
	counts := [2]float64{float64(t.Groups[0].Count), float64(t.Groups[1].Count)}
	means := [2]float64{t.Groups[0].Mean(), t.Groups[1].Mean()}

	// These weights turn a cluster's terms into its part of the error of the difference.
	weights := [4]float64{-1 / counts[0], 1 / counts[1], means[0] / counts[0], -means[1] / counts[1]}
	clustered := 0.0
	for i, left := range weights {
		for j, right := range weights {
			clustered += left * right * t.products[i][j]
		}
	}
	clustered *= float64(clusters) / float64(clusters-1)
	// A small group that has never seen a rare event seems to have no spread, so it is given at least that of all values.
	pooled := t.variance() * (1/counts[0] + 1/counts[1])
	return studentTails((means[1]-means[0])/math.Sqrt(max(clustered, pooled)), clusters-1)
}

// studentTails is the chance that Student's t is further from 0 than a value. It rounds the degrees of freedom down to
// an even number, for which the distribution is a short sum.
func studentTails(value float64, freedom int) float64 {
	const mostFreedom = 1000
	halfFreedom := min(freedom, mostFreedom) / 2
	sine, cosine := math.Sincos(math.Atan(math.Abs(value) / math.Sqrt(float64(2*halfFreedom))))
	sum := 0.0
	term := 1.0
	for k := range halfFreedom {
		sum += term
		term *= cosine * cosine * float64(2*k+1) / float64(2*k+2)
	}
	return max(0, 1-sine*sum)
}

// Holm says which of several tests to believe, so that the chance of believing any by mistake is at most risk.
func Holm(pValues []float64, risk float64) []bool {
	order := make([]int, len(pValues))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(pValues[a], pValues[b]) })
	isBelieved := make([]bool, len(pValues))
	for rank, test := range order {
		if pValues[test] > risk/float64(len(order)-rank) {
			break
		}
		isBelieved[test] = true
	}
	return isBelieved
}
