package stats

import (
	"math"
	"slices"
)

// An SPRT is a sequential test between two hypotheses: that the difference is Elo0, or the greater Elo1.
// Whichever is true, it accepts the other at most one time in twenty.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Normalized reads the bounds as normalized Elo.
	Normalized bool `json:"normalized,omitempty"`
}

// Bound is the log-likelihood ratio at which Elo1 is accepted; at its negative, Elo0 is. It is ln(0.95/0.05).
const Bound = 2.9444389791664403

// LLR is the log-likelihood ratio of Elo1 to Elo0.
func (s SPRT) LLR(counts Counts) float64 {
	observed := slices.Clone(counts)
	for i, n := range observed {
		observed[i] = max(n, 0.001)
	}
	samples, _, _ := observed.moments()
	for i := range observed {
		observed[i] /= samples
	}

	likeliest := observed.withElo
	if s.Normalized {
		likeliest = observed.withNormalizedElo
	}
	under0, under1, llr := likeliest(s.Elo0), likeliest(s.Elo1), 0.0
	for i, share := range observed {
		llr += samples * share * math.Log(under1[i]/under0[i])
	}
	return llr
}

// withElo returns the distribution that best explains the observed one, among those with this Elo.
func (c Counts) withElo(elo float64) Counts {
	return c.fit(func(value float64) float64 { return value - scoreOf(elo) })
}

// withNormalizedElo has to iterate, since its constraint depends on the spread of the answer.
func (c Counts) withNormalizedElo(elo float64) Counts {
	t := math.Sqrt(c.gamesPerSample()) * elo / normalizedScale
	guess := slices.Repeat(Counts{1 / float64(len(c))}, len(c))
	for range 10 {
		_, mean, variance := guess.moments()
		next := c.fit(func(value float64) float64 {
			return value - 0.5 - t*math.Sqrt(variance)/2*(1+(value-mean)*(value-mean)/variance)
		})
		settled := slices.EqualFunc(guess, next, func(a, b float64) bool { return math.Abs(a-b) < 1e-9 })
		if guess = next; settled {
			break
		}
	}
	return guess
}

// fit returns the likeliest distribution under which the mean of f is 0. It finds the Lagrange multiplier by bisection.
func (c Counts) fit(f func(value float64) float64) Counts {
	values := make([]float64, len(c))
	for i := range values {
		values[i] = f(c.value(i))
	}
	if slices.Min(values) >= 0 || slices.Max(values) <= 0 {
		return slices.Repeat(Counts{1 / float64(len(c))}, len(c)) // none fits this guess at the spread: start wide again
	}
	low, high := -1/slices.Max(values), -1/slices.Min(values)
	for range 48 {
		middle, mean := (low+high)/2, 0.0
		for i, v := range values {
			mean += c[i] * v / (1 + middle*v)
		}
		if mean > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	fitted := make(Counts, len(c))
	for i, v := range values {
		fitted[i] = c[i] / (1 + (low+high)/2*v)
	}
	return fitted
}
