package termtext

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// A Table lines up the cells of rows that follow each other. Users' text cannot add cells or lines to it.
type Table struct {
	text   strings.Builder
	writer *tabwriter.Writer
}

// NewTable returns an empty one.
func NewTable() *Table {
	const columnGap = 3
	table := &Table{}
	table.writer = tabwriter.NewWriter(&table.text, 0, 0, columnGap, ' ', 0)
	return table
}

// Row adds one line. With no cells, that is a blank one.
func (t *Table) Row(cells ...string) {
	safe := make([]string, len(cells))
	for i, cell := range cells {
		safe[i] = Line(cell)
	}
	fmt.Fprintln(t.writer, strings.Join(safe, "\t"))
}

// Rows adds a blank line, and then the rows.
func (t *Table) Rows(rows [][]string) {
	t.Row()
	for _, row := range rows {
		t.Row(row...)
	}
}

// Painted adds a line in colour. It has no cells, since the codes in a cell would be counted as text.
func (t *Table) Painted(palette Palette, text string, styles ...Style) {
	fmt.Fprintln(t.writer, palette.Paint(text, styles...))
}

// String leaves out the spaces with which empty cells end a line.
func (t *Table) String() string {
	_ = t.writer.Flush() // a Builder cannot fail
	var trimmed strings.Builder
	for line := range strings.Lines(t.text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
