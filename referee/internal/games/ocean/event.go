package ocean

import (
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/replays"
)

// The types of event, as replays name them.
const (
	placeEvent   = "place"
	moveEvent    = "move"
	silenceEvent = "silence"
	surfaceEvent = "surface"
	torpedoEvent = "torpedo"
	sonarEvent   = "sonar"
	mineEvent    = "mine"
	triggerEvent = "trigger"
	damageEvent  = "damage"
)

func eventShapes() []entry.EventShape {
	return []entry.EventShape{
		{Type: placeEvent, Meaning: "The submarine starts on a cell.", Required: "x y life"},
		{Type: moveEvent, Meaning: "It moves one cell.", Required: "x y direction", Optional: "device charge"},
		{Type: silenceEvent, Meaning: "It runs silent, or stays put.", Required: "x y direction device charge"},
		{Type: surfaceEvent, Meaning: "It surfaces, which clears its trail.", Required: "sector", Optional: "forced"},
		{Type: torpedoEvent, Meaning: "Its torpedo explodes.", Required: "x y device charge"},
		{Type: sonarEvent, Meaning: "It sweeps a sector.", Required: "sector found device charge"},
		{Type: mineEvent, Meaning: "It lays a mine.", Required: "x y device charge"},
		{Type: triggerEvent, Meaning: "One of its mines explodes.", Required: "x y"},
		{Type: damageEvent, Meaning: "A seat loses life.", Required: "seat lost life"},
	}
}

// seatCount is how many players every match has.
const seatCount = 2

func enemyOf(seat int) int {
	return 1 - seat
}

func rulesOf(replay *replays.Replay) *ocean.Rules {
	return replay.League.Rules.(*ocean.Rules)
}

func eventsOf(turn replays.Turn) []*ocean.Event {
	events := make([]*ocean.Event, len(turn.Events))
	for i, event := range turn.Events {
		events[i] = event.(*ocean.Event)
	}
	return events
}

// deviceName returns a device's name as events have it.
func deviceName(device ocean.Verb) string {
	return strings.ToLower(device.String())
}

// The functions below read an event's optional fields. They put up with values that are missing or out of range, so
// that an edited replay is shown as well as it can be. Refusing such a replay is the job of verification.

func valueOrZero(number *int) int {
	if number == nil {
		return 0
	}
	return *number
}

// pointOf returns the cell where an event happened.
func pointOf(event *ocean.Event) Point {
	return Point{X: coordinateOnMap(event.X), Y: coordinateOnMap(event.Y)}
}

func coordinateOnMap(coordinate *int) int {
	return max(0, min(valueOrZero(coordinate), maps.Size-1))
}

// victimOf returns the seat that a damage event hurt.
func victimOf(damage *ocean.Event) int {
	return validSeat(valueOrZero(damage.Seat))
}

// validSeat returns 0 or 1, whatever it is given. Unlike a remainder, the lowest bit is never negative.
func validSeat(seat int) int {
	return seat & 1
}

func foundEnemy(sonar *ocean.Event) bool {
	return sonar.Found != nil && *sonar.Found
}
