package tune

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
)

const (
	// A region of one parameter's values is blamed if it has regionShare of the settings that failed, those are at least
	// fewestFailures, and settings fail blameFactor times as often inside it as outside.
	regionShare    = 0.95
	fewestFailures = 5
	blameFactor    = 10
)

// A FaultReport is about the tuning's games that the bot lost by failing.
type FaultReport struct {
	Games  int                `json:"games"`
	ByKind map[game.Cause]int `json:"by_kind"`
	// Region is nil if the faults do not go with one end of a parameter's range.
	Region *FaultRegion `json:"region,omitempty"`
	// Example says how the first went, and Replay is its file.
	Example string `json:"example"`
	Replay  string `json:"replay,omitempty"`
}

// A FaultRegion is one end of a parameter's range.
type FaultRegion struct {
	Parameter string `json:"parameter"`
	// Side is "at least" or "at most".
	Side  string  `json:"side"`
	Value float64 `json:"value"`
	// Share is that of the settings in the region with which the bot failed.
	Share float64 `json:"share"`
}

func (s *search) faultReport(dir string) *FaultReport {
	report := &FaultReport{ByKind: map[game.Cause]int{}}
	var failed, sound [][]float64
	for _, each := range s.trials {
		for _, failure := range each.Faults {
			if report.Games == 0 {
				report.setExample(dir, failure, s.plan.assignments(each.Values[failure.Setting]))
			}
			report.Games++
			report.ByKind[failure.Kind]++
		}
		for setting, values := range each.Values {
			switch {
			case each.hasFault(setting):
				failed = append(failed, values)
			case s.plan.opponents() > 0 || !each.hasFault(1-setting):
				// If the other setting failed first, this one was not put to the test.
				sound = append(sound, values)
			}
		}
	}
	if report.Games == 0 {
		return nil
	}
	report.Region = blame(s.plan.Parameters, failed, sound)
	return report
}

func (r *FaultReport) setExample(dir string, first fault, assignments []string) {
	r.Example = fmt.Sprintf("With %s, on turn %d: %s", listFew(assignments), first.Turn, first.Text)
	if first.Error != "" {
		r.Example += "; " + first.Error
	}
	if first.Replay != "" {
		r.Replay = filepath.Join(dir, ReplayDir, first.Replay)
	}
}

// blame returns the region that sets the failed settings apart best, or nil if none does.
func blame(parameters []Parameter, failed, sound [][]float64) *FaultRegion {
	if len(failed) < fewestFailures {
		return nil
	}
	var worst *FaultRegion
	for i, parameter := range parameters {
		// With a sign of -1, "at most" becomes "at least".
		for _, sign := range []float64{1, -1} {
			region := regionOf(signedColumn(failed, i, sign), signedColumn(sound, i, sign))
			if region == nil || (worst != nil && worst.Share >= region.Share) {
				continue
			}
			worst = &FaultRegion{Parameter: parameter.Name, Side: "at least", Value: sign * region.Value, Share: region.Share}
			if sign < 0 {
				worst.Side = "at most"
			}
		}
	}
	return worst
}

func signedColumn(settings [][]float64, i int, sign float64) []float64 {
	column := make([]float64, len(settings))
	for row, values := range settings {
		column[row] = sign * values[i]
	}
	slices.Sort(column)
	return column
}

// regionOf takes sorted values, and looks for a region of high ones. It sets only the Value and the Share.
func regionOf(failed, sound []float64) *FaultRegion {
	edge := failed[int((1-regionShare)*float64(len(failed)))]
	failedOutside, _ := slices.BinarySearch(failed, edge)
	soundOutside, _ := slices.BinarySearch(sound, edge)
	failedInside := len(failed) - failedOutside
	inside := float64(failedInside) / float64(failedInside+len(sound)-soundOutside)
	// One failure is added outside, so that a few values there cannot prove much.
	outside := float64(failedOutside+1) / float64(failedOutside+soundOutside+1)
	if inside < blameFactor*outside {
		return nil
	}
	return &FaultRegion{Value: edge, Share: inside}
}
