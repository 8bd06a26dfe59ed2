package sonar

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// mostShots is the most that a real turn has. It bounds the work that an edited replay can cause.
const mostShots = 16

// These are the indexes of the scene's charts.
const (
	segmentsChart = iota
	subsChart
	chartCount
)

// A setting is what painter.js needs once. There, a cell is a number, counted along the rows from the bottom.
type setting struct {
	Size int `json:"size"`
	// Names has the name of each cell.
	Names []string `json:"names"`
}

// A picture is what painter.js draws for one turn, from one point of view.
type picture struct {
	Subs []drawnSub `json:"subs"`
	// Wounds are the damaged segments of the submarines that this point of view does not see.
	Wounds  []sonar.Cell `json:"wounds,omitempty"`
	Shooter int          `json:"shooter"`
	Shots   []drawnShot  `json:"shots,omitempty"`
	// Out lists the seats that are known to have no fleet left.
	Out []int `json:"out,omitempty"`
}

type drawnSub struct {
	Seat    int           `json:"seat"`
	Heading sonar.Heading `json:"heading"`
	Cells   []sonar.Cell  `json:"cells"`
	Damaged []bool        `json:"damaged"`
}

type drawnShot struct {
	At     sonar.Cell `json:"at"`
	Result string     `json:"result"`
	// Ring has the cells at a miss's distance, one of which holds a submarine.
	Ring []sonar.Cell `json:"ring,omitempty"`
}

// Stage works out every turn of a replay, as it was and as each seat knew it.
func Stage(replay *replays.Replay) (*scene.Scene, error) {
	rules := replay.League.Rules.(*sonar.Rules)
	if err := rules.Validate(); err != nil {
		return nil, fmt.Errorf("league: %w", err)
	}
	if len(replay.Turns) > rules.MaxTurns {
		return nil, fmt.Errorf("turns: it has %d entries, and a match at most %d", len(replay.Turns), rules.MaxTurns)
	}

	board := newBoard(replay)
	staged := &scene.Scene{
		Setting: setting{Size: rules.Size, Names: cellNames(board.sea)},
		Charts: []scene.Chart{
			segmentsChart: {Title: "Undamaged segments"},
			subsChart:     {Title: "Submarines afloat"},
		},
	}
	builder := frameBuilder{seats: len(replay.Players), hideHits: rules.HideHits}
	staged.Frames = append(staged.Frames, builder.frame(board))
	for _, turn := range replay.Turns {
		board.play(turn)
		builder.noteLeaving(board)
		frame := builder.frame(board)
		for i := range frame.Views {
			frame.Views[i].Story = storyOf(board, scene.Truth+i)
		}
		staged.Frames = append(staged.Frames, frame)
	}
	staged.MarkLosses(segmentsChart)
	return staged, nil
}

func cellNames(sea sonar.Sea) []string {
	var names []string
	for cell := range sonar.Cell(sea.Cells()) {
		names = append(names, sea.Name(cell))
	}
	return names
}

// A frameBuilder turns the boards of one match into frames.
type frameBuilder struct {
	seats int
	// hideHits keeps a seat from seeing the damaged segments of the others.
	hideHits bool
	// putOut lists the seats that have failed, which every seat is told of.
	putOut []int
}

func (f *frameBuilder) noteLeaving(board *Board) {
	if len(board.shots) == 0 {
		f.putOut = append(f.putOut, board.shooter)
	}
}

// frame shows a board as it was, and then as each seat knew it.
func (f *frameBuilder) frame(board *Board) scene.Frame {
	shots := drawShots(board)
	var frame scene.Frame
	for eye := scene.Truth; eye < f.seats; eye++ {
		frame.Views = append(frame.Views, scene.View{
			Picture:  f.picture(board, eye, shots),
			Readings: f.readings(board, eye),
		})
	}
	return frame
}

func (f *frameBuilder) picture(board *Board, eye int, shots []drawnShot) picture {
	drawn := picture{Subs: []drawnSub{}, Shooter: board.shooter, Shots: shots}
	for _, sub := range board.Subs {
		parsed := board.parseSub(sub)
		if scene.Sees(eye, sub.Seat) {
			seen := drawnSub{Seat: sub.Seat, Heading: parsed.Heading, Cells: parsed.Cells, Damaged: parsed.Damaged}
			drawn.Subs = append(drawn.Subs, seen)
		} else if !f.hideHits {
			drawn.Wounds = append(drawn.Wounds, damagedCells(parsed)...)
		}
	}
	// In any other order, the wounds would give away which of them belong to one submarine.
	slices.Sort(drawn.Wounds)
	for seat := range f.seats {
		isKnown := scene.Sees(eye, seat) || slices.Contains(f.putOut, seat)
		if isKnown && !board.hasFleet(seat) {
			drawn.Out = append(drawn.Out, seat)
		}
	}
	return drawn
}

func (f *frameBuilder) readings(board *Board, eye int) [][]int {
	readings := scene.NewReadings(chartCount, f.seats, eye)
	for _, sub := range board.Subs {
		if !scene.Sees(eye, sub.Seat) {
			continue
		}
		readings[subsChart][sub.Seat]++
		for _, damaged := range sub.Damaged {
			if !damaged {
				readings[segmentsChart][sub.Seat]++
			}
		}
	}
	return readings
}

func damagedCells(sub sonar.Sub) []sonar.Cell {
	var cells []sonar.Cell
	for segment, damaged := range sub.Damaged {
		if damaged {
			cells = append(cells, sub.Cells[segment])
		}
	}
	return cells
}

func drawShots(board *Board) []drawnShot {
	var drawn []drawnShot
	for _, shot := range board.shots[:min(len(board.shots), mostShots)] {
		ring := ringAround(board.sea, shot.Cell, shot.Distance)
		drawn = append(drawn, drawnShot{At: shot.Cell, Result: shot.Result(), Ring: ring})
	}
	return drawn
}

// ringAround returns the cells at a distance from a centre, by walking the six sides of the hexagon that they form.
func ringAround(sea sonar.Sea, centre sonar.Cell, distance int) []sonar.Cell {
	// No real distance is longer than a row, but an edited replay may claim any.
	cellsPerRow := 2 * int(sea)
	sideLength := min(distance, cellsPerRow)

	var ring []sonar.Cell
	for outward := range sonar.Heading(sonar.Headings) {
		corner := sea.Step(centre, outward, distance)
		// The side runs at 120 degrees to the way out, which is two headings on.
		alongSide := (outward + 2) % sonar.Headings
		for steps := range sideLength {
			cell := sea.Step(corner, alongSide, steps)
			// The sea wraps around, so a large hexagon overlaps itself, and parts of it are nearer the other way.
			if sea.Distance(centre, cell) == distance && !slices.Contains(ring, cell) {
				ring = append(ring, cell)
			}
		}
	}
	return ring
}
