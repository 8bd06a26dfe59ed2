package subsim

import (
	"iter"
	"slices"

	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// contactTurns is for how many turns a seat's view shows a sonar contact.
const contactTurns = 6

// These are the indexes of the scene's charts.
const (
	scoreChart = iota
	strengthChart
	chartCount
)

// A setting is what painter.js needs once.
type setting struct {
	Map []string `json:"map"`
}

// A picture is what painter.js draws for one turn, from one point of view.
type picture struct {
	// Fleets is keyed by seat. A seat's view holds only its own fleet.
	Fleets   map[int]Fleet `json:"fleets"`
	Effects  []effect      `json:"effects,omitempty"`
	Contacts []Contact     `json:"contacts,omitempty"`
}

// An effect is an event that is drawn on the map.
type effect struct {
	*subsim.Event
	// From is where the event's submarine was as the turn began. A blast has none.
	From *Square `json:"from,omitempty"`
}

// A Contact is something that a seat's sonar has heard.
type Contact struct {
	// X is the column, from 1 in the west.
	X int `json:"x"`
	// Y is the row, from 1 in the north.
	Y int `json:"y"`
	// Size is what the sonar reported.
	Size int `json:"size"`
	// Age is how many turns ago it was heard.
	Age int `json:"age"`
}

// Stage works out every turn of a replay, as it was and as each seat knew it.
func Stage(replay *replays.Replay) (*scene.Scene, error) {
	seats := len(replay.Players)
	if err := scene.CheckSize(replay.Result.Turn, seats); err != nil {
		return nil, err
	}
	staged := &scene.Scene{
		Setting: setting{Map: replay.Map},
		Charts: []scene.Chart{
			scoreChart:    {Title: "Score"},
			strengthChart: {Title: "Shields and hulls left"},
		},
	}
	for end := range turnEnds(replay) {
		views := []scene.View{viewOf(end.before, end.after, scene.Truth, nil)}
		for seat, heard := range end.contacts {
			views = append(views, viewOf(end.before, end.after, seat, heard))
		}
		staged.Frames = append(staged.Frames, scene.Frame{Views: views})
	}
	staged.MarkLosses(strengthChart)
	return staged, nil
}

// A turnEnd is one turn, with the boards around it and each seat's contacts after it.
type turnEnd struct {
	before   *Board
	after    *Board
	contacts [][]Contact
}

// turnEnds yields every turn, from turn 0.
func turnEnds(replay *replays.Replay) iter.Seq[turnEnd] {
	return func(yield func(turnEnd) bool) {
		board := newBoard(replay)
		events := eventsByTurn(replay)
		last := turnEnd{after: board.snapshot(), contacts: make([][]Contact, len(replay.Players))}
		for turn := range replay.Result.Turn + 1 {
			board.play(events[turn])
			end := turnEnd{before: last.after, after: board.snapshot()}
			for seat, earlier := range last.contacts {
				end.contacts = append(end.contacts, updateContacts(earlier, events[turn], seat))
			}
			if !yield(end) {
				return
			}
			last = end
		}
	}
}

// updateContacts returns what a seat heard in a turn's events, and then those of its old contacts that still count.
func updateContacts(old []Contact, events []*subsim.Event, seat int) []Contact {
	var contacts []Contact
	for _, event := range events {
		if event.Type == contactEvent && *event.Seat == seat {
			contacts = append(contacts, Contact{X: event.X, Y: event.Y, Size: valueOf(event)})
		}
	}
	for _, earlier := range old {
		earlier.Age++
		heardAgain := slices.ContainsFunc(contacts, earlier.sharesSquare)
		if earlier.Age < contactTurns && !heardAgain {
			contacts = append(contacts, earlier)
		}
	}
	return contacts
}

func (c Contact) sharesSquare(other Contact) bool {
	return c.X == other.X && c.Y == other.Y
}

// viewOf shows the turn between two boards from one point of view, which is a seat or [scene.Truth].
func viewOf(before, after *Board, eye int, contacts []Contact) scene.View {
	drawn := picture{Fleets: map[int]Fleet{}, Contacts: contacts}
	readings := scene.NewReadings(chartCount, len(after.Fleets), eye)
	for seat, fleet := range after.Fleets {
		if scene.Sees(eye, seat) {
			drawn.Fleets[seat] = fleet
			readings[scoreChart][seat] = fleet.Score
			readings[strengthChart][seat] = fleet.strength()
		}
	}

	var story []string
	for _, event := range visibleEvents(after.Events, eye) {
		if sentence := describeEvent(event); sentence != "" {
			story = append(story, sentence)
		}
		if shown, isDrawn := effectOf(event, before); isDrawn {
			drawn.Effects = append(drawn.Effects, shown)
		}
	}
	return scene.View{Picture: drawn, Readings: readings, Story: story}
}

// visibleEvents leaves a seat its own events. Of the rest it learns only where something exploded, and how widely.
func visibleEvents(events []*subsim.Event, eye int) []*subsim.Event {
	if eye == scene.Truth {
		return events
	}
	var visible []*subsim.Event
	for _, event := range events {
		if event.Type == blastEvent {
			anonymous := &subsim.Event{Type: event.Type, X: event.X, Y: event.Y, Value: event.Value}
			visible = append(visible, anonymous)
		} else if *event.Seat == eye {
			visible = append(visible, event)
		}
	}
	return visible
}

// effectOf reports false for an event that is not drawn on the map.
func effectOf(event *subsim.Event, before *Board) (effect, bool) {
	switch event.Type {
	case blastEvent:
		return effect{Event: event}, true
	case moveEvent, sprintEvent, torpedoEvent, pingEvent:
		if sub := before.subOf(event); sub != nil {
			return effect{Event: event, From: new(sub.square())}, true
		}
	}
	return effect{}, false
}
