package classlist

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/periscope-referee/periscope/leagues/game"
)

// maxTitleRows is how many rows may stand above the headings.
const maxTitleRows = 10

// A meaning is what a heading says that its column holds.
type meaning int

const (
	unknown meaning = iota
	wholeName
	givenName
	familyName
	// notAName marks a row as the headings, though its own column is of no use.
	notAName
)

// meaningOf goes by a heading's letters alone.
func meaningOf(heading string) meaning {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	// "Team 1" and "Student 2" are names.
	if strings.ContainsFunc(heading, unicode.IsDigit) {
		return unknown
	}
	switch letters {
	case "name", "names", "fullname", "displayname", "student", "students", "studentname", "pupil", "entrant", "entrants",
		"participant", "team", "teams", "teamname", "nom", "nombre":
		return wholeName
	case "first", "firstname", "givenname", "forename", "vorname", "prénom":
		return givenName
	case "last", "lastname", "surname", "familyname", "nachname", "nomdefamille", "apellido", "apellidos":
		return familyName
	case "email", "emailaddress", "studentid", "idnumber", "username":
		return notAName
	}
	return unknown
}

// A table is a list's rows, by what they are for.
type table struct {
	titles []row
	// headings has no cells if the list has none.
	headings row
	body     []row
	// extras are the rows of a grade book that are nobody's.
	extras []row
}

func splitAtHeadings(rows []row) table {
	isKnown := func(cell string) bool { return meaningOf(cell) != unknown }
	for i, candidate := range rows[:min(len(rows), maxTitleRows+1)] {
		if !slices.ContainsFunc(candidate.cells, isKnown) {
			continue
		}
		// Lists that were joined or printed repeat their headings.
		repeatsThem := func(r row) bool { return slices.Equal(r.cells, candidate.cells) }
		return table{titles: rows[:i], headings: candidate, body: slices.DeleteFunc(rows[i+1:], repeatsThem)}
	}
	return table{body: rows}
}

// dropGradeBookRows takes out the rows that learning platforms put among the students.
func (t *table) dropGradeBookRows(columns []int) {
	if len(t.headings.cells) < 2 {
		return
	}
	t.body = slices.DeleteFunc(t.body, func(r row) bool {
		isExtra := slices.Contains([]string{"Points Possible", "Test Student", "Points", "Date"}, r.name(columns))
		if isExtra {
			t.extras = append(t.extras, r)
		}
		return isExtra
	})
}

func (t table) width() int {
	width := len(t.headings.cells)
	for _, row := range t.body {
		width = max(width, len(row.cells))
	}
	return width
}

// nameColumns returns the columns that make up a name, in their order within it.
func (t table) nameColumns() ([]int, error) {
	by := map[meaning][]int{}
	for i, heading := range t.headings.cells {
		by[meaningOf(heading)] = append(by[meaningOf(heading)], i+1)
	}
	if len(by[givenName]) == 1 && len(by[familyName]) == 1 {
		return slices.Concat(by[givenName], by[familyName]), nil
	}
	// Beside a given name, "Name" is the family name, and the other way round.
	parts := slices.Concat(by[givenName], by[wholeName], by[familyName])
	isOneName := len(by[wholeName]) == 1 && len(parts) <= 2
	// Under a lone heading, a second cell is the rest of a name such as "Family, Given".
	hasStrayCells := len(t.headings.cells) == 1 && t.width() > 1
	if isOneName && !hasStrayCells {
		return parts, nil
	}

	columns := t.describeColumns()
	var wordy []int
	for _, column := range columns {
		if t.hasWords(column.Number) {
			wordy = append(wordy, column.Number)
		}
	}
	if len(wordy) == 1 {
		return wordy, nil
	}
	if len(columns) == 1 {
		return []int{columns[0].Number}, nil
	}
	return nil, &ColumnError{Columns: columns}
}

// hasWords is false for a column of numbers or of mail addresses.
func (t table) hasWords(column int) bool {
	return slices.ContainsFunc(t.body, func(r row) bool {
		return strings.ContainsFunc(r.cell(column), unicode.IsLetter) && !strings.Contains(r.cell(column), "@")
	})
}

// A Column is one that has something in it.
type Column struct {
	// Number counts from 1.
	Number  int
	Heading string
	// Example is its first cell below the headings.
	Example string
}

func (t table) describeColumns() []Column {
	var columns []Column
	for number := 1; number <= t.width(); number++ {
		first := slices.IndexFunc(t.body, func(r row) bool { return r.cell(number) != "" })
		if first >= 0 {
			heading := game.Excerpt(t.headings.cell(number))
			example := game.Excerpt(t.body[first].cell(number))
			columns = append(columns, Column{Number: number, Heading: heading, Example: example})
		}
	}
	return columns
}

// A ColumnError means that the names could be in more than one column.
type ColumnError struct {
	Columns []Column
}

func (e *ColumnError) Error() string {
	var choices []string
	for _, column := range e.Columns {
		choices = append(choices, fmt.Sprintf("%d (%q)", column.Number, column.Example))
	}
	return "it is not clear which columns hold the names; choose among " + strings.Join(choices, ", ")
}

func (t table) notes(columns []int) []string {
	notes := []string{}
	for _, title := range t.titles {
		text := game.Excerpt(strings.Join(title.cells, " "))
		notes = append(notes, fmt.Sprintf("Line %d (%q) is above the headings, and was passed over.", title.line, text))
	}
	if len(t.headings.cells) > 0 {
		var used []string
		for _, column := range columns {
			used = append(used, fmt.Sprintf("%q", game.Excerpt(t.headings.cell(column))))
		}
		notes = append(notes, fmt.Sprintf("Line %d has the headings. The names are from %s.",
			t.headings.line, strings.Join(used, " and ")))
	}
	for _, extra := range t.extras {
		notes = append(notes, fmt.Sprintf("Line %d (%q) is no student, and was passed over.",
			extra.line, extra.name(columns)))
	}
	return notes
}
