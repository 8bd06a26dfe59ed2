package tuning

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

const (
	// eloPerUnit converts the logarithm of the odds to Elo.
	eloPerUnit = 400 / math.Ln10
	// maxLead, in those units, keeps a model's wild guess far outside its window from counting as a certainty.
	maxLead = 6
	// With more parameters than maxCoupled, the model takes them to be independent. The terms would be too many.
	maxCoupled = 20

	// A step to the peak takes each curvature to be greater than its estimate, by this many standard errors. One that
	// was too small would overshoot by far more than one that is too great falls short.
	exploringCaution = 0.7
	finalCaution     = 0.5
	// maxSkew limits how lopsided a parameter is taken to be, as a share of its bend.
	maxSkew = 0.7
	// peakRounds is how often the search for the peak goes through all parameters.
	peakRounds = 30
)

// A model gives the strength of a setting, up to a constant. With t the distance of a value from its window's guess, in
// half widths of that window, each parameter adds
//
//	slope·t − bend·t² − skew·t·|t|
//
// which is a hill that may be steeper on one side. Each two parameters add coupling·t₁·t₂.
type model struct {
	windows []Window
	// weights has all slopes, then all bends, all skews and all couplings. covariance is theirs.
	weights    *mat.VecDense
	covariance *mat.SymDense
	// bendEvidence is what the games alone say of each bend, with no prior.
	bendEvidence []normal
}

func (m *model) slopeAt(i int) int { return i }
func (m *model) bendAt(i int) int  { return len(m.windows) + i }
func (m *model) skewAt(i int) int  { return 2*len(m.windows) + i }

// couplingAt needs i > j. With i = 1 and j = 0, it is the first coupling.
func (m *model) couplingAt(i, j int) int { return 3*len(m.windows) + i*(i-1)/2 + j }

func (m *model) isCoupled() bool { return len(m.windows) <= maxCoupled }

func (m *model) size() int {
	if m.isCoupled() {
		return m.couplingAt(len(m.windows), 0)
	}
	return m.couplingAt(1, 0)
}

// addTerms adds a multiple of what each weight is multiplied by in a setting's strength.
func (m *model) addTerms(terms, setting []float64, factor float64) {
	distances := make([]float64, len(setting))
	for i, window := range m.windows {
		t := (setting[i] - window.Guess) / window.halfWidth()
		distances[i] = t
		terms[m.slopeAt(i)] += factor * t
		terms[m.bendAt(i)] -= factor * t * t
		terms[m.skewAt(i)] -= factor * t * math.Abs(t)
		if !m.isCoupled() {
			continue
		}
		couplings := terms[m.couplingAt(i, 0):]
		for j, other := range distances[:i] {
			couplings[j] += factor * t * other
		}
	}
}

// difference returns the terms of the first setting less those of the second.
func (m *model) difference(first, second []float64) *mat.VecDense {
	terms := make([]float64, m.size())
	m.addTerms(terms, first, 1)
	m.addTerms(terms, second, -1)
	return mat.NewVecDense(len(terms), terms)
}

// lead is the logarithm of the odds of the first setting. It is 0 for a nil model.
func (m *model) lead(settings [2][]float64) float64 {
	if m == nil {
		return 0
	}
	elo := mat.Dot(m.difference(settings[0], settings[1]), m.weights)
	return max(-maxLead, min(elo/eloPerUnit, maxLead))
}

// gain is how much stronger one setting is than another.
func (m *model) gain(setting, over []float64) normal {
	terms := m.difference(setting, over)
	return normal{mean: mat.Dot(terms, m.weights), variance: mat.Inner(terms, m.covariance, terms)}
}

func (m *model) weight(index int) normal {
	return normal{mean: m.weights.AtVec(index), variance: m.covariance.At(index, index)}
}

// curvatures give the Elo that a parameter loses at a distance of 1 from its peak, on each side.
func (m *model) curvatures(i int) (below, above float64) {
	const leastShare = 1.0 / 8
	bend := m.weights.AtVec(m.bendAt(i))
	skew := m.weights.AtVec(m.skewAt(i))
	scale := m.windows[i].halfWidth() * m.windows[i].halfWidth()
	return max(bend-skew, leastShare*bend) / scale, max(bend+skew, leastShare*bend) / scale
}

func (m *model) cautiousBend(i int, caution float64) float64 {
	bend := m.weight(m.bendAt(i))
	return bend.mean + caution*bend.deviation()
}

// peak returns the strongest setting within the windows. It finds it one parameter at a time.
func (m *model) peak(caution float64) []float64 {
	peak := make([]float64, len(m.windows))
	distances := make([]float64, len(m.windows))
	for range peakRounds {
		for i, window := range m.windows {
			slope := m.slopeGiven(i, distances)
			bend := m.cautiousBend(i, caution)
			skew := max(-maxSkew*bend, min(m.weights.AtVec(m.skewAt(i)), maxSkew*bend))
			top := slope / (2 * (bend + skew*math.Copysign(1, slope)))
			peak[i] = max(window.Low(), min(window.Guess+top*window.halfWidth(), window.High()))
			distances[i] = (peak[i] - window.Guess) / window.halfWidth()
		}
	}
	return peak
}

// slopeGiven is a parameter's slope at its guess, when the others are at some distances from theirs.
func (m *model) slopeGiven(i int, distances []float64) float64 {
	slope := m.weights.AtVec(m.slopeAt(i))
	for j, distance := range distances {
		if j != i && m.isCoupled() {
			slope += m.weights.AtVec(m.couplingAt(max(i, j), min(i, j))) * distance
		}
	}
	return slope
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
