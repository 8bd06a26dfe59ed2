// Package oceanview shows Ocean of Code replays to people.
package oceanview

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/replays"
)

// A Board is the position at the end of a turn. It is built from events alone, as any other viewer would build it.
type Board struct {
	Map        []string     `json:"map"`
	Submarines [2]Submarine `json:"submarines"`
	// Explosions are those of this turn.
	Explosions []Point `json:"explosions"`
}

// A Submarine is one seat's part of a board.
type Submarine struct {
	// Trail is the cells visited since surfacing. The last is where the submarine is; a failed placement leaves none.
	Trail   []Point        `json:"trail"`
	Life    int            `json:"life"`
	Charges map[string]int `json:"charges"`
	Mines   []Point        `json:"mines"`
}

// A Point is a cell.
type Point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// BoardAt applies a replay's events up to the end of a turn.
func BoardAt(replay *replays.Replay, turn int) *Board {
	board := &Board{Map: replay.Map, Explosions: []Point{}}
	for seat := range board.Submarines {
		sub := Submarine{Trail: []Point{}, Mines: []Point{}, Charges: map[string]int{}}
		for _, device := range ocean.Devices() {
			if replay.League.Rules.(*ocean.Rules).Allows(device) {
				sub.Charges[strings.ToLower(device.String())] = 0
			}
		}
		board.Submarines[seat] = sub
	}
	for _, t := range replay.Turns {
		if t.Turn > turn {
			break
		}
		board.Explosions = board.Explosions[:0]
		for _, event := range t.Events {
			board.apply(t.Seat, event.(*ocean.Event))
		}
	}
	return board
}

func (b *Board) apply(seat int, event *ocean.Event) {
	if event.Type == "damage" {
		seat = valueOf(event.Seat)
	}
	sub, at := &b.Submarines[seat&1], Point{bounded(event.X), bounded(event.Y)}
	if event.Life != nil {
		sub.Life = *event.Life
	}
	if _, known := sub.Charges[event.Device]; known {
		sub.Charges[event.Device] = valueOf(event.Charge)
	}
	switch event.Type {
	case "place", "move", "silence":
		sub.travel(at)
	case "surface":
		sub.Trail = sub.Trail[max(len(sub.Trail)-1, 0):]
	case "mine":
		sub.Mines = append(sub.Mines, at)
	case "trigger":
		sub.Mines = slices.DeleteFunc(sub.Mines, func(mine Point) bool { return mine == at })
		fallthrough
	case "torpedo":
		b.Explosions = append(b.Explosions, at)
	}
}

// travel extends the trail in a straight line.
func (s *Submarine) travel(to Point) {
	if len(s.Trail) == 0 {
		s.Trail = append(s.Trail, to)
	}
	for at := s.Trail[len(s.Trail)-1]; at != to; s.Trail = append(s.Trail, at) {
		at = Point{at.X + max(-1, min(1, to.X-at.X)), at.Y + max(-1, min(1, to.Y-at.Y))}
	}
}

// valueOf and bounded let an edited replay be shown as well as it can be. Verifying is what refuses one.
func valueOf(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func bounded(coordinate *int) int { return max(0, min(maps.Size-1, valueOf(coordinate))) }

// String draws the board for a terminal.
func (b *Board) String() string {
	marks := b.marks()
	var out strings.Builder
	out.WriteString("  ")
	for x := range maps.Size {
		fmt.Fprintf(&out, "%3d", x)
	}
	for y, row := range b.Map {
		fmt.Fprintf(&out, "\n%2d", y)
		for x, terrain := range row {
			mark := marks[Point{x, y}]
			if mark == "" && terrain == '.' {
				mark = "."
			} else if mark == "" {
				mark = "###"
			}
			fmt.Fprintf(&out, "%3s", mark)
		}
	}
	out.WriteString("\n\nA, B: seats 0 and 1   a, b: their trails   +, =: their mines   *: explosion   ###: land\n")
	for seat, sub := range b.Submarines {
		fmt.Fprintf(&out, "%c %s\n", 'A'+seat, sub.status())
	}
	return out.String()
}

// marks gives each cell up to three characters.
func (b *Board) marks() map[Point]string {
	marks := map[Point]string{}
	mark := func(at Point, char byte) {
		if len(marks[at]) < 3 && strings.IndexByte(marks[at], char) < 0 {
			marks[at] = string(char) + marks[at]
		}
	}
	for seat, sub := range b.Submarines {
		for i, at := range sub.Trail {
			if i == len(sub.Trail)-1 {
				mark(at, "AB"[seat])
			} else {
				mark(at, "ab"[seat])
			}
		}
	}
	for _, at := range b.Explosions {
		mark(at, '*')
	}
	for seat, sub := range b.Submarines {
		for _, at := range sub.Mines {
			mark(at, "+="[seat])
		}
	}
	return marks
}

func (s *Submarine) status() string {
	if len(s.Trail) == 0 {
		return "is not placed"
	}
	at := s.Trail[len(s.Trail)-1]
	text := fmt.Sprintf("is at %d %d with %d life", at.X, at.Y, s.Life)
	separator := "; charges: "
	for _, device := range ocean.Devices() {
		name := strings.ToLower(device.String())
		if charge, known := s.Charges[name]; known {
			text, separator = fmt.Sprintf("%s%s%s %d", text, separator, name, charge), ", "
		}
	}
	return text
}
