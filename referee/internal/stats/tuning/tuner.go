// Package tuning finds the best values of a bot's parameters from noisy comparisons. It does no I/O.
//
// The tuner draws two settings from a window around its guess, and is told how they scored against each other. Now and
// then it fits a model to the comparisons so far, moves its guess towards the model's peak, and resizes the window so
// that every edge costs about the same. So it needs no step sizes, and need not know how many games there will be.
//
// Every parameter runs from 0 to 1 here, and a setting has a value for each. Strength is in Elo.
//
// The constants were chosen on the landscapes in this package's tests.
package tuning

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// The model is first fitted after firstFit comparisons, and again whenever their number has grown by fitGrowth. So
	// all fits together take only a few times as long as the last.
	firstFit  = 24
	fitGrowth = 1.15

	// A window reaches firstReach to each side at first. It may reach maxReach at most, and less as evidence grows, since
	// the model fits a small window better than a large one.
	firstReach     = 0.3
	maxReach       = 0.4
	minReach       = 1e-5
	reachDecay     = 0.1
	reachDecayFrom = 100
	// One fit changes a reach only within these factors.
	mostShrinking = 0.7
	mostGrowth    = 1.3
	// A value at a window's edge should cost edgeCost, unless all edges together would then cost more than totalEdgeCost.
	edgeCost      = 90.0
	totalEdgeCost = 3000.0
	// moveShare is how much of the way to the peak the guess goes after a fit.
	moveShare = 0.7

	// While evidence is scarce, values are drawn near the edges, where they show the slope best. The pull is halved at
	// edgePullHalvedAt comparisons for each parameter, since values in between show the shape.
	edgePull         = 0.6
	edgePullHalvedAt = 200
	// leastSideShare is the share of a window that each of the two settings has at least.
	leastSideShare = 0.2
)

// An Axis is one parameter.
type Axis struct {
	Start float64
	// Step is the longest distance between neighbouring values of an integer, and otherwise 0.
	Step float64
	// Round returns the nearest value that the parameter can have. It may be nil if all can be had.
	Round func(float64) float64
}

// isCoarse is true for an integer with so few values that all of them are always tried.
func (a Axis) isCoarse() bool {
	const mostValues = 6
	return a.Step >= 1.0/(mostValues-1)
}

// leastReach keeps enough of an integer's values in its window to show a hill.
func (a Axis) leastReach() float64 {
	const steps = 1.5
	if a.isCoarse() {
		return 1
	}
	return max(minReach, steps*a.Step)
}

func (a Axis) round(value float64) float64 {
	if a.Round == nil {
		return value
	}
	return a.Round(value)
}

// A Window is where one parameter's values are being drawn from.
type Window struct {
	Guess float64
	// below and above are how far it reaches from the guess, unless the range ends sooner.
	below float64
	above float64
}

// Low is the window's lower edge.
func (w Window) Low() float64 { return max(0, w.Guess-w.below) }

// High is the window's upper edge.
func (w Window) High() float64 { return min(1, w.Guess+w.above) }

func (w Window) halfWidth() float64 { return (w.High() - w.Low()) / 2 }

// A comparison is the result of two settings against each other.
type comparison struct {
	settings [2][]float64
	// score is the first setting's share of the points, and expected what the model had foreseen.
	score    float64
	expected float64
}

// A Tuner is one search. Given the same comparisons in the same order, it comes to the same state.
type Tuner struct {
	axes    []Axis
	windows []Window
	history []comparison
	nextFit int
	// model is nil before the first fit.
	model *model
}

// New returns a tuner whose guess is the start.
func New(axes []Axis) *Tuner {
	t := &Tuner{axes: axes, nextFit: firstFit}
	for _, axis := range axes {
		reach := max(firstReach, axis.leastReach())
		t.windows = append(t.windows, Window{Guess: axis.Start, below: reach, above: reach})
	}
	return t
}

// Windows has one for each parameter.
func (t *Tuner) Windows() []Window { return slices.Clone(t.windows) }

func (t *Tuner) comparisonsEach() float64 { return float64(len(t.history)) / float64(len(t.axes)) }

// Propose draws the next two settings. In each parameter they lie on opposite sides of the guess, which shows the
// slope, and at different distances from it, which shows the curvature.
func (t *Tuner) Propose(random *rand.Rand) [2][]float64 {
	pull := edgePull / (1 + t.comparisonsEach()/edgePullHalvedAt)
	settings := [2][]float64{make([]float64, len(t.axes)), make([]float64, len(t.axes))}
	for i, window := range t.windows {
		margin := leastSideShare * (window.High() - window.Low())
		middle := max(window.Low()+margin, min(window.Guess, window.High()-margin))
		towards := func(edge float64) float64 {
			return t.axes[i].round(middle + (edge-middle)*math.Pow(random.Float64(), 1-pull))
		}
		lower := random.IntN(2)
		settings[lower][i] = towards(window.Low())
		settings[1-lower][i] = towards(window.High())
	}
	return settings
}

// Add takes the first setting's share of the points. It reports whether the windows have moved.
func (t *Tuner) Add(settings [2][]float64, score float64) bool {
	expected := logistic(t.model.lead(settings))
	t.history = append(t.history, comparison{settings: settings, score: score, expected: expected})
	if len(t.history) < t.nextFit {
		return false
	}
	const leastGap = 4
	t.nextFit = int(float64(len(t.history))*fitGrowth) + leastGap
	fitted, isFitted := fit(t.windows, t.history, t.model, exploringSlope)
	if !isFitted {
		return false
	}
	t.model = fitted
	t.moveWindows()
	return true
}

func (t *Tuner) moveWindows() {
	peak := t.model.peak(exploringCaution)
	cost := min(edgeCost, totalEdgeCost/float64(len(t.axes)))
	longest := maxReach * math.Pow(1+t.comparisonsEach()/reachDecayFrom, -reachDecay)
	moved := make([]Window, len(t.windows))
	for i, window := range t.windows {
		resize := func(reach, curvature float64) float64 {
			wanted := math.Sqrt(cost / curvature)
			allowed := max(reach*mostShrinking, min(wanted, reach*mostGrowth))
			return max(min(allowed, longest), t.axes[i].leastReach())
		}
		curvatureBelow, curvatureAbove := t.model.curvatures(i)
		moved[i] = Window{
			Guess: window.Guess + moveShare*(peak[i]-window.Guess),
			below: resize(window.below, curvatureBelow),
			above: resize(window.above, curvatureAbove),
		}
	}
	t.windows = moved
}
