// Package sonar shows Sonar: a replay as text and as a scene for the viewer, and a running game to a person who plays.
package sonar

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/replays"
)

// A Board is the position at the end of a turn, from a replay's events. It prints as text and encodes as JSON.
type Board struct {
	// Subs are the submarines that are afloat.
	Subs []Sub `json:"subs"`
	// Events are the turn's shots, as the replay has them.
	Events []*sonar.Event `json:"shots"`

	sea sonar.Sea
	// shooter is the seat whose turn it was. If there are no shots, it left the game.
	shooter int
	// shots are the same as Events, in the types of the game's package.
	shots []sonar.Shot
}

// A Sub is one submarine.
type Sub struct {
	// Seat is its owner.
	Seat int `json:"seat"`
	// Heading is the way that it sails.
	Heading string `json:"heading"`
	// Cells has the bow first.
	Cells []string `json:"cells"`
	// Damaged says of each cell whether it has been hit.
	Damaged []bool `json:"damaged"`

	// number is how events refer to it.
	number int
}

// BoardAt returns the position at the end of a turn.
func BoardAt(replay *replays.Replay, turn int) *Board {
	board := newBoard(replay)
	for i := range min(turn, len(replay.Turns)) {
		board.play(replay.Turns[i])
	}
	return board
}

// newBoard returns the position before the first turn, whose entry holds the placements.
func newBoard(replay *replays.Replay) *Board {
	rules := replay.League.Rules.(*sonar.Rules)
	board := &Board{Subs: []Sub{}, Events: []*sonar.Event{}, sea: sonar.Sea(rules.Size)}
	if len(replay.Turns) == 0 {
		return board
	}
	for _, recorded := range replay.Turns[0].Events {
		event := recorded.(*sonar.Event)
		if isPlacement(event, len(replay.Players)) {
			board.place(event)
		}
	}
	return board
}

// isPlacement is false for a placement with no cells or no real owner, which an edited replay may have.
func isPlacement(event *sonar.Event, seats int) bool {
	hasOwner := event.Seat != nil && *event.Seat < seats
	return event.Type == placeEvent && hasOwner && len(event.Cells) > 0
}

func (b *Board) place(event *sonar.Event) {
	b.Subs = append(b.Subs, Sub{
		Seat:    *event.Seat,
		Heading: event.Heading,
		Cells:   event.Cells,
		Damaged: make([]bool, len(event.Cells)),
		number:  len(b.Subs),
	})
}

// play applies one turn, apart from the placements, which newBoard has applied.
func (b *Board) play(turn replays.Turn) {
	b.shooter = turn.Seat
	b.shots = nil
	b.Events = []*sonar.Event{}
	for _, recorded := range turn.Events {
		event := recorded.(*sonar.Event)
		switch event.Type {
		case advanceEvent:
			b.advance(event.Cells)
		case leaveEvent:
			b.Subs = slices.DeleteFunc(b.Subs, func(sub Sub) bool { return sub.Seat == turn.Seat })
		case missEvent, hitEvent, sunkEvent:
			b.recordShot(event)
			b.applyDamage(event)
		}
	}
}

// advance gives each submarine its new bow, and drops its last cell.
func (b *Board) advance(bows []string) {
	for i := range min(len(b.Subs), len(bows)) {
		cells := b.Subs[i].Cells
		b.Subs[i].Cells = append([]string{bows[i]}, cells[:len(cells)-1]...)
	}
}

func (b *Board) recordShot(event *sonar.Event) {
	b.Events = append(b.Events, event)
	b.shots = append(b.shots, sonar.Shot{
		Cell:     b.cell(event.Cell),
		Distance: event.Distance,
		Hit:      event.Type != missEvent,
		Sunk:     event.Type == sunkEvent,
	})
}

// applyDamage damages or sinks the submarine that a shot names, if that exists.
func (b *Board) applyDamage(shot *sonar.Event) {
	if shot.Sub == nil {
		return
	}
	target := slices.IndexFunc(b.Subs, func(sub Sub) bool { return sub.number == *shot.Sub })
	if target < 0 {
		return
	}
	if shot.Type == sunkEvent {
		b.Subs = slices.Delete(b.Subs, target, target+1)
		return
	}
	damaged := b.Subs[target].Damaged
	if shot.Segment != nil && *shot.Segment < len(damaged) {
		damaged[*shot.Segment] = true
	}
}

func (b *Board) hasFleet(seat int) bool {
	return slices.ContainsFunc(b.Subs, func(sub Sub) bool { return sub.Seat == seat })
}

// hitsOn returns the cells where the turn's shots hit a seat's submarines.
func (b *Board) hitsOn(seat int) []sonar.Cell {
	var cells []sonar.Cell
	for _, shot := range b.Events {
		if shot.Seat != nil && *shot.Seat == seat {
			cells = append(cells, b.cell(shot.Cell))
		}
	}
	return cells
}

// cell looks up a cell by its name. An edited replay may name one that does not exist, which is then shown as the
// first cell. Reporting that is left to `replay verify`.
func (b *Board) cell(name string) sonar.Cell {
	cell, _ := b.sea.Cell(name)
	return cell
}

// parseSub returns a submarine in the types of the game's package.
func (b *Board) parseSub(sub Sub) sonar.Sub {
	// The replay's schema has checked the heading.
	heading, _ := sonar.ParseHeading(sub.Heading)
	parsed := sonar.Sub{Heading: heading, Damaged: slices.Clone(sub.Damaged)}
	for _, name := range sub.Cells {
		parsed.Cells = append(parsed.Cells, b.cell(name))
	}
	return parsed
}
