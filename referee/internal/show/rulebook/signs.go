package rulebook

import "strconv"

// Submarine draws the reader's submarine from the side, about 26 units long.
func (c *Canvas) Submarine(centre Point) {
	outline := []Point{
		{-13, -3}, {-9, 0}, {-5, -3}, {-2, -3}, {-2, -9}, {4, -9}, {4, -3}, {10, -3},
		{13, 0}, {13, 4}, {10, 7}, {-5, 7}, {-9, 4}, {-13, 7},
	}
	for i, corner := range outline {
		outline[i] = centre.Plus(corner.X, corner.Y)
	}
	c.Polygon(outline, Paint{Fill: Own, Stroke: Background, StrokeWidth: 1.5})
}

// Figure writes a number on a cell, in smaller digits if it would not fit the cell's side.
func (c *Canvas) Figure(centre Point, figure int, side float64) {
	const digitWidth = 0.7
	digits := strconv.Itoa(figure)
	c.Text(centre, digits, min(TextSize, side/(digitWidth*float64(len(digits)))), Ink)
}
