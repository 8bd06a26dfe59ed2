package sdk

import (
	"fmt"
	"os"
	"strings"

	"github.com/periscope-referee/periscope/maps"
)

// The functions in this file write lines to stderr, which the viewer shows and CodinGame passes over. A layer's name is
// one word. What a bot draws stays until its next turn.

// DrawHeat shades each cell whose value is not 0.
func DrawHeat(layer string, values *Odds) {
	var line strings.Builder
	for cell := range maps.Everywhere().All() {
		if values[cell] != 0 {
			fmt.Fprintf(&line, " %v %.3g", cell, values[cell])
		}
	}
	fmt.Fprintln(os.Stderr, "[DRAW] heat "+layer+line.String())
}

// DrawMarks puts a ring on each of some cells.
func DrawMarks(layer string, cells maps.Set) {
	fmt.Fprintln(os.Stderr, "[DRAW] mark "+layer+listCells(cells))
}

// DrawPath joins some cells with a line.
func DrawPath(layer string, cells ...maps.Cell) {
	line := "[DRAW] path " + layer
	for _, cell := range cells {
		line += " " + cell.String()
	}
	fmt.Fprintln(os.Stderr, line)
}

// DrawLabel writes a short text on a cell.
func DrawLabel(layer string, cell maps.Cell, text string) {
	fmt.Fprintln(os.Stderr, "[DRAW] label", layer, cell, strings.ReplaceAll(text, "\n", " "))
}

// LogEnemy says where the bot believes that the enemy may be. The viewer marks the first turn on which that is wrong.
func LogEnemy(cells maps.Set) {
	fmt.Fprintln(os.Stderr, "[ENEMY]"+listCells(cells))
}

// LogNumber records a number about the bot. The viewer charts it, and a series reports its last value.
func LogNumber(key string, value float64) {
	fmt.Fprintln(os.Stderr, "[PDATA]", key, "=", value)
}

func listCells(cells maps.Set) string {
	var list strings.Builder
	for cell := range cells.All() {
		list.WriteString(" " + cell.String())
	}
	return list.String()
}
