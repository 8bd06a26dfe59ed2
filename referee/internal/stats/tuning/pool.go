package tuning

import (
	"math"
	"slices"
)

// A normal is what is believed of one number.
type normal struct {
	mean     float64
	variance float64
}

func (n normal) deviation() float64 { return math.Sqrt(n.variance) }

// squaredScore is the square of how many standard deviations the mean lies from 0.
func (n normal) squaredScore() float64 {
	if n.variance <= 0 {
		return 0
	}
	return n.mean * n.mean / n.variance
}

func (n normal) times(factor float64) normal {
	return normal{mean: n.mean * factor, variance: n.variance * factor * factor}
}

// with joins two independent beliefs.
func (n normal) with(other normal) normal {
	variance := 1 / (1/n.variance + 1/other.variance)
	return normal{mean: variance * (n.mean/n.variance + other.mean/other.variance), variance: variance}
}

// without returns the belief that, joined with a part, gives this one's mean and as nearly as it can its variance.
func (n normal) without(part normal) normal {
	const leastPrecision = 1e-7
	precision := max(1/n.variance-1/part.variance, leastPrecision)
	pull := n.mean*(precision+1/part.variance) - part.mean/part.variance
	return normal{mean: pull / precision, variance: 1 / precision}
}

// bounded makes a prior for a bend that cannot pull the fit far, whatever the evidence was.
func (n normal) bounded() normal {
	const (
		lowestMean   = -100
		highestMean  = 3000
		mostVariance = 1e5
	)
	if n.variance > mostVariance {
		n = normal{mean: n.mean * mostVariance / n.variance, variance: mostVariance}
	}
	n.mean = max(lowestMean, min(n.mean, highestMean))
	return n
}

// logLikelihood says how well a prior explains some evidence, up to a constant.
func (n normal) logLikelihood(seen normal) float64 {
	variance := n.variance + seen.variance
	return -((seen.mean-n.mean)*(seen.mean-n.mean)/variance + math.Log(variance)) / 2
}

// toShares turns logarithms into shares that add up to 1, and returns the logarithm of what they did add up to.
func toShares(logarithms []float64) float64 {
	greatest := slices.Max(logarithms)
	sum := 0.0
	for i := range logarithms {
		logarithms[i] = math.Exp(logarithms[i] - greatest)
		sum += logarithms[i]
	}
	for i := range logarithms {
		logarithms[i] /= sum
	}
	return greatest + math.Log(sum)
}

// A population is one guess at how some numbers are spread: a mixture of normal parts.
type population struct {
	parts     []normal
	logShares []float64
	// logPrior is how plausible the guess is.
	logPrior float64
}

// moments add up a mixture.
type moments struct {
	mean   float64
	square float64
}

func (m *moments) add(share float64, part normal) {
	m.mean += share * part.mean
	m.square += share * (part.variance + part.mean*part.mean)
}

func (m moments) normal() normal {
	const leastVariance = 1e-12
	return normal{mean: m.mean, variance: max(m.square-m.mean*m.mean, leastVariance)}
}

// pool returns what to believe of each number, given that all come from one of some populations.
func pool(seen []normal, populations []population) []normal {
	plausibility := make([]float64, len(populations))
	beliefs := make([][]normal, len(populations))
	for p, guess := range populations {
		plausibility[p] = guess.logPrior
		shares := make([]float64, len(guess.parts))
		for _, number := range seen {
			for i, part := range guess.parts {
				shares[i] = guess.logShares[i] + part.logLikelihood(number)
			}
			plausibility[p] += toShares(shares)
			var belief moments
			for i, part := range guess.parts {
				belief.add(shares[i], part.with(number))
			}
			beliefs[p] = append(beliefs[p], belief.normal())
		}
	}

	toShares(plausibility)
	pooled := make([]normal, len(seen))
	for i := range seen {
		var belief moments
		for p := range populations {
			belief.add(plausibility[p], beliefs[p][i])
		}
		pooled[i] = belief.normal()
	}
	return pooled
}

// poolPositive is for numbers above 0, which may differ from each other by a factor of a hundred.
func poolPositive(seen []normal, usual float64) []normal {
	const (
		logSpacing       = 0.9
		relativeVariance = 0.2
	)
	var populations []population
	for typical := usual / 10; typical < usual*10; typical *= 2 {
		guess := population{logPrior: -math.Pow(math.Log(typical/usual), 2) / 2}
		for steps := -3.0; steps <= 3; steps++ {
			value := typical * math.Exp(steps*logSpacing)
			guess.parts = append(guess.parts, normal{mean: value, variance: relativeVariance * value * value})
			guess.logShares = append(guess.logShares, -steps*steps/4)
		}
		populations = append(populations, guess)
	}
	return pool(seen, populations)
}

// poolAroundZero is for numbers of which most have one size, and a few are much larger.
func poolAroundZero(seen []normal, usualSize float64) []normal {
	const (
		logSpread    = 1.5
		outlierShare = 0.15
		outlierSize  = 4
	)
	var populations []population
	for steps := -2.0; steps <= 2; steps += 1.0 / 3 {
		most := normal{variance: 1}.times(usualSize * math.Exp(steps*logSpread))
		populations = append(populations, population{
			parts:     []normal{most, most.times(outlierSize)},
			logShares: []float64{math.Log(1 - outlierShare), math.Log(outlierShare)},
			logPrior:  -steps * steps / 2,
		})
	}
	return pool(seen, populations)
}

// commonSize estimates the standard deviation of some numbers around 0.
func commonSize(seen []normal, usualSize float64) float64 {
	const logSpread = 1.2
	var sizes, shares []float64
	for steps := -2.0; steps <= 1.5; steps += 0.25 {
		size := usualSize * math.Exp(steps*logSpread)
		plausibility := -steps * steps / 2
		for _, number := range seen {
			plausibility += normal{variance: size * size}.logLikelihood(number)
		}
		sizes = append(sizes, size)
		shares = append(shares, plausibility)
	}
	toShares(shares)
	expected := 0.0
	for i, size := range sizes {
		expected += shares[i] * size
	}
	return expected
}
