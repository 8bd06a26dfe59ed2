// Package mind reads what bots say of their own thinking on stderr: drawings on the board, where they believe the enemy
// to be, and numbers. The viewer shows it. In web/types.d.ts its types have the same names.
package mind

import (
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/replays"
)

// A Sea is what this package needs to know of a match's game. A cell is the number that the game's painter uses.
type Sea struct {
	// ReadCell takes one cell from the start of some words, of which there is at least one.
	ReadCell func(words []string) (cell int, rest []string, err error)
	// Track, if set, says where each seat's enemy was. It is indexed by turn, and then by seat.
	Track func() [][]Whereabouts
}

// Whereabouts are those of a seat's enemy at the end of a turn.
type Whereabouts struct {
	// Cell is nil if the enemy was never placed.
	Cell *int
	// Possible has the cells that the tracker has not ruled out.
	Possible []int
}

// A Mind is all that one seat said.
type Mind struct {
	// Layers are the names of its drawings, in the order in which they first came.
	Layers []string `json:"layers,omitempty"`
	// Thoughts has one for each turn in which the seat answered, unless all would be empty.
	Thoughts []Thought `json:"thoughts,omitempty"`
	// FirstMistake is the first turn on which it ruled out the cell that the enemy was on.
	FirstMistake *int `json:"first_mistake,omitempty"`
}

// A Thought is what a seat said in one turn.
type Thought struct {
	Turn     int       `json:"turn"`
	Drawings []Drawing `json:"drawings,omitempty"`
	Belief   *Belief   `json:"belief,omitempty"`
	// Numbers has the value of each key that was logged in this turn.
	Numbers botdata.Values `json:"numbers,omitempty"`
	// Notes say why lines were passed over.
	Notes []string `json:"notes,omitempty"`
}

func (t Thought) isEmpty() bool {
	return len(t.Drawings) == 0 && t.Belief == nil && len(t.Numbers) == 0 && len(t.Notes) == 0
}

// A Drawing is one line's shape.
type Drawing struct {
	Shape string `json:"shape"`
	Layer string `json:"layer"`
	Cells []int  `json:"cells"`
	// Values has a heat map's number for each of the cells.
	Values []float64 `json:"values,omitempty"`
	Text   string    `json:"text,omitempty"`
}

// A Belief is where a seat thinks that its enemy may be, beside where the tracker does.
type Belief struct {
	Cells   []int `json:"cells"`
	Tracker []int `json:"tracker"`
	// IsWrong is set if the enemy was on none of Cells.
	IsWrong bool `json:"wrong,omitempty"`
}

// Of returns one mind for each seat.
func Of(replay *replays.Replay, sea Sea) []Mind {
	minds := make([]Mind, len(replay.Players))
	whereabouts := trackOnce(sea)
	for seat := range minds {
		minds[seat] = readSeat(replay, &reader{sea: sea, seat: seat, whereabouts: whereabouts})
	}
	return minds
}

func readSeat(replay *replays.Replay, r *reader) Mind {
	// A line may span turns, and belongs to the one in which it ends.
	var unfinished strings.Builder
	for _, entry := range replay.Turns {
		if entry.Seat != r.seat {
			continue
		}
		r.startTurn(entry.Turn)
		for piece := range strings.Lines(entry.Stderr) {
			unfinished.WriteString(piece)
			if strings.HasSuffix(piece, "\n") {
				r.readLine(strings.TrimSpace(unfinished.String()))
				unfinished.Reset()
			}
		}
	}
	return r.finish()
}
