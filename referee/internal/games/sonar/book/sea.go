package book

import "github.com/periscope-referee/periscope/leagues/sonar"

// seaFacts are the numbers and cells with which the book explains the coordinates.
type seaFacts struct {
	Width  int
	TopRow int
	// WrapShift is how many columns are added on leaving by the top edge.
	WrapShift int
	Period    int
	// The four corners.
	BottomLeft  string
	BottomRight string
	TopLeft     string
	TopRight    string
	// OverTheTop is one step north-east of TopLeft.
	OverTheTop string
}

func widthOf(sea sonar.Sea) int { return sea.Cells() / int(sea) }

// cellAt counts rows from the bottom, and a row's cells from the west.
func cellAt(sea sonar.Sea, row, index int) sonar.Cell { return sonar.Cell(row*widthOf(sea) + index) }

func describeSea(sea sonar.Sea) seaFacts {
	const northEast = sonar.Heading(1)
	top := int(sea) - 1
	last := widthOf(sea) - 1
	return seaFacts{
		Width:       widthOf(sea),
		TopRow:      top,
		WrapShift:   int(sea) / 2,
		Period:      sea.Period(),
		BottomLeft:  sea.Name(cellAt(sea, 0, 0)),
		BottomRight: sea.Name(cellAt(sea, 0, last)),
		TopLeft:     sea.Name(cellAt(sea, top, 0)),
		TopRight:    sea.Name(cellAt(sea, top, last)),
		OverTheTop:  sea.Name(sea.Step(cellAt(sea, top, 0), northEast, 1)),
	}
}
