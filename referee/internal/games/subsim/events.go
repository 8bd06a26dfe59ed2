package subsim

import (
	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/replays"
)

// The types of event, as replays name them.
const (
	placeEvent    = "place"
	moveEvent     = "move"
	sprintEvent   = "sprint"
	chargeEvent   = "charge"
	strainEvent   = "strain"
	mineEvent     = "mine"
	torpedoEvent  = "torpedo"
	dudEvent      = "dud"
	blastEvent    = "blast"
	damageEvent   = "damage"
	meltdownEvent = "meltdown"
	sunkEvent     = "sunk"
	surfaceEvent  = "surface"
	diveEvent     = "dive"
	pingEvent     = "ping"
	contactEvent  = "contact"
	scoreEvent    = "score"
	illegalEvent  = "illegal"
	leaveEvent    = "leave"
)

func eventShapes() []entry.EventShape {
	shapes := []entry.EventShape{
		{Type: placeEvent, Meaning: "A submarine starts on a square, with value shields.", Required: "seat sub x y value"},
		{Type: moveEvent, Meaning: "It moves to a square.", Required: "seat sub x y"},
		{Type: sprintEvent, Meaning: "It sprints to a square, which empties that engine.", Required: "seat sub x y"},
		{Type: chargeEvent, Meaning: "A device's charge is now value.", Required: "seat sub device value"},
		{Type: strainEvent, Meaning: "Its reactor's damage is now value.", Required: "seat sub value"},
		{Type: mineEvent, Meaning: "It lays a mine, which empties that device.", Required: "seat sub x y"},
		{Type: torpedoEvent, Meaning: "It fires at a square, which empties that device.", Required: "seat sub x y"},
		{Type: dudEvent, Meaning: "A device is emptied, and nothing comes of it.", Required: "seat sub device"},
		{Type: blastEvent, Meaning: "An explosion of radius value.", Required: "x y device value"},
		{Type: damageEvent, Meaning: "Its shields are now value.", Required: "seat sub value"},
		{Type: meltdownEvent, Meaning: "Its reactor melts down.", Required: "seat sub"},
		{Type: sunkEvent, Meaning: "It is sunk.", Required: "seat sub"},
		{Type: surfaceEvent, Meaning: "It surfaces.", Required: "seat sub"},
		{Type: diveEvent, Meaning: "It dives, with value shields.", Required: "seat sub value"},
		{Type: pingEvent, Meaning: "It pings with a range of value, which empties its sonar.", Required: "seat sub value"},
		{Type: contactEvent, Meaning: "A seat hears something of size value.", Required: "seat x y value"},
		{Type: scoreEvent, Meaning: "A seat's score is now value.", Required: "seat value"},
		{Type: illegalEvent, Meaning: "A seat gave an illegal command, and was forgiven.", Required: "seat"},
		{Type: leaveEvent, Meaning: "A seat's submarines leave the map.", Required: "seat"},
	}
	for i := range shapes {
		shapes[i].Optional = "turn"
	}
	return shapes
}

// The devices that take charges, as events name them.
const (
	sonarDevice   = "sonar"
	torpedoDevice = "torpedo"
	mineDevice    = "mine"
	sprintDevice  = "sprint"
)

// A Square is a column and a row, each counted from 1.
type Square [2]int

func squareOf(event *subsim.Event) Square {
	return Square{event.X, event.Y}
}

// valueOf returns an event's value, or 0 if it has none.
func valueOf(event *subsim.Event) int {
	if event.Value == nil {
		return 0
	}
	return *event.Value
}

// eventsByTurn groups a replay's events by the turn on which they happened.
func eventsByTurn(replay *replays.Replay) map[int][]*subsim.Event {
	byTurn := map[int][]*subsim.Event{}
	for _, entry := range replay.Turns {
		for _, recorded := range entry.Events {
			event := recorded.(*subsim.Event)
			if !isPlayable(event, len(replay.Players)) {
				continue
			}
			// A turn in which no submarine can act has no entry. Its events are in an earlier one, and name their turn.
			turn := max(entry.Turn, event.Turn)
			byTurn[turn] = append(byTurn[turn], event)
		}
	}
	return byTurn
}

// isPlayable is false for an event that needs a seat and names none that exists, as happens in an edited replay.
func isPlayable(event *subsim.Event, seats int) bool {
	if event.Type == blastEvent {
		return true
	}
	return event.Seat != nil && *event.Seat < seats
}
