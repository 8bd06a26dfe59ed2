package sonar

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Random is the move that fires all shots by lot, and never at one's own submarines.
const Random = "random"

// An Opening is a player's first line of input.
type Opening struct {
	Sea           Sea
	Players, Seat int
	HideHits      bool
}

func (o Opening) String() string {
	return fmt.Sprintf("%d %d %d %d\n", o.Sea, o.Players, o.Seat, map[bool]int{true: 1}[o.HideHits])
}

// A Sight is a player's input for one turn: all that the rules let them know.
type Sight struct {
	// Shots is the most that may be fired.
	Turn, Shots int
	// Subs are the player's own, before the step that they take ahead of the shots.
	Subs []Sub
	// Reports cover the turns from the player's last on.
	Reports []Report
}

// A Report is what everyone saw of one turn.
type Report struct {
	Turn, Seat int
	// Shots is empty if the seat was put out, with its fleet.
	Shots []Shot
	// Damaged has the cells of the others' damaged segments afterwards, unless hits are hidden.
	Damaged []Cell
	// Random is set if the shots were drawn by lot.
	Random bool
}

// A Shot is a miss, with its distance, unless it is a hit. One that sinks is a hit too.
type Shot struct {
	Cell      Cell
	Distance  int
	Hit, Sunk bool
}

// Result is the distance, HIT or SUNK.
func (s Shot) Result() string {
	if s.Hit {
		return map[bool]string{true: "SUNK", false: "HIT"}[s.Sunk]
	}
	return strconv.Itoa(s.Distance)
}

func joined[T any](items []T, none string, word func(int, T) string) string {
	if len(items) == 0 {
		return none
	}
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(i, item)
	}
	return strings.Join(words, ",")
}

func (s Sea) format(sight Sight) string {
	text := fmt.Sprintf("%d %d %d %d\n", sight.Turn, sight.Shots, len(sight.Subs), len(sight.Reports))
	for _, sub := range sight.Subs {
		text += fmt.Sprintln(sub.Heading, joined(sub.Cells, "", func(i int, c Cell) string { return s.Name(c) + map[bool]string{true: "*"}[sub.Damaged[i]] }))
	}
	for _, r := range sight.Reports {
		text += fmt.Sprintln(r.Turn, r.Seat, joined(r.Shots, "OUT", func(_ int, shot Shot) string { return s.Name(shot.Cell) + "=" + shot.Result() }),
			joined(r.Damaged, "NA", func(_ int, c Cell) string { return s.Name(c) }), map[bool]string{true: "RANDOM", false: "AIMED"}[r.Random])
	}
	return text
}

// ReadOpening reads a player's first line.
func ReadOpening(input *bufio.Reader) (o Opening, err error) {
	if _, err = fmt.Fscanln(input, &o.Sea, &o.Players, &o.Seat, &o.HideHits); err == nil && (o.Sea < 4 || o.Sea > 24) {
		err = errors.New("this is not the opening line of Sonar")
	}
	return o, err
}

// ReadSight reads a turn's input. It returns [io.EOF] once the game is over.
func (s Sea) ReadSight(input *bufio.Reader) (sight Sight, err error) {
	if _, err := input.Peek(1); err != nil {
		return sight, io.EOF
	}
	scan := func(targets ...any) bool {
		if err == nil {
			_, err = fmt.Fscanln(input, targets...)
		}
		return err == nil
	}
	cell := func(name string) Cell {
		c, bad := s.Cell(name)
		err = errors.Join(err, bad)
		return c
	}
	words := func(list, none string) []string {
		return slices.DeleteFunc(strings.Split(list, ","), func(word string) bool { return word == none })
	}

	var subs, reports int
	var first, second, how string
	scan(&sight.Turn, &sight.Shots, &subs, &reports)
	for len(sight.Subs) < subs && scan(&first, &second) {
		var sub Sub
		sub.Heading, err = ParseHeading(first)
		for _, word := range words(second, "") {
			name, damaged := strings.CutSuffix(word, "*")
			sub.Cells, sub.Damaged = append(sub.Cells, cell(name)), append(sub.Damaged, damaged)
		}
		sight.Subs = append(sight.Subs, sub)
	}
	for r := (Report{}); len(sight.Reports) < reports && scan(&r.Turn, &r.Seat, &first, &second, &how); r = (Report{}) {
		r.Random = how == "RANDOM"
		for _, word := range words(first, "OUT") {
			name, result, _ := strings.Cut(word, "=")
			distance, isHit := strconv.Atoi(result)
			r.Shots = append(r.Shots, Shot{cell(name), distance, isHit != nil, result == "SUNK"})
		}
		for _, name := range words(second, "NA") {
			r.Damaged = append(r.Damaged, cell(name))
		}
		sight.Reports = append(sight.Reports, r)
	}
	return sight, err
}

// ParseMove reads cells that are parted by commas. For [Random] it returns none.
func (s Sea) ParseMove(line string, mostShots int) (cells []Cell, err error) {
	if line = strings.TrimSpace(line); strings.EqualFold(line, Random) {
		return nil, nil
	} else if line == "" {
		return nil, errors.New("a player must fire; expected cells with commas between them, or random")
	}
	for name := range strings.SplitSeq(line, ",") {
		cell, err := s.Cell(strings.TrimSpace(name))
		if err != nil {
			return nil, fmt.Errorf("%w; commas go between cells", err)
		}
		cells = append(cells, cell)
	}
	if len(cells) > mostShots {
		return nil, fmt.Errorf("that is %d shots, and this turn has %d", len(cells), mostShots)
	}
	return cells, nil
}
