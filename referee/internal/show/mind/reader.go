package mind

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
)

// The tags that start a line.
const (
	drawTag  = "[DRAW]"
	enemyTag = "[ENEMY]"
)

// These limits are for one seat.
const (
	maxLayers       = 16
	maxCellsPerTurn = 10_000
	maxNotesPerTurn = 5
)

// A reader builds one seat's mind, line by line.
type reader struct {
	sea  Sea
	seat int
	// whereabouts is nil in a game that has no tracker.
	whereabouts func() [][]Whereabouts

	mind Mind
	// numbers has the latest value of each key, which a sum adds to.
	numbers    botdata.Values
	drawnCells int
}

// trackOnce spares the work for a match in which no bot says what it believes.
func trackOnce(sea Sea) func() [][]Whereabouts {
	if sea.Track == nil {
		return nil
	}
	return sync.OnceValue(sea.Track)
}

// startTurn may be called several times for a turn in which the seat gives several lines.
func (r *reader) startTurn(turn int) {
	if len(r.mind.Thoughts) == 0 || r.thought().Turn != turn {
		r.mind.Thoughts = append(r.mind.Thoughts, Thought{Turn: turn})
		r.drawnCells = 0
	}
}

func (r *reader) thought() *Thought { return &r.mind.Thoughts[len(r.mind.Thoughts)-1] }

func (r *reader) readLine(line string) {
	var err error
	if rest, isDrawing := cutTag(line, drawTag); isDrawing {
		err = r.addDrawing(rest)
	} else if rest, isBelief := cutTag(line, enemyTag); isBelief {
		err = r.setBelief(rest)
	} else if strings.HasPrefix(line, "[") {
		r.addNumber(line)
	}
	if thought := r.thought(); err != nil && len(thought.Notes) < maxNotesPerTurn {
		thought.Notes = append(thought.Notes, fmt.Sprintf("%s: %v", game.Excerpt(line), err))
	}
}

// WithoutDrawings drops the lines of a bot's stderr that are meant for the board, since they would bury the rest.
func WithoutDrawings(stderr string) string {
	var kept strings.Builder
	for line := range strings.Lines(stderr) {
		_, isDrawing := cutTag(strings.TrimSpace(line), drawTag)
		_, isBelief := cutTag(strings.TrimSpace(line), enemyTag)
		if !isDrawing && !isBelief {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// cutTag takes the tag in any case.
func cutTag(line, tag string) (rest string, found bool) {
	if len(line) < len(tag) || !strings.EqualFold(line[:len(tag)], tag) {
		return "", false
	}
	return line[len(tag):], true
}

func (r *reader) addDrawing(text string) error {
	drawing, err := r.sea.parseDrawing(text)
	if err != nil {
		return err
	}
	if r.drawnCells+len(drawing.Cells) > maxCellsPerTurn {
		return fmt.Errorf("a bot can draw on %d cells in a turn", maxCellsPerTurn)
	}
	if !slices.Contains(r.mind.Layers, drawing.Layer) {
		if len(r.mind.Layers) == maxLayers {
			return fmt.Errorf("a bot can have %d layers", maxLayers)
		}
		r.mind.Layers = append(r.mind.Layers, drawing.Layer)
	}
	r.drawnCells += len(drawing.Cells)
	r.thought().Drawings = append(r.thought().Drawings, drawing)
	return nil
}

// setBelief lets a turn's last line stand.
func (r *reader) setBelief(text string) error {
	thought := r.thought()
	if r.whereabouts == nil || thought.Turn >= len(r.whereabouts()) {
		return errors.New("this game has no tracker to compare with; draw the cells with [DRAW] mark")
	}
	cells, err := r.sea.parseCells(wordsOf(text))
	if err != nil {
		return err
	}
	slices.Sort(cells)
	enemy := r.whereabouts()[thought.Turn][r.seat]
	thought.Belief = &Belief{
		Cells:   slices.Compact(cells),
		Tracker: append([]int{}, enemy.Possible...),
	}
	thought.Belief.IsWrong = enemy.Cell != nil && !slices.Contains(thought.Belief.Cells, *enemy.Cell)
	return nil
}

// addNumber passes over what is not a number in silence, since other runners take text too.
func (r *reader) addNumber(line string) {
	entry, isEntry := botdata.Line{Text: line}.Parse()
	if !isEntry || entry.Tag == botdata.GameTag {
		return
	}
	if r.numbers == nil {
		r.numbers = botdata.Values{}
	}
	if !r.numbers.Take(entry) {
		return
	}
	thought := r.thought()
	if thought.Numbers == nil {
		thought.Numbers = botdata.Values{}
	}
	thought.Numbers[entry.Key] = r.numbers[entry.Key]
}

func (r *reader) finish() Mind {
	saysAnything := slices.ContainsFunc(r.mind.Thoughts, func(each Thought) bool { return !each.isEmpty() })
	if !saysAnything {
		return Mind{}
	}
	for _, thought := range r.mind.Thoughts {
		if thought.Belief != nil && thought.Belief.IsWrong {
			r.mind.FirstMistake = new(thought.Turn)
			break
		}
	}
	return r.mind
}
