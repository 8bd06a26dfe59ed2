package tuning

import (
	"math"
	"slices"
)

const (
	// usualMove is the distance from the start to the best value that is expected before any game.
	usualMove = 0.03
	// A parameter matters if an effect of it is clearScore standard errors from 0. Several are looked at, of many
	// parameters, so the usual two would name idle ones too often.
	clearScore = 3.0
)

// A Finding is the tuner's answer for one parameter.
type Finding struct {
	Best float64
	// Gain is the Elo that the model gives for the move from the start, with all others at their best.
	Gain float64
	// Matters is true if the games show that its value has an effect, whether or not the start was the best.
	Matters bool
}

// Answer moves a parameter from its start only as far as the evidence goes. If the games cannot tell the start from
// the peak, that is not at all.
func (t *Tuner) Answer() []Finding {
	start := make([]float64, len(t.axes))
	findings := make([]Finding, len(t.axes))
	for i, axis := range t.axes {
		start[i] = axis.Start
		findings[i].Best = axis.Start
	}
	if t.model == nil {
		return findings
	}
	final, isFitted := fit(t.windows, t.history, t.model, finalSlope)
	if !isFitted {
		final = t.model
	}

	best := t.drawnTowardsStart(final, start)
	if !final.canTellApart(best, start) {
		best = start
	}
	for i := range findings {
		gain := final.gain(best, replaced(best, i, start[i]))
		window := t.windows[i]
		across := final.gain(replaced(best, i, window.High()), replaced(best, i, window.Low()))
		bend := final.bendEvidence[i]
		bend.mean = max(bend.mean, 0)
		strongest := max(gain.squaredScore(), across.squaredScore(), bend.squaredScore())
		findings[i] = Finding{Best: best[i], Gain: gain.mean, Matters: strongest > clearScore*clearScore}
	}
	return findings
}

// drawnTowardsStart shortens each move from the start to the peak by as much as it may be noise.
func (t *Tuner) drawnTowardsStart(final *model, start []float64) []float64 {
	peak := final.peak(finalCaution)
	moves := make([]normal, len(peak))
	for i := range peak {
		// An error in the slope moves the top of a hill by that error over twice the bend.
		errorPerSlope := t.windows[i].halfWidth() / (2 * final.cautiousBend(i, 1))
		moves[i] = final.weight(final.slopeAt(i)).times(errorPerSlope)
		moves[i].mean = peak[i] - start[i]
	}
	best := make([]float64, len(peak))
	for i, move := range poolAroundZero(moves, usualMove) {
		best[i] = t.axes[i].round(start[i] + move.mean)
	}
	for i, axis := range t.axes {
		if !axis.isCoarse() {
			continue
		}
		best[i] = axis.round(peak[i])
		if gain := final.gain(best, replaced(best, i, start[i])); gain.mean < gain.deviation() {
			best[i] = start[i]
		}
	}
	return best
}

// canTellApart reports whether the gain over the start, or the slopes at the start, are more than noise would give.
// The best setting was picked from as many directions as there are parameters, and the thresholds allow for that.
func (m *model) canTellApart(best, start []float64) bool {
	const (
		nudge = 1e-4
		// These count standard deviations above the mean of a chi-squared distribution.
		gainMargin  = 1.5
		slopeMargin = 5
		// plainGain is more Elo than noise gives, beyond two standard errors.
		plainGain = 15
	)
	count := float64(len(start))
	threshold := func(margin float64) float64 { return count + margin*math.Sqrt(2*count) }
	slopes := 0.0
	for i, value := range start {
		slopes += m.gain(replaced(start, i, value+nudge), replaced(start, i, value-nudge)).squaredScore()
	}
	gain := m.gain(best, start)
	isPlain := gain.mean > plainGain+2*gain.deviation()
	return isPlain || gain.squaredScore() > threshold(gainMargin) || slopes > threshold(slopeMargin)
}

func replaced(setting []float64, i int, value float64) []float64 {
	changed := slices.Clone(setting)
	changed[i] = value
	return changed
}
