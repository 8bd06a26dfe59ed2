// Package classlist reads the names in a class list, as people type it or as a spreadsheet saves it.
package classlist

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

const (
	// MaxBytes limits the size of a list.
	MaxBytes = 1 << 20
	// MaxNames limits the names in one list.
	MaxNames = 5000
	// maxProblems is how many bad lines an error names.
	maxProblems = 10
)

// A List is what was found in a class list.
type List struct {
	Names []string
	// Notes say which parts of the list were taken, and which were passed over.
	Notes []string
}

// Parse finds the names in a table. They are made of the given columns, which count from 1. With none given it goes by
// the headings, and returns a [*ColumnError] if those leave a doubt.
func Parse(data []byte, columns []int) (List, error) {
	rows, err := readRows(data)
	if err != nil {
		return List{}, err
	}
	table := splitAtHeadings(rows)
	if len(table.body) == 0 {
		return List{}, errors.New("the list has no names")
	}
	if len(columns) == 0 {
		columns, err = table.nameColumns()
		if err != nil {
			return List{}, err
		}
	}
	for _, column := range columns {
		if column < 1 || column > table.width() {
			return List{}, fmt.Errorf("there is no column %d; the list has %d", column, table.width())
		}
	}
	table.dropGradeBookRows(columns)
	names, err := namesIn(table.body, columns)
	if err != nil {
		return List{}, err
	}
	return List{Names: names, Notes: table.notes(columns)}, nil
}

// ParseNames takes each line that is not empty as one name.
func ParseNames(text string) ([]string, error) {
	var rows []row
	for i, line := range strings.Split(text, "\n") {
		if cell := tidy(line); cell != "" {
			rows = append(rows, row{line: i + 1, cells: []string{cell}})
		}
	}
	if len(rows) == 0 {
		return nil, errors.New("the list has no names")
	}
	return namesIn(rows, []int{1})
}

// namesIn refuses the whole list if any name is bad, so that nobody is left out unnoticed.
func namesIn(rows []row, columns []int) ([]string, error) {
	if len(rows) > MaxNames {
		return nil, fmt.Errorf("the list has %d names, and the limit is %d", len(rows), MaxNames)
	}
	var names []string
	var problems []error
	lineOf := map[string]int{}
	for _, row := range rows {
		name := row.name(columns)
		if err := checkName(name, lineOf); err != nil {
			problems = append(problems, fmt.Errorf("line %d: %w", row.line, err))
		}
		if len(problems) == maxProblems {
			problems = append(problems, errors.New("the lines after that were not checked"))
			break
		}
		lineOf[store.NameKey(name)] = row.line
		names = append(names, name)
	}
	if len(problems) > 0 {
		return nil, errors.Join(problems...)
	}
	return names, nil
}

func checkName(name string, lineOf map[string]int) error {
	if name == "" {
		return errors.New("the name is missing")
	}
	if line, isTaken := lineOf[store.NameKey(name)]; isTaken {
		return fmt.Errorf("%q is on line %d too; two people need different names", name, line)
	}
	return store.CheckName(name)
}

// name joins a row's cells. It turns "Family, Given" round, since a name cannot have a comma.
func (r row) name(columns []int) string {
	var parts []string
	for _, column := range columns {
		parts = append(parts, r.cell(column))
	}
	name := strings.Join(parts, " ")
	if len(columns) == 1 && strings.Count(name, ",") == 1 {
		family, given, _ := strings.Cut(name, ",")
		name = given + " " + family
	}
	return tidy(strings.ReplaceAll(name, ",", " "))
}

// tidy undoes what word processors and web pages do to a name.
func tidy(cell string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case slices.Contains([]rune{'‘', '’', 'ʼ', '´'}, r):
			return '\''
		case slices.Contains([]rune{'‐', '‑', '–'}, r):
			return '-'
		case slices.Contains([]rune{'\u200b', '\u200e', '\u200f', '\ufeff'}, r):
			return -1
		}
		return r
	}, cell)
	return norm.NFC.String(strings.Join(strings.Fields(plain), " "))
}
