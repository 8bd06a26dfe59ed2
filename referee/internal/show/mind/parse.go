package mind

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/periscope-referee/periscope/leagues/game"
)

// The shapes that a bot can draw.
const (
	heatShape  = "heat"
	markShape  = "mark"
	pathShape  = "path"
	labelShape = "label"
)

const (
	maxLayerLength = 32
	maxLabelLength = 40
	// maxHeat keeps the difference of two values finite.
	maxHeat = 1e300
)

// isSeparator lets a bot print its lists, sets and tuples as its language does.
func isSeparator(char rune) bool {
	return unicode.IsSpace(char) || strings.ContainsRune(",;:|()[]{}", char)
}

func wordsOf(text string) []string { return strings.FieldsFunc(text, isSeparator) }

// Grid returns a [Sea]'s ReadCell for cells that are given as x and y, which count from first.
func Grid(first, width, height int) func(words []string) (int, []string, error) {
	return func(words []string) (int, []string, error) {
		if len(words) < 2 {
			return 0, nil, fmt.Errorf("expected x and y, and found only %q", game.Excerpt(words[0]))
		}
		x, xErr := strconv.Atoi(words[0])
		y, yErr := strconv.Atoi(words[1])
		if xErr != nil || yErr != nil {
			return 0, nil, fmt.Errorf("expected x and y as whole numbers, and found %q", game.Excerpt(words[0]+" "+words[1]))
		}
		column := x - first
		row := y - first
		if column < 0 || column >= width || row < 0 || row >= height {
			return 0, nil, fmt.Errorf("%d %d is off the map", x, y)
		}
		return row*width + column, words[2:], nil
	}
}

// parseDrawing reads what follows the tag.
func (s Sea) parseDrawing(text string) (Drawing, error) {
	words := wordsOf(text)
	if len(words) < 2 {
		return Drawing{}, errors.New("expected a shape, a layer's name and then cells")
	}
	drawing := Drawing{Shape: strings.ToLower(words[0]), Layer: words[1], Cells: []int{}}
	first, _ := utf8.DecodeRuneInString(drawing.Layer)
	if !unicode.IsLetter(first) || utf8.RuneCountInString(drawing.Layer) > maxLayerLength {
		return Drawing{}, fmt.Errorf("after the shape comes a layer's name, of a letter and up to %d more characters",
			maxLayerLength-1)
	}

	var err error
	switch drawing.Shape {
	case markShape, pathShape:
		drawing.Cells, err = s.parseCells(words[2:])
	case heatShape:
		err = s.parseHeat(words[2:], &drawing)
	case labelShape:
		err = s.parseLabel(text, words, &drawing)
	default:
		err = errors.New("the shape must be heat, mark, path or label")
	}
	return drawing, err
}

func (s Sea) parseCells(words []string) ([]int, error) {
	cells := []int{}
	for len(words) > 0 {
		cell, rest, err := s.ReadCell(words)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
		words = rest
	}
	return cells, nil
}

func (s Sea) parseHeat(words []string, drawing *Drawing) error {
	for len(words) > 0 {
		cell, rest, err := s.ReadCell(words)
		if err != nil {
			return err
		}
		if len(rest) == 0 {
			return errors.New("the last cell has no value")
		}
		value, err := strconv.ParseFloat(rest[0], 64)
		if err != nil || math.IsNaN(value) || math.Abs(value) > maxHeat {
			return fmt.Errorf("expected a finite number after each cell, and found %q", game.Excerpt(rest[0]))
		}
		drawing.Cells = append(drawing.Cells, cell)
		drawing.Values = append(drawing.Values, value)
		words = rest[1:]
	}
	return nil
}

// parseLabel needs the whole text beside its words, since a label keeps its punctuation.
func (s Sea) parseLabel(text string, words []string, drawing *Drawing) error {
	if len(words) == 2 {
		return errors.New("expected a cell, and then the label's text")
	}
	cell, rest, err := s.ReadCell(words[2:])
	if err != nil {
		return err
	}
	for _, word := range words[:len(words)-len(rest)] {
		_, text, _ = strings.Cut(text, word)
	}
	label := []rune(strings.TrimSpace(strings.TrimLeft(text, ")]},:")))
	if len(label) == 0 {
		return errors.New("the label has no text")
	}
	if len(label) > maxLabelLength {
		label = append(label[:maxLabelLength], '…')
	}
	drawing.Cells = []int{cell}
	drawing.Text = string(label)
	return nil
}
