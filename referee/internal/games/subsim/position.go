package subsim

import (
	"fmt"
	"iter"

	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// A State is the truth at the end of a turn.
type State struct {
	// Fleets has one for each seat.
	Fleets []Fleet `json:"fleets"`
	// Events are those of this turn, whichever entry holds them.
	Events []*subsim.Event `json:"events"`
}

// Knowledge is what a seat could see at the end of a turn. The noises that it heard are in its next input.
type Knowledge struct {
	// Own is the seat's fleet.
	Own Fleet `json:"own"`
	// Blasts are the explosions of this turn, which every seat is told of.
	Blasts []Blast `json:"blasts"`
	// Contacts are what its sonar has heard in the last six turns, the newest first.
	Contacts []Contact `json:"contacts"`

	seat int
	rows []string
}

// A Blast is an explosion, as far as a seat is told of it.
type Blast struct {
	// X is the column, from 1 in the west.
	X int `json:"x"`
	// Y is the row, from 1 in the north.
	Y int `json:"y"`
	// Radius is 1 for a torpedo or a mine, and 2 for a reactor.
	Radius int `json:"radius"`
}

func positions(replay *replays.Replay) (iter.Seq[entry.Position], error) {
	return func(yield func(entry.Position) bool) {
		for end := range turnEnds(replay) {
			after := end.after
			position := entry.Position{State: &State{Fleets: after.Fleets, Events: after.Events}}
			blasts := blastsAmong(after.Events)
			for seat, fleet := range after.Fleets {
				// The copy is never nil, so that JSON shows an empty list.
				heard := append([]Contact{}, end.contacts[seat]...)
				known := &Knowledge{Own: fleet, Blasts: blasts, Contacts: heard, seat: seat, rows: replay.Map}
				position.Knowledge = append(position.Knowledge, known)
			}
			if !yield(position) {
				return
			}
		}
	}, nil
}

func blastsAmong(events []*subsim.Event) []Blast {
	blasts := []Blast{}
	for _, event := range events {
		if event.Type == blastEvent {
			blasts = append(blasts, Blast{X: event.X, Y: event.Y, Radius: valueOf(event)})
		}
	}
	return blasts
}

func (k *Knowledge) String() string { return k.Render(termtext.NoColour) }

// Render draws the map as the seat knew it.
func (k *Knowledge) Render(palette termtext.Palette) string {
	board := &Board{Map: k.rows, Fleets: make([]Fleet, k.seat+1)}
	board.Fleets[k.seat] = k.Own
	for _, blast := range k.Blasts {
		board.Events = append(board.Events, &subsim.Event{Type: blastEvent, X: blast.X, Y: blast.Y})
	}
	marks := board.marks()
	contactLines := ""
	for _, heard := range k.Contacts {
		if _, isMarked := marks[Square{heard.X, heard.Y}]; !isMarked {
			marks[Square{heard.X, heard.Y}] = newMark("?", termtext.Strong)
		}
		contactLines += fmt.Sprintf("?: a contact of size %d at %d|%d; its age in turns is %d\n",
			heard.Size, heard.X, heard.Y, heard.Age)
	}
	fleetLines := k.Own.scoreLine(palette, k.seat) + board.listSubs(palette)
	return board.drawMap(palette, marks) + "\n" + legend + fleetLines + contactLines
}

func seaOf(replay *replays.Replay) mind.Sea {
	return mind.Sea{ReadCell: mind.Grid(1, len(replay.Map[0]), len(replay.Map))}
}
