package subsim

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

const legend = "Letters: submarines, by seat   +: mine   *: blast   #: obstacle\n"

// A mark is what is drawn on one square.
type mark struct {
	text   string
	styles []termtext.Style
}

func newMark(text string, styles ...termtext.Style) mark { return mark{text: text, styles: styles} }

func (b *Board) String() string { return b.Render(termtext.NoColour) }

// Render draws the map for a terminal, and lists the scores and the submarines below it.
func (b *Board) Render(palette termtext.Palette) string {
	text := b.drawMap(palette, b.marks()) + "\n" + legend
	for seat, fleet := range b.Fleets {
		text += fleet.scoreLine(palette, seat)
	}
	return text + b.listSubs(palette)
}

func (b *Board) drawMap(palette termtext.Palette, marks map[Square]mark) string {
	// Seats beyond the alphabet have numbers, which need wider squares.
	lastSeat := max(len(b.Fleets)-1, 0)
	squareWidth := len(scene.Letter(lastSeat)) + 1

	var out strings.Builder
	for y, row := range b.Map {
		fmt.Fprintf(&out, "%3d ", y+1)
		for x, terrain := range row {
			shown, marked := marks[Square{x + 1, y + 1}]
			if !marked {
				shown = terrainMark(terrain)
			}
			out.WriteString(palette.Paint(fmt.Sprintf("%*s", squareWidth, shown.text), shown.styles...))
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func terrainMark(terrain rune) mark {
	if terrain == 'x' {
		return newMark("#")
	}
	return newMark(".", termtext.Faint)
}

// marks returns what to draw on each square that is not empty. A submarine covers a mine, and a mine covers a blast.
func (b *Board) marks() map[Square]mark {
	marks := map[Square]mark{}
	for _, event := range b.Events {
		if event.Type == blastEvent {
			marks[squareOf(event)] = newMark("*", termtext.Strong, termtext.Bad)
		}
	}
	for seat, fleet := range b.Fleets {
		for _, mine := range fleet.Mines {
			marks[mine] = newMark("+", termtext.Seat(seat))
		}
	}
	for seat, fleet := range b.Fleets {
		for _, sub := range fleet.Subs {
			if !fleet.Removed && !sub.Sunk {
				marks[sub.square()] = newMark(scene.Letter(seat), termtext.Strong, termtext.Seat(seat))
			}
		}
	}
	return marks
}

func (f *Fleet) scoreLine(palette termtext.Palette, seat int) string {
	letter := palette.Paint(scene.Letter(seat), termtext.Strong, termtext.Seat(seat))
	line := fmt.Sprintf("%s: score %d", letter, f.Score)
	if f.Removed {
		line += ", " + palette.Paint("removed", termtext.Bad)
	}
	return line + "\n"
}

func (b *Board) listSubs(palette termtext.Palette) string {
	var out strings.Builder
	for seat, fleet := range b.Fleets {
		if fleet.Removed {
			continue
		}
		for id, sub := range fleet.Subs {
			name := palette.Paint(fmt.Sprintf("%s%d", scene.Letter(seat), id), termtext.Seat(seat))
			fmt.Fprintf(&out, "  %s %s\n", name, describeSub(sub))
		}
	}
	return out.String()
}

func describeSub(sub Sub) string {
	where := fmt.Sprintf("at %d|%d", sub.X, sub.Y)
	if sub.Sunk {
		return "sunk " + where
	}
	if sub.Surfaced {
		where += ", surfaced"
	}
	charges := fmt.Sprintf("sonar %d, torpedo %d, mine %d, sprint %d",
		sub.Charges[sonarCharge], sub.Charges[torpedoCharge], sub.Charges[mineCharge], sub.Charges[sprintCharge])
	return fmt.Sprintf("%s: shields %d, reactor damage %d; %s", where, sub.Shields, sub.Reactor, charges)
}
