package rating

import (
	"math"
	"math/rand/v2"
	"sync"
)

const (
	// An exact variance takes one solve for each player. With more players than maxExactPlayers, all variances are
	// estimated from sampleCount solves instead.
	maxExactPlayers = 200
	sampleCount     = 24

	exactTolerance  = 1e-4
	sampleTolerance = 1e-2
)

// leadVariances returns the variance of each player's lead over the anchor. The anchor's own is 0.
func (h *hessian) leadVariances() []float64 {
	if len(h.diagonal) <= maxExactPlayers {
		return h.exactVariances()
	}
	return h.sampledVariances()
}

func (h *hessian) exactVariances() []float64 {
	variances := make([]float64, len(h.diagonal))
	for player := anchorIndex + 1; player < len(variances); player++ {
		variances[player] = h.leadVariance(player, anchorIndex)
	}
	return variances
}

// leadVariance is that of one player's lead over another.
func (h *hessian) leadVariance(player, rival int) float64 {
	lead := make([]float64, len(h.diagonal))
	lead[player]++
	lead[rival]--
	covariances := h.solve(lead, exactTolerance)
	return covariances[player] - covariances[rival]
}

// sampledVariances adds up two parts. The variance that a player would have if all other strengths were known is exact:
// it is one over the diagonal. Only the part that comes from the uncertainty of the others is sampled.
func (h *hessian) sampledVariances() []float64 {
	var samples [sampleCount][]float64
	var solvers sync.WaitGroup
	for i := range samples {
		solvers.Go(func() {
			samples[i] = h.sampleShifts(uint64(i))
		})
	}
	solvers.Wait()

	variances := make([]float64, len(h.diagonal))
	for player := anchorIndex + 1; player < len(variances); player++ {
		variances[player] = 1 / h.diagonal[player]
		for _, shifts := range samples {
			variances[player] += shifts[player] * shifts[player] / sampleCount
		}
	}
	return variances
}

// sampleShifts draws an error for every strength. It returns how far the errors of the others would shift each player's
// lead over the anchor.
func (h *hessian) sampleShifts(seed uint64) []float64 {
	noise := h.noise(seed)
	strengthErrors := h.solve(noise, sampleTolerance)

	shifts := noise // The noise has served, and its memory is reused.
	h.sumOverOpponents(strengthErrors, shifts)
	for i := range shifts {
		shifts[i] = shifts[i]/h.diagonal[i] - strengthErrors[anchorIndex]
	}
	return shifts
}

// noise draws a vector whose covariance is the Hessian. Solving for it gives one whose covariance is the inverse.
func (h *hessian) noise(seed uint64) []float64 {
	random := rand.NewPCG(seed, 1)
	noise := make([]float64, len(h.diagonal))
	for i := range noise {
		noise[i] = randomSign(random) * math.Sqrt(priorPrecision)
	}
	for _, e := range h.edges {
		term := randomSign(random) * math.Sqrt(e.weight)
		noise[e.a] += term
		noise[e.b] -= term
	}
	return noise
}

// randomSign returns -1 or 1. It uses arithmetic, since a branch would be mispredicted half of the time.
func randomSign(random *rand.PCG) float64 {
	topBit := random.Uint64() >> 63
	return float64(topBit)*2 - 1
}
