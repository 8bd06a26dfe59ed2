package ocean

import (
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/maps"
)

// An Event is one thing that happened in a turn of Ocean of Code. Its type decides which other fields it has.
type Event struct {
	// What happened. All but damage are done by the seat whose turn it is.
	Type string `json:"type" jsonschema:"enum=place,enum=move,enum=silence,enum=surface,enum=torpedo,enum=sonar,enum=mine,enum=trigger,enum=damage"`
	// The column, from the west. For place, move and silence: the submarine's new cell. For torpedo and trigger: the
	// explosion. For mine: the new mine.
	X *int `json:"x,omitempty" jsonschema:"minimum=0,maximum=14"`
	// The row, from the north, wherever there is an x.
	Y *int `json:"y,omitempty" jsonschema:"minimum=0,maximum=14"`
	// For move and silence: the way that the submarine went.
	Direction string `json:"direction,omitempty" jsonschema:"enum=N,enum=E,enum=S,enum=W"`
	// The device that the event charged or emptied, if any.
	Device string `json:"device,omitempty" jsonschema:"enum=torpedo,enum=sonar,enum=silence,enum=mine"`
	// What that device holds now.
	Charge *int `json:"charge,omitempty" jsonschema:"minimum=0"`
	// For sonar: the sector swept. For surface: the sector revealed.
	Sector int `json:"sector,omitempty" jsonschema:"minimum=1,maximum=9"`
	// For sonar: whether the opponent was in the sector.
	Found *bool `json:"found,omitempty"`
	// For surface: true if it stood in for a line of which no order ran.
	Forced bool `json:"forced,omitempty"`
	// For damage: the seat that lost life, to the nearest surface, torpedo or trigger event before.
	Seat *int `json:"seat,omitempty" jsonschema:"minimum=0,maximum=1"`
	// For damage: the life lost.
	Lost int `json:"lost,omitempty" jsonschema:"minimum=1"`
	// For place and damage: the life that the submarine has now.
	Life *int `json:"life,omitempty" jsonschema:"minimum=0"`
}

func placeEvent(at maps.Cell, life int) *Event {
	return &Event{Type: "place", X: new(at.X()), Y: new(at.Y()), Life: &life}
}

// appendEvents describes an order that ran, and then the damage that it did.
func appendEvents(events []game.Event, o *Outcome, echo Echo) []game.Event {
	event := &Event{Type: o.Order.Verb.key(), Forced: o.Forced}
	device := o.Order.Verb
	switch o.Order.Verb {
	case Surface:
		event.Sector = o.Cell.Sector()
	case Sonar:
		event.Sector, event.Found = o.Order.N, new(echo == Found)
	case Move:
		device = o.Order.Device
		fallthrough
	case Silence:
		event.Direction = o.Order.Direction.String()
		fallthrough
	default:
		event.X, event.Y = new(o.Cell.X()), new(o.Cell.Y())
	}
	if device.isDevice() {
		event.Device, event.Charge = device.key(), new(o.Charge)
	}
	events = append(events, event)

	for seat, lost := range o.Lost {
		if lost > 0 {
			events = append(events, &Event{Type: "damage", Seat: new(seat), Lost: lost, Life: new(o.Life[seat])})
		}
	}
	return events
}
