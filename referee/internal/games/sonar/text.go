package sonar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

const boardLegend = "a to d: seats 0 to 3 (the bow in capitals)  x: hit  *: sunk  number: a miss\n"

func (b *Board) String() string { return b.Render(termtext.NoColour) }

// Render draws the sea for a terminal, and lists the submarines and the turn's shots below it.
func (b *Board) Render(palette termtext.Palette) string { return b.renderOn(newGrid(b.sea), palette) }

func (b *Board) renderOn(drawing grid, palette termtext.Palette) string {
	nameOf := func(seat int) string { return palette.Paint(scene.Letter(seat), termtext.Seat(seat)) }
	var list strings.Builder
	for _, sub := range b.Subs {
		parsed := b.parseSub(sub)
		drawing.markSub(parsed, strings.ToLower(scene.Letter(sub.Seat)), sub.Seat)
		fmt.Fprintf(&list, "%s %s\n", nameOf(sub.Seat), describeSub(b.sea, parsed))
	}
	drawing.markShots(b.shots)
	if len(b.shots) > 0 {
		fmt.Fprintf(&list, "%s fired at %s\n", nameOf(b.shooter), describeShots(b.sea, b.shots, nil))
	}
	return drawing.render(palette) + boardLegend + explainFarMisses(drawing) + list.String()
}

// Ending says in a clause how a match ended, if not by a fault or the turn limit.
func Ending(replay *replays.Replay, name func(seat int) string) string {
	if winner := replay.Result.Winner; winner != nil {
		return fmt.Sprintf("only %s was afloat after turn %d", name(*winner), replay.Result.Turn)
	}
	return fmt.Sprintf("nobody was afloat after turn %d", replay.Result.Turn)
}

// describeSub gives the heading and the cells, with a star on each damaged one: "NE b9 a9* f6".
func describeSub(sea sonar.Sea, sub sonar.Sub) string {
	var names []string
	for segment, cell := range sub.Cells {
		name := sea.Name(cell)
		if sub.Damaged[segment] {
			name += "*"
		}
		names = append(names, name)
	}
	return fmt.Sprintf("%v %s", sub.Heading, strings.Join(names, " "))
}

// describeShots gives each shot with its result: "a3: 1, d7: hit". Those that fell on ownCells are marked "yours".
func describeShots(sea sonar.Sea, shots []sonar.Shot, ownCells []sonar.Cell) string {
	var descriptions []string
	for _, shot := range shots {
		description := sea.Name(shot.Cell) + ": " + strings.ToLower(shot.Result())
		if slices.Contains(ownCells, shot.Cell) {
			description += " yours"
		}
		descriptions = append(descriptions, description)
	}
	return strings.Join(descriptions, ", ")
}
