package ocean

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

const (
	// mostMarks is how many marks a cell can show.
	mostMarks = 3
	// cellWidth leaves a space between two full cells.
	cellWidth = mostMarks + 1
)

// These marks have one character for each seat.
const (
	submarineMarks = "AB"
	trailMarks     = "ab"
	mineMarks      = "+="
)

const (
	explosionMark = '*'
	legend        = "A, B: seats 0 and 1   a, b: their trails   +, =: their mines   *: explosion   ###: land"
)

func (b *Board) String() string { return b.Render(termtext.NoColour) }

// Render draws the board for a terminal.
func (b *Board) Render(palette termtext.Palette) string {
	text := drawMap(palette, b.Map, b.marks()) + "\n" + legend + "\n"
	for seat, submarine := range b.Submarines {
		text += statusLine(palette, seat, submarine.status())
	}
	return text
}

func statusLine(palette termtext.Palette, seat int, status string) string {
	return palette.Paint(scene.Letter(seat), termtext.Strong, termtext.Seat(seat)) + " " + status + "\n"
}

func drawMap(palette termtext.Palette, rows []string, marks cellMarks) string {
	var text strings.Builder
	text.WriteString("  ")
	for x := range maps.Size {
		fmt.Fprintf(&text, "%*d", cellWidth, x)
	}
	text.WriteString("\n")

	for y, row := range rows {
		fmt.Fprintf(&text, "%2d", y)
		for x, terrain := range row {
			text.WriteString(drawCell(palette, terrain, marks[Point{X: x, Y: y}]))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func drawCell(palette termtext.Palette, terrain rune, marks string) string {
	if marks == "" {
		return drawTerrain(palette, terrain)
	}
	cell := strings.Repeat(" ", cellWidth-len(marks))
	for _, mark := range marks {
		cell += palette.Paint(string(mark), stylesOf(mark)...)
	}
	return cell
}

func drawTerrain(palette termtext.Palette, terrain rune) string {
	if terrain == '.' {
		return palette.Paint(fmt.Sprintf("%*s", cellWidth, "."), termtext.Faint)
	}
	return palette.Paint(fmt.Sprintf("%*s", cellWidth, "###"), termtext.Land)
}

// stylesOf gives a mark its seat's colour, if it has a seat.
func stylesOf(mark rune) []termtext.Style {
	if mark == enemyMark || mark == enemyMineMark {
		return nil
	}
	if seat := strings.IndexRune(submarineMarks, mark); seat >= 0 {
		return []termtext.Style{termtext.Strong, termtext.Seat(seat)}
	}
	for _, marks := range []string{trailMarks, mineMarks} {
		if seat := strings.IndexRune(marks, mark); seat >= 0 {
			return []termtext.Style{termtext.Seat(seat)}
		}
	}
	return []termtext.Style{termtext.Strong, termtext.Bad}
}

// cellMarks holds the characters that stand on each cell.
type cellMarks map[Point]string

// add puts a mark to the left of a cell's others, unless the cell is full or has that mark already.
func (m cellMarks) add(at Point, mark byte) {
	isFull := len(m[at]) >= mostMarks
	if isFull || strings.Contains(m[at], string(mark)) {
		return
	}
	m[at] = string(mark) + m[at]
}

// marks adds the most important marks first, since a full cell drops the rest.
func (b *Board) marks() cellMarks {
	marks := cellMarks{}
	for seat, submarine := range b.Submarines {
		for i, at := range submarine.Trail {
			if i == len(submarine.Trail)-1 {
				marks.add(at, submarineMarks[seat])
			} else {
				marks.add(at, trailMarks[seat])
			}
		}
	}
	for _, at := range b.Explosions {
		marks.add(at, explosionMark)
	}
	for seat, submarine := range b.Submarines {
		for _, at := range submarine.Mines {
			marks.add(at, mineMarks[seat])
		}
	}
	return marks
}

// status describes the submarine in words that follow its letter.
func (s *Submarine) status() string {
	at, placed := s.position()
	if !placed {
		return "is not placed"
	}
	var charges []string
	for _, device := range ocean.Devices() {
		name := deviceName(device)
		if charge, hasDevice := s.Charges[name]; hasDevice {
			charges = append(charges, fmt.Sprintf("%s %d", name, charge))
		}
	}
	status := fmt.Sprintf("is at %d %d with %d life", at.X, at.Y, s.Life)
	if len(charges) > 0 {
		status += "; charges: " + strings.Join(charges, ", ")
	}
	return status
}
