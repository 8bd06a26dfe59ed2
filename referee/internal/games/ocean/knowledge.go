package ocean

import (
	"math"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

// knowledge is what one seat knows of its enemy. It learns each fact when the protocol delivers it, so it finds out
// what its own turn achieved only after the enemy's next turn.
type knowledge struct {
	tracker   *sdk.Tracker
	enemyLife int
	// pendingSonar is the seat's sonar whose answer has not come yet, if there is one.
	pendingSonar *ocean.Event
	// lastSonar is the latest one whose answer has come, if there is one.
	lastSonar *ocean.Event
}

// noteOwnEvent takes in an event of the seat's own turn.
func (k *knowledge) noteOwnEvent(event *ocean.Event) {
	if event.Type == sonarEvent {
		k.pendingSonar = event
	}
	k.tracker.Attacked(orderOf(event))
}

// receiveInput takes in what the seat is told after the enemy's turn. It returns the sonar that this answers, or nil.
func (k *knowledge) receiveInput(enemyEvents []*ocean.Event, enemyLife int) *ocean.Event {
	answeredSonar := k.pendingSonar
	k.pendingSonar = nil
	if answeredSonar != nil {
		k.lastSonar = answeredSonar
		k.tracker.Swept(answeredSonar.Sector, foundEnemy(answeredSonar))
	}
	for _, event := range enemyEvents {
		k.tracker.Acted(orderOf(event))
	}
	k.enemyLife = enemyLife
	k.tracker.SawLife(enemyLife)
	return answeredSonar
}

// orderOf returns the order behind an event. That includes its secret parts, but the tracker reads only public ones.
func orderOf(event *ocean.Event) ocean.Order {
	at := pointOf(event)
	direction, _ := maps.ParseDirection(event.Direction) // An order that has no direction ignores it.
	return ocean.Order{Verb: trackedVerbOf(event), Direction: direction, N: event.Sector, X: at.X, Y: at.Y}
}

// trackedVerbOf returns the verb behind an event, or NoVerb if the tracker learns nothing from that order.
func trackedVerbOf(event *ocean.Event) ocean.Verb {
	switch event.Type {
	case moveEvent:
		return ocean.Move
	case surfaceEvent:
		return ocean.Surface
	case torpedoEvent:
		return ocean.Torpedo
	case silenceEvent:
		return ocean.Silence
	case mineEvent:
		return ocean.Mine
	case triggerEvent:
		return ocean.Trigger
	default:
		return ocean.NoVerb
	}
}

// The odds from which a cell gets the strongest shade.
const (
	// The likeliest position gets it if it has these odds. So a sea of equally unlikely cells stays faint.
	strongPositionOdds = 0.05
	strongMineOdds     = 0.5
)

// enemyPicture returns the enemy's submarine as the seat knows it.
func (k *knowledge) enemyPicture() submarinePicture {
	odds := k.tracker.Odds()
	bestOdds := slices.Max(odds[:])
	enemy := submarinePicture{
		Life:  k.enemyLife,
		MayBe: shades(k.tracker.Cells(), odds, max(bestOdds, strongPositionOdds)),
	}
	if mines := k.tracker.Mines(); !mines.Empty() {
		enemy.MinesMayBe = shades(mines, k.tracker.MineOdds(), strongMineOdds)
	}
	return enemy
}

// The digits that tell the painter how strongly to shade a cell.
const (
	ruledOutShade  byte = '0'
	faintestShade  byte = '1'
	strongestShade byte = '9'
)

// shades returns a digit for each cell, in reading order. Odds of strongOdds or more get the strongest shade.
func shades(possible maps.Set, odds *sdk.Odds, strongOdds float64) string {
	digits := make([]byte, 0, maps.Size*maps.Size)
	for cell := range maps.Everywhere().All() {
		digit := ruledOutShade
		if possible.Has(cell) {
			strength := min(odds[cell]/strongOdds, 1)
			digit = faintestShade + byte(math.Round(strength*float64(strongestShade-faintestShade)))
		}
		digits = append(digits, digit)
	}
	return string(digits)
}
