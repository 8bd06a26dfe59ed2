package tuning

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// These are standard deviations, in Elo, of what is assumed of the weights before they are pooled.
const (
	exploringSlope = 60.0
	finalSlope     = 100.0
	roughBend      = 100.0
	roughOther     = 10.0
)

const (
	// usualBend is the bend that is expected before any game.
	usualBend = 20.0
	leastBend = 1.0
	// usualShape is the size that is expected of a skew or a coupling, as a share of the bends.
	usualShape = 0.25

	// The first comparisons were made far from today's windows, so this share of them counts for less.
	earlyShare = 0.1
	// leastVariance keeps a comparison that looked like a foregone conclusion from throwing the fit, if it was not.
	leastVariance = 0.08
	// rowsAtOnce is how many comparisons are added to the information in one matrix product.
	rowsAtOnce = 256
)

// evidence is what the comparisons say about a model's weights, as a normal likelihood.
type evidence struct {
	information *mat.SymDense
	// pull is the information times the likeliest weights.
	pull *mat.VecDense
}

// fit takes one step of logistic regression from what the previous model had foreseen. Since a fit follows every few
// comparisons, that is enough. It returns false if the arithmetic fails.
//
// The priors come from the data: a first, rough solution says how large bends, skews and couplings seem to be among all
// parameters, and the second assumes that of each. So a bot whose parameters are independent and even pays little for
// the model's freedom.
func fit(windows []Window, history []comparison, previous *model, slopeDeviation float64) (*model, bool) {
	m := &model{windows: windows}
	known := m.gather(history, previous)
	priors := m.roughPriors(slopeDeviation)
	if !m.solve(known, priors) {
		return nil, false
	}
	bends := m.poolPriors(priors)
	if !m.solve(known, priors) {
		return nil, false
	}
	// A hill is assumed even where the games suggest a dip.
	for i, bend := range bends {
		m.weights.SetVec(m.bendAt(i), max(m.weights.AtVec(m.bendAt(i)), bend/2))
	}
	return m, true
}

func (m *model) gather(history []comparison, previous *model) evidence {
	size := m.size()
	known := evidence{information: mat.NewSymDense(size, nil), pull: mat.NewVecDense(size, nil)}
	rows := mat.NewDense(rowsAtOnce, size, nil)
	filled := 0
	// The noise is measured, since draws and the pairing of games make it less than a coin's. It starts from the worth of
	// a few pairs of coins.
	squaredErrors := 1.25
	foreseenVariance := 2.5
	for index, compared := range history {
		weight := min(1, float64(index+1)/(earlyShare*float64(len(history)))) * m.nearness(compared.settings)
		squaredErrors += weight * (compared.score - compared.expected) * (compared.score - compared.expected)
		foreseenVariance += weight * compared.expected * (1 - compared.expected)

		lead := previous.lead(compared.settings)
		expected := logistic(lead)
		variance := max(expected*(1-expected), leastVariance)
		terms := m.difference(compared.settings[0], compared.settings[1])
		known.pull.AddScaledVec(known.pull, weight*(variance*lead+compared.score-expected)/eloPerUnit, terms)
		terms.ScaleVec(math.Sqrt(weight*variance)/eloPerUnit, terms)
		rows.SetRow(filled, terms.RawVector().Data)
		filled++
		if filled == rowsAtOnce || index == len(history)-1 {
			known.information.SymRankK(known.information, 1, rows.Slice(0, filled, 0, size).T())
			filled = 0
		}
	}
	known.information.ScaleSym(foreseenVariance/squaredErrors, known.information)
	known.pull.ScaleVec(foreseenVariance/squaredErrors, known.pull)
	return known
}

// nearness is 1 for settings within the windows, and less the further outside they are.
func (m *model) nearness(settings [2][]float64) float64 {
	excess := 0.0
	for _, setting := range settings {
		for i, window := range m.windows {
			reaches := max((window.Guess-setting[i])/window.below, (setting[i]-window.Guess)/window.above)
			beyond := max(0, reaches-1)
			excess += beyond * beyond
		}
	}
	const steepness = 2
	return 1 / (1 + steepness*excess)
}

func (m *model) roughPriors(slopeDeviation float64) []normal {
	priors := make([]normal, m.size())
	for index := range priors {
		priors[index] = normal{variance: roughOther * roughOther}
	}
	for i := range m.windows {
		priors[m.slopeAt(i)] = normal{variance: slopeDeviation * slopeDeviation}
		priors[m.bendAt(i)] = normal{mean: usualBend, variance: roughBend * roughBend}
	}
	return priors
}

// solve sets the weights and their covariance.
func (m *model) solve(known evidence, priors []normal) bool {
	information := mat.NewSymDense(len(priors), nil)
	information.CopySym(known.information)
	pull := mat.VecDenseCopyOf(known.pull)
	for index, prior := range priors {
		information.SetSym(index, index, information.At(index, index)+1/prior.variance)
		pull.SetVec(index, pull.AtVec(index)+prior.mean/prior.variance)
	}
	var factors mat.Cholesky
	m.covariance = &mat.SymDense{}
	if !factors.Factorize(information) || factors.InverseTo(m.covariance) != nil {
		return false
	}
	m.weights = &mat.VecDense{}
	m.weights.MulVec(m.covariance, pull)
	return true
}

// poolPriors replaces the rough priors, with which the model has been solved. It returns the bends that it expects.
func (m *model) poolPriors(priors []normal) []float64 {
	evidenceOf := func(index int) normal { return m.weight(index).without(priors[index]) }
	for i := range m.windows {
		m.bendEvidence = append(m.bendEvidence, evidenceOf(m.bendAt(i)))
	}
	bends := make([]float64, len(m.windows))
	for i, belief := range poolPositive(m.bendEvidence, usualBend) {
		bends[i] = max(belief.mean, leastBend)
		priors[m.bendAt(i)] = belief.without(m.bendEvidence[i]).bounded()
	}

	// A skew is measured in its parameter's bend, and a coupling in those of both.
	var skews, couplings []scaledWeight
	for i, bend := range bends {
		skews = append(skews, scaledWeight{index: m.skewAt(i), unit: bend})
		for j := 0; j < i && m.isCoupled(); j++ {
			couplings = append(couplings, scaledWeight{index: m.couplingAt(i, j), unit: math.Sqrt(bend * bends[j])})
		}
	}
	for _, kind := range [][]scaledWeight{skews, couplings} {
		var shares []normal
		for _, weight := range kind {
			shares = append(shares, evidenceOf(weight.index).times(1/weight.unit))
		}
		size := commonSize(shares, usualShape)
		for _, weight := range kind {
			priors[weight.index] = normal{variance: size * size}.times(weight.unit)
		}
	}
	return bends
}

// A scaledWeight is one that is expected to be in proportion to a unit.
type scaledWeight struct {
	index int
	unit  float64
}
