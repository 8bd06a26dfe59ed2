package rulebook

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
)

// Width is the width of every picture, in its own units.
const Width = 480

// TextSize is the size of text that can still be read when a picture fills a phone's screen.
const TextSize = 15

// The colours that the games' pictures share. They are made for the pictures' own background.
const (
	Background = "#0b1f33"
	Water      = "#16405f"
	Land       = "#b09a68"
	Reach      = "#2f7fb0"
	Ink        = "#e8f1f8"
	Own        = "#ffd23f"
	Direct     = "#d1302a"
	Splash     = "#a8511f"
	Accent     = "#7df0c0"
)

// A Point is measured from a picture's top left corner.
type Point struct {
	X float64
	Y float64
}

// Plus returns the point that is some way to the right and down.
func (p Point) Plus(right, down float64) Point { return Point{X: p.X + right, Y: p.Y + down} }

// A Paint says how a shape looks. An empty colour is not drawn.
type Paint struct {
	Fill        string
	Stroke      string
	StrokeWidth float64
}

// A Canvas builds a picture. It uses only presentation attributes, since a page may forbid styles.
type Canvas struct {
	shapes strings.Builder
}

// Square draws a square around its centre.
func (c *Canvas) Square(centre Point, side float64, paint Paint) {
	fmt.Fprintf(&c.shapes, `<rect x="%s" y="%s" width="%s" height="%[3]s"%s/>`,
		number(centre.X-side/2), number(centre.Y-side/2), number(side), paint.attributes())
}

// Circle draws a circle.
func (c *Canvas) Circle(centre Point, radius float64, paint Paint) {
	fmt.Fprintf(&c.shapes, `<circle cx="%s" cy="%s" r="%s"%s/>`,
		number(centre.X), number(centre.Y), number(radius), paint.attributes())
}

// Polygon draws a closed shape.
func (c *Canvas) Polygon(corners []Point, paint Paint) {
	fmt.Fprintf(&c.shapes, `<polygon points="%s"%s/>`, pointList(corners), paint.attributes())
}

// Line joins some points.
func (c *Canvas) Line(points []Point, colour string, width float64) {
	paint := Paint{Stroke: colour, StrokeWidth: width}
	fmt.Fprintf(&c.shapes, `<polyline points="%s"%s/>`, pointList(points), paint.attributes())
}

// Text writes text around its centre.
func (c *Canvas) Text(centre Point, text string, size float64, colour string) {
	c.write(centre, text, size, colour, "middle")
}

func (c *Canvas) write(at Point, text string, size float64, colour, anchor string) {
	// Digits and capitals are about 0.7 of the size high, and they stand on the y that is given.
	baseline := at.Y + 0.35*size
	fmt.Fprintf(&c.shapes, `<text x="%s" y="%s" font-size="%s" fill="%s" text-anchor="%s">%s</text>`,
		number(at.X), number(baseline), number(size), colour, anchor, html.EscapeString(text))
}

// A Key is one entry of a legend.
type Key struct {
	Label string
	// Draw draws the sign around a point, within about 20 units.
	Draw func(centre Point)
}

// Swatch returns the key for cells of one colour.
func (c *Canvas) Swatch(label, colour string) Key {
	return Key{Label: label, Draw: func(centre Point) { c.Square(centre, 18, Paint{Fill: colour}) }}
}

// Finish puts a legend of two columns below a height, and returns the svg element. The description is for those who
// cannot see the picture.
func (c *Canvas) Finish(bottom float64, legend []Key, description string) string {
	const (
		rowHeight   = 26
		columnWidth = 220
		indent      = 40
	)
	for i, key := range legend {
		sign := Point{X: float64(indent + i%2*columnWidth), Y: bottom + float64(rowHeight*(1+i/2))}
		key.Draw(sign)
		c.write(sign.Plus(18, 0), key.Label, TextSize, Ink, "start")
	}
	rows := (len(legend) + 1) / 2
	height := number(bottom + float64(rowHeight*(rows+1)))

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %s" role="img" aria-label="%s"`,
		Width, height, html.EscapeString(description))
	svg.WriteString(` font-family="sans-serif" stroke-linecap="round" stroke-linejoin="round">`)
	fmt.Fprintf(&svg, `<rect width="%d" height="%s" rx="10" fill="%s"/>`, Width, height, Background)
	return svg.String() + c.shapes.String() + "</svg>"
}

func (p Paint) attributes() string {
	attributes := ` fill="none"`
	if p.Fill != "" {
		attributes = fmt.Sprintf(` fill="%s"`, p.Fill)
	}
	if p.Stroke != "" {
		attributes += fmt.Sprintf(` stroke="%s" stroke-width="%s"`, p.Stroke, number(p.StrokeWidth))
	}
	return attributes
}

func pointList(points []Point) string {
	var pairs []string
	for _, point := range points {
		pairs = append(pairs, number(point.X)+","+number(point.Y))
	}
	return strings.Join(pairs, " ")
}

// number keeps one decimal, which is finer than a screen shows.
func number(value float64) string { return strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64) }
