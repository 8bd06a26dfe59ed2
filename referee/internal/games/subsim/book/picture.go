package book

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

const (
	// mostShown is the most squares along a side that a phone can show.
	mostShown = 20
	// margin leaves room for the coordinates.
	margin  = 36
	mapSide = rulebook.Width - margin - 10
	// shownCharge is what the picture's sonar and torpedo hold, if they can hold that much.
	shownCharge   = 5
	sonarColour   = "#1f6b66"
	torpedoColour = "#7cc4f0"
)

// A drawing is the picture in the making. Each part adds its own key and sentence.
type drawing struct {
	rulebook.Canvas
	water sea
	// first and last are the corners of the part of the map that is shown.
	first   square
	last    square
	side    float64
	legend  []rulebook.Key
	caption string
}

// draw shows the first submarine on a real map, with what its sonar and its torpedo reach.
func draw(water sea, subs fleet) (picture, caption string) {
	sub := subs[0]
	at := water.startOf(sub)
	d := newDrawing(water, at)
	d.sea()
	d.caption += fmt.Sprintf(", with x along the top and y down the side. Your submarine is on %v.", at)
	if sub.canPing() {
		d.sonar(sub, at)
	}
	if sub.canFire() {
		d.torpedo(sub, at)
	}
	d.Submarine(d.centreOf(at))
	d.legend = append(d.legend, rulebook.Key{Label: "Your submarine", Draw: d.Submarine})
	bottom := d.centreOf(d.last).Y + d.side/2
	return d.Finish(bottom, d.legend, "A map of SubSim, with a submarine and the reach of its equipment"), d.caption
}

func newDrawing(water sea, centre square) *drawing {
	d := &drawing{water: water, caption: "A real map"}
	d.first.x, d.last.x = window(centre.x, water.width())
	d.first.y, d.last.y = window(centre.y, len(water))
	d.side = mapSide / float64(max(d.last.x-d.first.x, d.last.y-d.first.y)+1)
	if max(water.width(), len(water)) > mostShown {
		d.caption = fmt.Sprintf("A part of a real map of %d by %d squares", water.width(), len(water))
	}
	return d
}

// window returns the first and last coordinate that are shown along one side.
func window(centre, length int) (first, last int) {
	first = max(min(centre-mostShown/2, length-mostShown+1), 1)
	return first, min(first+mostShown-1, length)
}

func (d *drawing) centreOf(at square) rulebook.Point {
	corner := rulebook.Point{X: margin, Y: margin}
	return corner.Plus((float64(at.x-d.first.x)+0.5)*d.side, (float64(at.y-d.first.y)+0.5)*d.side)
}

func (d *drawing) fill(colour string, squares ...square) {
	for _, at := range squares {
		d.Square(d.centreOf(at), d.side-1, rulebook.Paint{Fill: colour})
	}
}

func (d *drawing) sea() {
	hasObstacles := false
	for y := d.first.y; y <= d.last.y; y++ {
		for x := d.first.x; x <= d.last.x; x++ {
			colour := rulebook.Water
			if !d.water.isOpen(square{x: x, y: y}) {
				colour = rulebook.Land
				hasObstacles = true
			}
			d.fill(colour, square{x: x, y: y})
		}
		left := rulebook.Point{X: margin / 2, Y: d.centreOf(square{y: y}).Y}
		d.Text(left, strconv.Itoa(y), rulebook.TextSize, rulebook.Ink)
	}
	// Every other column is numbered, so that the numbers stand apart.
	for x := d.first.x; x <= d.last.x; x += 2 {
		top := rulebook.Point{X: d.centreOf(square{x: x}).X, Y: margin - rulebook.TextSize}
		d.Text(top, strconv.Itoa(x), rulebook.TextSize, rulebook.Ink)
	}
	if hasObstacles {
		d.legend = append(d.legend, d.Swatch("Obstacle", rulebook.Land))
	}
}

func (d *drawing) sonar(sub design, from square) {
	charge := min(shownCharge, sub.MaxSonarCharge)
	steps := sub.sonarRange(charge)
	d.fill(sonarColour, d.water.within(from, steps)...)
	d.legend = append(d.legend, d.Swatch("Sonar range", sonarColour))
	d.caption += fmt.Sprintf(" With %s, a ping reaches %s.",
		rulebook.Count(charge, "charge"), rulebook.Count(steps, "step"))
}

func (d *drawing) torpedo(sub design, from square) {
	charge := min(shownCharge, sub.MaxTorpedoCharge)
	reach := d.water.within(from, torpedoRange(charge))
	// Small squares leave the range of the sonar visible beneath them.
	for _, at := range reach {
		d.Square(d.centreOf(at), d.side*0.6, rulebook.Paint{Fill: torpedoColour})
	}
	target := slices.MaxFunc(reach, func(a, b square) int { return abs(a.x-from.x) - abs(b.x-from.x) })
	for y := target.y - 1; y <= target.y+1; y++ {
		for x := target.x - 1; x <= target.x+1; x++ {
			d.blast(square{x: x, y: y}, target)
		}
	}
	d.legend = append(d.legend, d.Swatch("Torpedo range", torpedoColour), d.Swatch("Damage of a blast", rulebook.Direct))
	d.caption += fmt.Sprintf(" With %s, a torpedo reaches %s. One explodes on %v, and the numbers there are its damage.",
		rulebook.Count(charge, "charge"), rulebook.Count(torpedoRange(charge), "step"), target)
}

func (d *drawing) blast(at, target square) {
	switch {
	case at == target:
		d.fill(rulebook.Direct, at)
		d.Figure(d.centreOf(at), 2, d.side)
	case d.water.isOpen(at):
		d.fill(rulebook.Splash, at)
		d.Figure(d.centreOf(at), 1, d.side)
	}
}
