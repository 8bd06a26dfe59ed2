package classlist

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/periscope-referee/periscope/leagues/textfile"
)

// maxColumns is far more than a grade book has.
const maxColumns = 1000

// A row is one that has something in it. Its cells are tidy, and the last is not empty.
type row struct {
	line  int
	cells []string
}

// cell counts columns from 1.
func (r row) cell(column int) string {
	if column > len(r.cells) {
		return ""
	}
	return r.cells[column-1]
}

// readRows uses whichever separator splits the most rows, since spreadsheets choose theirs by country.
func readRows(data []byte) ([]row, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	var best []row
	mostSplit := -1
	for _, separator := range "\t;," {
		rows, split, err := splitRows(text, separator)
		if err != nil {
			return nil, err
		}
		if split > mostSplit {
			best = rows
			mostSplit = split
		}
	}
	return best, nil
}

func decode(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", fmt.Errorf("the list is larger than the limit of %d MiB", MaxBytes>>20)
	}
	decoded, err := textfile.ToUTF8(data)
	if err != nil {
		return "", err
	}
	if bytes.IndexByte(decoded, 0) >= 0 {
		return "", errors.New(`this is no text file; save a workbook as "CSV UTF-8", or copy its cells and paste them`)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	lines := strings.Split(text, "\n")
	if bad := slices.IndexFunc(lines, func(line string) bool { return !utf8.ValidString(line) }); bad >= 0 {
		return "", fmt.Errorf(`line %d is not UTF-8; save the list as "CSV UTF-8", or copy its cells and paste them`, bad+1)
	}
	// Excel takes a first line such as "sep=;" as a hint, and some programs write one for it.
	if strings.HasPrefix(text, "sep=") {
		return text[len(lines[0]):], nil
	}
	return text, nil
}

// splitRows also counts the rows in which it found the separator.
func splitRows(text string, separator rune) (rows []row, split int, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, split, nil
		}
		if err != nil {
			return nil, 0, fmt.Errorf("read the list: %w", err)
		}
		line, _ := reader.FieldPos(0)
		if len(cells) > 1 {
			split++
		}
		cells = tidyCells(cells)
		if len(cells) > maxColumns {
			return nil, 0, fmt.Errorf("line %d has more than %d columns", line, maxColumns)
		}
		if len(cells) > 0 {
			rows = append(rows, row{line: line, cells: cells})
		}
	}
}

func tidyCells(cells []string) []string {
	filled := 0
	for i, cell := range cells {
		cells[i] = tidy(cell)
		if cells[i] != "" {
			filled = i + 1
		}
	}
	return cells[:filled]
}
