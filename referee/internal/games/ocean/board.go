// Package ocean shows Ocean of Code replays to people, in a terminal and in the viewer, and describes the game to the
// rest of the referee. The rules are in package leagues/ocean.
package ocean

import (
	"cmp"
	"maps"
	"slices"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/replays"
)

// A Board is the position at the end of a turn. It is built from events alone, as any other viewer would build it.
type Board struct {
	Map        []string             `json:"map"`
	Submarines [seatCount]Submarine `json:"submarines"`
	// Explosions are those of this turn.
	Explosions []Point `json:"explosions"`
}

// A Submarine is one seat's part of a board.
type Submarine struct {
	// Trail is the cells visited since surfacing. The last is where the submarine is; a failed placement leaves none.
	Trail []Point `json:"trail"`
	// Life is what it has left.
	Life int `json:"life"`
	// Charges has an entry for each of the league's devices.
	Charges map[string]int `json:"charges"`
	// Mines are those that it has laid, and not yet triggered.
	Mines []Point `json:"mines"`

	// reachedSilently tells for each cell of the trail whether a SILENCE led there.
	reachedSilently map[Point]bool
}

func (s Submarine) clone() Submarine {
	return Submarine{
		Trail:   slices.Clone(s.Trail),
		Life:    s.Life,
		Charges: maps.Clone(s.Charges),
		Mines:   slices.Clone(s.Mines),
	}
}

// A Point is the position of a cell.
type Point struct {
	// X is the column, from 0 in the west.
	X int `json:"x"`
	// Y is the row, from 0 in the north.
	Y int `json:"y"`
}

// BoardAt applies a replay's events up to the end of a turn.
func BoardAt(replay *replays.Replay, lastTurn int) *Board {
	board := newBoard(replay)
	for _, turn := range replay.Turns {
		if turn.Turn > lastTurn {
			break
		}
		board.Explosions = board.Explosions[:0]
		for _, event := range turn.Events {
			board.apply(turn.Seat, event.(*ocean.Event))
		}
	}
	return board
}

// newBoard returns the board before the placements. Its lists are empty and not nil, so that JSON shows them as [].
func newBoard(replay *replays.Replay) *Board {
	board := &Board{Map: replay.Map, Explosions: []Point{}}
	for seat := range board.Submarines {
		board.Submarines[seat] = newSubmarine(rulesOf(replay))
	}
	return board
}

func newSubmarine(rules *ocean.Rules) Submarine {
	charges := map[string]int{}
	for _, device := range ocean.Devices() {
		if rules.Allows(device) {
			charges[deviceName(device)] = 0
		}
	}
	return Submarine{
		Trail:           []Point{},
		Life:            rules.Life,
		Charges:         charges,
		Mines:           []Point{},
		reachedSilently: map[Point]bool{},
	}
}

// apply takes in an event from the turn of the seat actor.
func (b *Board) apply(actor int, event *ocean.Event) {
	seat := validSeat(actor)
	if event.Type == damageEvent {
		seat = victimOf(event)
	}
	submarine := &b.Submarines[seat]
	if event.Life != nil {
		submarine.Life = *event.Life
	}
	if _, hasDevice := submarine.Charges[event.Device]; hasDevice {
		submarine.Charges[event.Device] = valueOrZero(event.Charge)
	}

	at := pointOf(event)
	switch event.Type {
	case placeEvent, moveEvent, silenceEvent:
		silently := event.Type == silenceEvent
		submarine.travel(at, silently)
	case surfaceEvent:
		submarine.clearTrail()
	case mineEvent:
		submarine.Mines = append(submarine.Mines, at)
	case triggerEvent:
		submarine.Mines = slices.DeleteFunc(submarine.Mines, func(mine Point) bool { return mine == at })
		b.Explosions = append(b.Explosions, at)
	case torpedoEvent:
		b.Explosions = append(b.Explosions, at)
	}
}

// position returns where the submarine is, and false if it has not been placed.
func (s *Submarine) position() (Point, bool) {
	if len(s.Trail) == 0 {
		return Point{}, false
	}
	return s.Trail[len(s.Trail)-1], true
}

// travel extends the trail in a straight line, or starts it if there is none.
func (s *Submarine) travel(destination Point, silently bool) {
	at, placed := s.position()
	if !placed {
		s.Trail = append(s.Trail, destination)
		return
	}
	for at != destination {
		// Compare gives -1, 0 or 1, which is one step in the right direction.
		at.X += cmp.Compare(destination.X, at.X)
		at.Y += cmp.Compare(destination.Y, at.Y)
		s.Trail = append(s.Trail, at)
		s.reachedSilently[at] = silently
	}
}

// clearTrail keeps only the cell where the submarine is.
func (s *Submarine) clearTrail() {
	if len(s.Trail) > 0 {
		s.Trail = s.Trail[len(s.Trail)-1:]
	}
}
