package tune

import (
	"math/rand/v2"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/stats/tuning"
)

// A search is all that a run's trials have shown. It is rebuilt from them when a run is resumed.
type search struct {
	plan  *Plan
	tuner *tuning.Tuner
	// trials are the tuning's, and checks those of all checks so far.
	trials  []trial
	checks  []trial
	history []Point
	// findings are nil until they are asked for, and again once a trial has been added.
	findings []tuning.Finding
}

func newSearch(plan *Plan) *search {
	var axes []tuning.Axis
	for _, parameter := range plan.Parameters {
		axes = append(axes, parameter.axis())
	}
	s := &search{plan: plan, tuner: tuning.New(axes)}
	s.history = []Point{s.point()}
	return s
}

func (s *search) games() int { return len(s.trials) * s.plan.gamesPerTrial() }

// propose gives the same values for the same number, as long as the results before it have been the same.
func (s *search) propose(number int) trial {
	proposed := trial{Number: number}
	for setting, positions := range s.tuner.Propose(rand.New(rand.NewPCG(uint64(s.plan.Seed), uint64(number)))) {
		for i, position := range positions {
			proposed.Values[setting] = append(proposed.Values[setting], s.plan.Parameters[i].value(position, playedPrecision))
		}
	}
	return proposed
}

func (s *search) add(finished trial) {
	if finished.Check != 0 {
		s.checks = append(s.checks, finished)
		return
	}
	s.trials = append(s.trials, finished)
	s.findings = nil
	var settings [2][]float64
	for setting, values := range finished.Values {
		for i, value := range values {
			settings[setting] = append(settings[setting], s.plan.Parameters[i].Position(value))
		}
	}
	hasMoved := s.tuner.Add(settings, finished.score())
	if hasMoved {
		s.history = append(s.history, s.point())
	}
}

// precisionIn keeps the digits that a window can tell apart, and one more.
func precisionIn(window tuning.Window) float64 {
	const parts = 100
	return (window.High() - window.Low()) / parts
}

func (s *search) point() Point {
	point := Point{Games: s.games()}
	for i, window := range s.tuner.Windows() {
		valueAt := func(position float64) float64 { return s.plan.Parameters[i].value(position, precisionIn(window)) }
		point.Windows = append(point.Windows,
			Window{Guess: valueAt(window.Guess), Low: valueAt(window.Low()), High: valueAt(window.High())})
	}
	return point
}

// answer takes as long as a fit does.
func (s *search) answer() []tuning.Finding {
	if s.findings == nil {
		s.findings = s.tuner.Answer()
	}
	return s.findings
}

// best leaves a start as it was written if the move from it is less than the games can tell.
func (s *search) best() []float64 {
	windows := s.tuner.Windows()
	best := s.plan.startValues()
	for i, finding := range s.answer() {
		parameter := s.plan.Parameters[i]
		precision := precisionIn(windows[i])
		if move := finding.Best - parameter.Position(parameter.Start); max(move, -move) >= precision {
			best[i] = parameter.value(finding.Best, precision)
		}
	}
	return best
}

// checksOf returns the trials that have checked some values since the tuning ended.
func (s *search) checksOf(best []float64) []trial {
	isOfOthers := func(check trial) bool { return check.Check != len(s.trials) || !slices.Equal(check.Values[0], best) }
	return slices.DeleteFunc(slices.Clone(s.checks), isOfOthers)
}

// nextNumber is above that of every trial in a list.
func nextNumber(trials []trial) int {
	next := 0
	for _, each := range trials {
		next = max(next, each.Number+1)
	}
	return next
}
