package sonar

import (
	"iter"
	"slices"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

// A State is the truth at the end of a turn.
type State struct {
	// Subs are the submarines that are afloat.
	Subs []Sub `json:"subs"`
}

// Knowledge is what a seat could see at the end of a turn.
type Knowledge struct {
	// Own are the seat's submarines that are afloat.
	Own []Sub `json:"own"`
	// Wounds are the cells of the other seats' damaged segments, unless the league hides them.
	Wounds []string `json:"wounds"`
	// Shots are those of this turn, which every seat is told of.
	Shots []Shot `json:"shots"`

	// board has only the seat's own submarines.
	board *Board
}

// A Shot is one as every seat is told of it.
type Shot struct {
	// Cell is where it fell.
	Cell string `json:"cell"`
	// Result does not say whose submarine was hit.
	Result string `json:"result" jsonschema:"enum=miss,enum=hit,enum=sunk"`
	// Distance is the steps from a miss to the nearest submarine. It is absent if none is left.
	Distance int `json:"distance,omitempty"`
}

func positions(replay *replays.Replay) (iter.Seq[entry.Position], error) {
	hidesHits := replay.League.Rules.(*sonar.Rules).HideHits
	return func(yield func(entry.Position) bool) {
		board := newBoard(replay)
		for turn := range len(replay.Turns) + 1 {
			if turn > 0 {
				board.play(replay.Turns[turn-1])
			}
			state := &State{Subs: slices.Clone(board.Subs)}
			for i := range state.Subs {
				state.Subs[i].Damaged = slices.Clone(state.Subs[i].Damaged)
			}
			position := entry.Position{State: state}
			for seat := range replay.Players {
				position.Knowledge = append(position.Knowledge, knowledgeOf(board, state, seat, hidesHits))
			}
			if !yield(position) {
				return
			}
		}
	}, nil
}

func knowledgeOf(board *Board, state *State, seat int, hidesHits bool) *Knowledge {
	known := &Knowledge{Own: []Sub{}, Wounds: []string{}, Shots: []Shot{}}
	for _, sub := range state.Subs {
		if sub.Seat == seat {
			known.Own = append(known.Own, sub)
		} else if !hidesHits {
			for _, cell := range damagedCells(board.parseSub(sub)) {
				known.Wounds = append(known.Wounds, board.sea.Name(cell))
			}
		}
	}
	// In any other order, the wounds would give away which of them belong to one submarine.
	slices.Sort(known.Wounds)
	for _, shot := range board.Events {
		known.Shots = append(known.Shots, Shot{Cell: shot.Cell, Result: shot.Type, Distance: shot.Distance})
	}
	known.board = &Board{Subs: known.Own, sea: board.sea, shooter: board.shooter, shots: board.shots}
	return known
}

func (k *Knowledge) String() string { return k.Render(termtext.NoColour) }

// Render draws the sea as the seat knew it.
func (k *Knowledge) Render(palette termtext.Palette) string {
	drawing := newGrid(k.board.sea)
	for _, name := range k.Wounds {
		drawing.markEnemyHit(k.board.cell(name))
	}
	return k.board.renderOn(drawing, palette) + "#: a damaged segment of another seat\n"
}

func seaOf(replay *replays.Replay) mind.Sea {
	sea := sonar.Sea(replay.League.Rules.(*sonar.Rules).Size)
	readCell := func(words []string) (int, []string, error) {
		cell, err := sea.Cell(words[0])
		return int(cell), words[1:], err
	}
	return mind.Sea{ReadCell: readCell}
}
