package book

import (
	"fmt"
	"strconv"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

const (
	cellSide = 29
	// margin leaves room for the coordinates.
	margin       = 33
	mapEnd       = margin + maps.Size*cellSide
	sectorsInRow = 3
	sectorSide   = maps.Size / sectorsInRow * cellSide
)

// A drawing is the picture in the making. Each part adds its own key and sentence.
type drawing struct {
	rulebook.Canvas
	engine  *ocean.Engine
	legend  []rulebook.Key
	caption string
}

// draw shows a submarine on a real map, with all that its devices can reach.
func draw(rules *ocean.Rules, engine *ocean.Engine) (picture, caption string) {
	trail := []maps.Cell{cellAt(9, 10), cellAt(9, 9), cellAt(8, 9), cellAt(7, 9), cellAt(7, 8), cellAt(7, 7)}
	at := trail[len(trail)-1]

	d := &drawing{engine: engine}
	d.caption = fmt.Sprintf("A real map, with x along the top, y down the side and the %d sectors numbered. "+
		"Your submarine is on %v, and cannot cross its trail.", maps.Sectors, at)
	d.sea()
	if rules.Torpedo != nil {
		d.torpedo(rules.Torpedo, at)
	}
	d.sectors()
	if rules.Silence != nil && rules.Silence.Range > 0 {
		d.silence(rules.Silence, at, maps.SetOf(trail...))
	}
	if rules.Mine != nil {
		d.mine(cellAt(9, 11))
	}
	d.submarine(trail)
	return d.Finish(mapEnd, d.legend, "A map of Ocean of Code, with islands, a submarine and its trail"), d.caption
}

func centreOf(cell maps.Cell) rulebook.Point {
	return rulebook.Point{X: margin + (float64(cell.X())+0.5)*cellSide, Y: margin + (float64(cell.Y())+0.5)*cellSide}
}

func (d *drawing) fill(cells maps.Set, colour string) {
	for cell := range cells.All() {
		d.Square(centreOf(cell), cellSide-1, rulebook.Paint{Fill: colour})
	}
}

func (d *drawing) sea() {
	water := d.engine.Map().Water()
	d.fill(water, rulebook.Water)
	d.fill(maps.Everywhere().Minus(water), rulebook.Land)
	for i := range maps.Size {
		d.Text(centreOf(cellAt(i, 0)).Plus(0, -cellSide), strconv.Itoa(i), rulebook.TextSize, rulebook.Ink)
		d.Text(centreOf(cellAt(0, i)).Plus(-cellSide, 0), strconv.Itoa(i), rulebook.TextSize, rulebook.Ink)
	}
	d.legend = append(d.legend, d.Swatch("Land", rulebook.Land))
}

func (d *drawing) sectors() {
	border := rulebook.Paint{Stroke: rulebook.Ink, StrokeWidth: 1}
	for i := range maps.Sectors {
		corner := rulebook.Point{
			X: float64(margin + i%sectorsInRow*sectorSide),
			Y: float64(margin + i/sectorsInRow*sectorSide),
		}
		d.Square(corner.Plus(sectorSide/2.0, sectorSide/2.0), sectorSide, border)
		d.sectorNumber(corner.Plus(cellSide/2.0, cellSide/2.0), i+1)
	}
	d.legend = append(d.legend, rulebook.Key{Label: "Sector", Draw: func(at rulebook.Point) { d.sectorNumber(at, 1) }})
}

func (d *drawing) sectorNumber(at rulebook.Point, sector int) {
	d.Square(at, 19, rulebook.Paint{Fill: rulebook.Ink})
	d.Text(at, strconv.Itoa(sector), rulebook.TextSize, rulebook.Background)
}

func (d *drawing) torpedo(torpedo *ocean.TorpedoRules, from maps.Cell) {
	reach := d.engine.TorpedoRange(from)
	target := from
	for _, farther := range []maps.Cell{cellAt(8, 7), cellAt(9, 7), cellAt(10, 7), cellAt(11, 7)} {
		if reach.Has(farther) {
			target = farther
		}
	}
	d.fill(reach, rulebook.Reach)
	blast := maps.SetOf(target).Surround().Intersect(d.engine.Map().Water())
	d.fill(blast, rulebook.Splash)
	d.fill(maps.SetOf(target), rulebook.Direct)
	for cell := range blast.All() {
		d.Figure(centreOf(cell), torpedo.Damage(target, cell), cellSide)
	}
	d.legend = append(d.legend,
		d.Swatch("Torpedo range", rulebook.Reach), d.Swatch("Lives a blast takes", rulebook.Direct))
	d.caption += fmt.Sprintf(" A torpedo reaches the light blue cells, up to %s away over water. "+
		"One explodes on %v, and the numbers there are the lives that it takes.",
		rulebook.Count(torpedo.Range, "step"), target)
}

func (d *drawing) silence(silence *ocean.SilenceRules, from maps.Cell, trail maps.Set) {
	// A ring leaves the number of a blast on the same cell readable.
	ring := func(at rulebook.Point) { d.Circle(at, 10, rulebook.Paint{Stroke: rulebook.Accent, StrokeWidth: 2}) }
	free := d.engine.Map().Water().Minus(trail)
	for _, direction := range maps.Directions() {
		ahead := maps.SetOf(from)
		for range silence.Range {
			ahead = ahead.Step(direction).Intersect(free)
			for cell := range ahead.All() {
				ring(centreOf(cell))
			}
		}
	}
	d.legend = append(d.legend, rulebook.Key{Label: "Silent run", Draw: ring})
	d.caption += " A silent run can take you to any of the rings."
}

func (d *drawing) mine(cell maps.Cell) {
	sign := func(at rulebook.Point) {
		d.Line([]rulebook.Point{at.Plus(-8, -8), at.Plus(8, 8)}, rulebook.Own, 2)
		d.Line([]rulebook.Point{at.Plus(-8, 8), at.Plus(8, -8)}, rulebook.Own, 2)
		d.Circle(at, 6, rulebook.Paint{Fill: rulebook.Background, Stroke: rulebook.Own, StrokeWidth: 2})
	}
	sign(centreOf(cell))
	d.legend = append(d.legend, rulebook.Key{Label: "Your mine", Draw: sign})
	d.caption += fmt.Sprintf(" You laid a mine on %v as you passed.", cell)
}

func (d *drawing) submarine(trail []maps.Cell) {
	var points []rulebook.Point
	for _, cell := range trail {
		points = append(points, centreOf(cell))
	}
	d.Line(points, rulebook.Own, 4)
	d.Submarine(points[len(points)-1])
	trailSign := func(at rulebook.Point) { d.Line([]rulebook.Point{at.Plus(-8, 0), at.Plus(8, 0)}, rulebook.Own, 4) }
	d.legend = append(d.legend,
		rulebook.Key{Label: "Your submarine", Draw: d.Submarine}, rulebook.Key{Label: "Your trail", Draw: trailSign})
}
