package stats

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The figures come from the Elo and SPRT code of fastchess. Where that gives no finite estimate, none is listed.
func TestReferenceValues(t *testing.T) {
	for _, c := range []struct {
		counts               Counts
		elo0, elo1           float64
		estimate             []float64
		logistic, normalized float64
	}{
		{Counts{34, 54, 63, 64, 75}, 0, 10, []float64{55.580, 27.653, 57.936, 28.275, 1}, 2.5511, 2.4837},
		{Counts{332, 433, 498, 333, 334}, 0, 5, []float64{-8.643, 10.334, -9.173, 10.960, 0.0505}, -1.9987, -1.8638},
		{Counts{365, 16618, 36229, 16974, 390}, 0, 2, []float64{0.999, 0.923, 1.962, 1.813, 0.9831}, -0.0053, 2.2504},
		{Counts{223, 9863, 21279, 10037, 246}, 0.5, 2.5, []float64{0.918, 1.206, 1.795, 2.359, 0.9320}, -3.0744, 0.4068},
		{Counts{100, 8, 250, 12, 130}, 0, 10, []float64{22.266, 20.898, 23.035, 21.534, 0.9820}, 1.5209, 1.4861},
		{Counts{20, 0, 50, 0, 30}, 0, 20, []float64{34.860, 48.470, 35.096, 48.151, 0.9234}, 0.8235, 0.8215},
		{Counts{1, 0, 3, 0, 6}, 0, 10, []float64{190.849, 256.710, 183.115, 152.268, 0.9908}, 0.2006, 0.2353},
		{Counts{0, 0, 50, 0, 0}, 0, 10, nil, -1.4520, -0.0782},
		{Counts{0, 0, 0, 0, 5550}, 0, 5, nil, 79.2963, 111.7976},
		{Counts{96, 111, 136}, 0, 10, []float64{40.702, 30.427, 49.768, 36.768, 0.9960}, 1.4937, 1.2580},
		{Counts{356, 0, 34}, 0, 10, []float64{-407.988, 63.165, -508.435, 34.482, 0}, -9.4294, -9.4281},
		{Counts{10650, 20431, 10871}, -1.75, 0.25, []float64{1.830, 2.381, 2.555, 3.325, 0.9340}, 3.4959, 2.2975},
	} {
		if e := c.counts.Estimate(); c.estimate != nil {
			assert.InDeltaSlice(t, c.estimate, []float64{e.Elo, e.Margin(), e.Normalized, e.NormalizedMargin, e.LOS}, 0.002, "%v", c.counts)
		}
		assert.InDelta(t, c.logistic, SPRT{c.elo0, c.elo1, false}.LLR(c.counts), 0.002, "%v", c.counts)
		assert.InDelta(t, c.normalized, SPRT{c.elo0, c.elo1, true}.LLR(c.counts), 0.002, "%v", c.counts)
	}
}

func TestNothingIsEverInfiniteOrCertain(t *testing.T) {
	sizes := []float64{0, 1, 5e6}
	for code := range 243 {
		counts := make(Counts, 5)
		for i, rest := 0, code; i < 5; i, rest = i+1, rest/3 {
			counts[i] = sizes[rest%3]
		}
		all := []any{counts.Estimate()}
		for _, test := range []SPRT{{0, 5, false}, {0, 5, true}, {-1000, 1000, false}, {-1000, 1000, true}, {300, 400, true}} {
			all = append(all, test.LLR(counts))
		}
		_, err := json.Marshal(all) // which refuses NaN and infinity
		require.NoError(t, err, "%v", counts)
	}

	tenToNil, tied := Counts{0, 0, 0, 0, 5}.Estimate(), Counts{0, 0, 50, 0, 0}.Estimate()
	assert.InDeltaSlice(t, []float64{636.4, 143.5, 1199.8}, []float64{tenToNil.Elo, tenToNil.Low, tenToNil.High}, 0.1)
	assert.InDeltaSlice(t, []float64{0, 13.4, 0.5}, []float64{tied.Elo, tied.Margin(), tied.LOS}, 0.1)
}

// playPair draws a pair's outcome at a true Elo. Each seed favours one seat, as real maps do, and a tenth of games draw.
func playPair(random *rand.Rand, elo float64) (outcome int) {
	const draws = 0.1
	favour := 0.6 * (random.Float64() - 0.5)
	for _, seat := range []float64{favour, -favour} {
		switch luck := random.Float64(); {
		case luck < draws:
			outcome++
		case luck < draws/2+scoreOf(elo)+seat:
			outcome += 2
		}
	}
	return outcome
}

func TestTheIntervalCoversTheTruth(t *testing.T) {
	const runs = 20_000
	random := rand.New(rand.NewPCG(1, 1))
	for _, elo := range []float64{0, 80} {
		for _, pairs := range []int{50, 500} {
			covered := 0.0
			for range runs {
				counts := make(Counts, 5)
				for range pairs {
					counts[playPair(random, elo)]++
				}
				if e := counts.Estimate(); e.Low <= elo && elo <= e.High {
					covered++
				}
			}
			t.Logf("%v Elo, %d pairs: covered %.1f%%", elo, pairs, 100*covered/runs)
			assert.InDelta(t, 0.95, covered/runs, 0.015)
		}
	}
}

func TestTheSPRTKeepsItsErrorRates(t *testing.T) {
	const runs = 2000
	random, test := rand.New(rand.NewPCG(2, 2)), SPRT{Elo0: 0, Elo1: 50}
	for elo, wrongSign := range []float64{1, -1} {
		wrong, pairs := 0.0, 0
		for range runs {
			counts, llr := make(Counts, 5), 0.0
			for ; math.Abs(llr) < Bound; llr = test.LLR(counts) {
				counts[playPair(random, 50*float64(elo))]++
				pairs++
			}
			if llr*wrongSign > 0 {
				wrong++
			}
		}
		t.Logf("%d Elo: wrong %.1f%% of the time, after %d pairs on average", 50*elo, 100*wrong/runs, pairs/runs)
		assert.InDelta(t, 0.045, wrong/runs, 0.015)
	}
}

func TestHistogram(t *testing.T) {
	h := Histogram{}
	assert.Zero(t, h.Quantile(0.5))
	for n := 1; n <= 100_000; n++ {
		h.Add(n)
	}
	h.Merge(Histogram{7: 1})
	assert.Equal(t, []int{1, 50_000, 99_000}, []int{h.Quantile(0), h.Quantile(0.5), h.Quantile(0.99)})
	assert.Less(t, len(h), 400)
}
