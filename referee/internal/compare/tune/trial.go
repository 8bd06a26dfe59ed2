package tune

import (
	"errors"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A trial is one comparison of two settings. Its arrays have an entry for each. A folder stores it as one line.
type trial struct {
	Number int `json:"trial"`
	// Check is 0 in the tuning. In a check it is the number of trials that the tuning had, and the first setting is the
	// tuned one and the second the start.
	Check  int          `json:"check,omitempty"`
	Values [2][]float64 `json:"values"`
	// HalfPoints are from 0 to 4. Against itself, the two add up to 4.
	HalfPoints [2]int `json:"half_points"`
	// IsAlike is set if it made no difference to any answer which setting played.
	IsAlike bool    `json:"alike,omitempty"`
	Faults  []fault `json:"faults,omitempty"`
}

// A fault is a game that one of the settings lost by failing.
type fault struct {
	Setting int        `json:"setting"`
	Kind    game.Cause `json:"kind"`
	Turn    int        `json:"turn"`
	Text    string     `json:"text"`
	// Error is the line of its stderr that names the cause.
	Error string `json:"error,omitempty"`
	// Replay is the name of the game's file, if that was kept.
	Replay string `json:"replay,omitempty"`
}

// score is the first setting's share. Against a panel, it is a half if both did equally well.
func (t trial) score() float64 {
	return 0.5 + float64(t.HalfPoints[0]-t.HalfPoints[1])/(2*mostHalfPoints)
}

func (t trial) hasFault(setting int) bool {
	return slices.ContainsFunc(t.Faults, func(f fault) bool { return f.Setting == setting })
}

// check makes sure that a stored trial is safe to compute with.
func (t trial) check(parameters []Parameter) error {
	for setting, values := range t.Values {
		if len(values) != len(parameters) {
			return errors.New("it does not have a value for each parameter")
		}
		for i, value := range values {
			if value < parameters[i].Min || value > parameters[i].Max {
				return errors.New("a value is outside its range")
			}
		}
		if t.HalfPoints[setting] < 0 || t.HalfPoints[setting] > mostHalfPoints {
			return errors.New("its points are not those of a pair")
		}
	}
	if slices.ContainsFunc(t.Faults, func(f fault) bool { return f.Setting != 0 && f.Setting != 1 }) {
		return errors.New("a fault is of neither setting")
	}
	return nil
}
