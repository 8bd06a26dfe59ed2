package book

import (
	"fmt"
	"math"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

const (
	// The margins leave room for the names of cells.
	leftMargin  = 42
	rightMargin = 8
	topMargin   = 16
	enemyColour = "#f0a0ff"
	// rowPitch is the distance between two rows of hexagons that are 1 wide.
	rowPitch = 0.866
)

// A drawing is the picture in the making.
type drawing struct {
	rulebook.Canvas
	sea sonar.Sea
	// cellWidth is the distance between two neighbours.
	cellWidth float64
}

// draw shows both fleets with a hit and a miss, and below them a close-up of a cell and its neighbours.
func draw(start *deployment) (picture, caption string) {
	d := &drawing{sea: start.sea}
	d.cellWidth = (rulebook.Width - leftMargin - rightMargin) / (float64(widthOf(d.sea)) + 0.5)
	miss := start.miss()
	distance := start.distanceToNearest(miss)

	d.water(miss, distance)
	d.rowNames()
	d.fleet(start.own, rulebook.Own)
	d.fleet(start.enemy, enemyColour)
	d.hexagon(d.centreOf(start.hit()), d.cellWidth, rulebook.Direct)
	d.hexagon(d.centreOf(miss), d.cellWidth, rulebook.Ink)
	bottom := d.closeUp(miss, d.centreOf(0).Y+d.cellWidth)

	legend := []rulebook.Key{
		d.Swatch("Your fleet", rulebook.Own),
		d.Swatch("Hidden enemy fleet", enemyColour),
		d.Swatch("A miss on "+d.sea.Name(miss), rulebook.Ink),
		d.Swatch("A hit on "+d.sea.Name(start.hit()), rulebook.Direct),
		d.Swatch(rulebook.Count(distance, "step")+" from the miss", rulebook.Reach),
	}
	caption = fmt.Sprintf("A real sea, with the name of a row's first cell beside it. An arrow marks each "+
		"submarine's bow and heading. A shot on %s misses with the result %d, so the nearest segment is somewhere "+
		"on the ring around it. The close-up names that cell's six neighbours and the headings that lead to them.",
		d.sea.Name(miss), distance)
	return d.Finish(bottom, legend, "A sea of hexagons with two fleets, a hit, a miss and the six headings"), caption
}

func (d *drawing) centreOf(cell sonar.Cell) rulebook.Point {
	rowFromTop := int(d.sea) - 1 - int(cell)/widthOf(d.sea)
	across := float64(int(cell)%widthOf(d.sea)) + 0.5 + 0.5*float64(rowFromTop%2)
	down := (float64(rowFromTop) + 0.5) * rowPitch
	return rulebook.Point{X: leftMargin + across*d.cellWidth, Y: topMargin + down*d.cellWidth}
}

// toward returns the point at a distance from another, in sixths of a turn counterclockwise from east.
func toward(from rulebook.Point, sixths, distance float64) rulebook.Point {
	sine, cosine := math.Sincos(sixths * math.Pi / 3)
	return from.Plus(distance*cosine, -distance*sine)
}

func (d *drawing) hexagon(centre rulebook.Point, width float64, colour string) {
	// This is a little less than half the height, which leaves a gap between neighbours.
	const radius = 0.54
	var corners []rulebook.Point
	for corner := range sonar.Headings {
		corners = append(corners, toward(centre, float64(corner)+0.5, radius*width))
	}
	d.Polygon(corners, rulebook.Paint{Fill: colour})
}

func (d *drawing) water(miss sonar.Cell, distance int) {
	for cell := range sonar.Cell(d.sea.Cells()) {
		colour := rulebook.Water
		if d.sea.Distance(miss, cell) == distance {
			colour = rulebook.Reach
		}
		d.hexagon(d.centreOf(cell), d.cellWidth, colour)
	}
}

// rowNames names the first cell of as many rows as there is room for.
func (d *drawing) rowNames() {
	stride := int(math.Ceil(rulebook.TextSize / (rowPitch * d.cellWidth)))
	for row := 0; row < int(d.sea); row += stride {
		first := cellAt(d.sea, row, 0)
		at := rulebook.Point{X: leftMargin / 2, Y: d.centreOf(first).Y}
		d.Text(at, d.sea.Name(first), rulebook.TextSize, rulebook.Ink)
	}
}

func (d *drawing) fleet(subs []sonar.Sub, colour string) {
	for _, sub := range subs {
		for _, cell := range sub.Cells {
			d.hexagon(d.centreOf(cell), d.cellWidth, colour)
		}
		bow := d.centreOf(sub.Cells[0])
		heading := float64(sub.Heading)
		size := 0.42 * d.cellWidth
		arrow := []rulebook.Point{toward(bow, heading, size), toward(bow, heading+2.3, size), toward(bow, heading-2.3, size)}
		d.Polygon(arrow, rulebook.Paint{Fill: rulebook.Background})
	}
}

// closeUp draws a cell and its neighbours below a height, and returns the height at which it ends.
func (d *drawing) closeUp(cell sonar.Cell, top float64) float64 {
	const (
		width  = 56
		height = 3 * width
	)
	centre := rulebook.Point{X: rulebook.Width / 2, Y: top + height/2}
	d.hexagon(centre, width, rulebook.Ink)
	d.Text(centre, d.sea.Name(cell), rulebook.TextSize, rulebook.Background)
	for heading := range sonar.Heading(sonar.Headings) {
		at := toward(centre, float64(heading), width)
		d.hexagon(at, width, rulebook.Water)
		d.Text(at.Plus(0, -9), heading.String(), rulebook.TextSize, rulebook.Accent)
		d.Text(at.Plus(0, 9), d.sea.Name(d.sea.Step(cell, heading, 1)), rulebook.TextSize, rulebook.Ink)
	}
	return top + height
}
