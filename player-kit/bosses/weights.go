package bosses

import (
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode"
)

// weights are the numbers that steer the admiral. Unless a comment says otherwise, each is a gain or a cost in life.
// They come from self-play. The fields are exported so that variables can set them by reflection.
type weights struct {
	// Kill is the extra gain from sinking the enemy.
	Kill float64
	// Death is the extra cost of being sunk.
	Death float64
	// LowLife makes damage cost more, the less life is left.
	LowLife float64

	// TorpedoCost is the cost of using up a torpedo.
	TorpedoCost float64
	// TriggerCost is the cost of using up a mine.
	TriggerCost float64
	// SilenceCost is the cost of using up a silence.
	SilenceCost float64
	// Standstill is the cost of a turn without a MOVE, which charges nothing.
	Standstill float64
	// InfoGained is the gain from each bit of information that an explosion gives about the enemy's cell.
	InfoGained float64
	// InfoLeaked is the cost of each bit of information that the enemy has about the admiral's cell after this turn.
	InfoLeaked float64

	// AimThreshold is the share of a direct hit that the enemy must expect before it fires at all.
	AimThreshold float64
	// AimSpan is how much more it must expect before it is sure to fire.
	AimSpan float64
	// Threat scales the damage that the enemy's next turn may do.
	Threat float64
	// SilentApproach is the probability that the enemy uses a silence to come into range.
	SilentApproach float64

	// StepMines scales the damage that the enemy's mines could do at each step of the lookahead.
	StepMines float64
	// StepMinesWhenSeen adds to StepMines, as far as the enemy knows the admiral's cell.
	StepMinesWhenSeen float64
	// StepTorpedoesWhenSeen does the same for the enemy's torpedoes.
	StepTorpedoesWhenSeen float64
	// StepChase is the cost of a step far from an enemy whose cell is known.
	StepChase float64
	// StepInfoLeaked is InfoLeaked for each step.
	StepInfoLeaked float64
	// StepExits is the cost of each free cell beside a step. It makes the admiral follow walls.
	StepExits float64
	// StepOwnMines is the cost of a step through water that the admiral has mined already.
	StepOwnMines float64
	// Horizon is how many steps the whole lookahead is worth, once later steps have been discounted.
	Horizon float64

	// Urgency adds to StepChase as the game goes on without a lead.
	Urgency float64
	// InRange is the gain from ending a turn in range of the enemy, with a torpedo ready or nearly so.
	InRange float64
	// HalfHiddenCells is how many other cells the enemy must consider for the admiral to be half hidden.
	HalfHiddenCells float64
	// Surfacing scales the cost of the next surfacing.
	Surfacing float64
	// SurfacingDecay is the number of moves over which that cost falls by a factor of e.
	SurfacingDecay float64

	// ChargeSilence is the priority of charging the silence. A mine has priority 1.
	ChargeSilence float64
	// ChargeSilenceWhenSeen adds to ChargeSilence, as far as the enemy knows the admiral's cell.
	ChargeSilenceWhenSeen float64
	// ChargeSonar is the priority of charging the sonar, for each bit of information that it would give.
	ChargeSonar float64
	// ChargeProgress adds to any device's priority, as far as it is charged already.
	ChargeProgress float64
	// ChargeMineDrop is how much a mine's priority drops for each one that is laid already.
	ChargeMineDrop float64

	// SonarMinBits is the information that a sonar must give to be used.
	SonarMinBits float64
	// MineMinCells is the number of new cells that a mine must cover to be laid.
	MineMinCells float64
}

func tunedWeights() weights {
	return weights{
		Kill:    1.9,
		Death:   13,
		LowLife: 1.7,

		TorpedoCost: 0.74,
		TriggerCost: 0.56,
		SilenceCost: 1.8,
		Standstill:  0.25,
		InfoGained:  0.04,
		InfoLeaked:  0.058,

		AimThreshold:   0.135,
		AimSpan:        0.37,
		Threat:         1,
		SilentApproach: 0.058,

		StepMines:             0.038,
		StepMinesWhenSeen:     1,
		StepTorpedoesWhenSeen: 0.02,
		StepChase:             0.041,
		StepInfoLeaked:        0.027,
		StepExits:             0.0004,
		StepOwnMines:          0.038,
		Horizon:               6.1,

		Urgency:         0.034,
		InRange:         0.08,
		HalfHiddenCells: 5.7,
		Surfacing:       0.79,
		SurfacingDecay:  88,

		ChargeSilence:         1.05,
		ChargeSilenceWhenSeen: 1.25,
		ChargeSonar:           0.58,
		ChargeProgress:        0.125,
		ChargeMineDrop:        0.01,

		SonarMinBits: 0.33,
		MineMinCells: 5.1,
	}
}

// withVariables replaces each weight whose variable holds a positive number.
func (w weights) withVariables(getenv func(name string) string) weights {
	fields := reflect.ValueOf(&w).Elem()
	for i := range fields.NumField() {
		value, err := strconv.ParseFloat(getenv(variableOf(fields.Type().Field(i).Name)), 64)
		if err == nil && value > 0 && !math.IsInf(value, 0) {
			fields.Field(i).SetFloat(value)
		}
	}
	return w
}

// variableOf turns LowLife into ADMIRAL_LOW_LIFE.
func variableOf(field string) string {
	var name strings.Builder
	name.WriteString("ADMIRAL")
	for _, letter := range field {
		if unicode.IsUpper(letter) {
			name.WriteByte('_')
		}
		name.WriteRune(unicode.ToUpper(letter))
	}
	return name.String()
}
