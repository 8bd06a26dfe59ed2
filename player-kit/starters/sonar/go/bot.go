// A starter bot for Sonar. It reads stdin and prints to stdout. Put your strategy in choose.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

// minTargets is the fewest cells at which the bot aims; with fewer it fires at random. `referee tune` can set it.
var minTargets = parameter("MIN_TARGETS", 1)

// parameter returns the number in an environment variable, or fallback if that is not set.
func parameter(name string, fallback float64) float64 {
	text, isSet := os.LookupEnv(name)
	if !isSet {
		return fallback
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic(err)
	}
	return value
}

// A cell's row is 0 for "a".
type cell struct {
	row    int
	column int
}

func (c cell) String() string { return fmt.Sprintf("%c%d", 'a'+c.row, c.column) }

// parseCell reads a name such as "f15", with or without the "*" that marks damage.
func parseCell(name string) cell {
	column, _ := strconv.Atoi(strings.TrimSuffix(name[1:], "*"))
	return cell{row: int(name[0] - 'a'), column: column}
}

type sub struct {
	heading string
	// cells has the bow first.
	cells   []cell
	damaged []bool
}

type shot struct {
	at cell
	// result is HIT, SUNK, or the distance to the nearest submarine.
	result string
}

// A report is what everyone saw of one turn.
type report struct {
	turn  int
	seat  int
	shots []shot
	// damaged has the enemies' damaged segments after that turn.
	damaged []cell
}

// A turn is one turn's input.
type turn struct {
	number int
	// shots is the most that you may fire.
	shots int
	// subs holds your own submarines, before this turn's step.
	subs []sub
	// reports covers each turn from your last on.
	reports []report
}

type bot struct {
	// size is the number of rows. Each has twice as many cells.
	size    int
	players int
	seat    int
	// hideHits is 1 if damage goes out of sight again, else 0.
	hideHits int
	random   *rand.Rand
}

// step goes one step, across the edges too.
func (b *bot) step(from cell, heading string) cell {
	row := from.row
	column := from.column
	switch heading {
	case "E":
		column++
	case "NE":
		row++
	case "NW":
		row++
		column--
	case "W":
		column--
	case "SW":
		row--
	case "SE":
		row--
		column++
	}
	// The columns slant, so crossing the top or the bottom edge shifts the column by half the size.
	wrappedRow := (row + b.size) % b.size
	column += (row - wrappedRow) / 2
	firstColumn := 1 + (b.size-1-wrappedRow)/2
	width := 2 * b.size
	wrappedColumn := firstColumn + (column-firstColumn+width)%width
	return cell{row: wrappedRow, column: wrappedColumn}
}

// choose is YOUR STRATEGY: it returns the cells to fire at, or none to fire at random.
// Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
func (b *bot) choose(t turn) []cell {
	if len(t.reports) == 0 {
		return nil
	}
	// Do not fire where your own submarines will be, nor twice at one cell.
	excluded := map[cell]bool{}
	for _, own := range t.subs {
		for _, segment := range own.cells {
			excluded[b.step(segment, own.heading)] = true
		}
	}
	var targets []cell
	latest := t.reports[len(t.reports)-1]
	for _, damaged := range latest.damaged {
		for _, target := range b.neighboursAfterStep(damaged) {
			if !excluded[target] {
				targets = append(targets, target)
				excluded[target] = true
			}
		}
	}
	if float64(len(targets)) < minTargets {
		return nil
	}
	b.random.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	if len(targets) > t.shots {
		return targets[:t.shots]
	}
	return targets
}

// neighboursAfterStep returns where the segments next to a damaged one may be after their step.
// The one behind it will be on the same cell, and the one ahead of it two steps away.
func (b *bot) neighboursAfterStep(damaged cell) []cell {
	cells := []cell{damaged}
	for _, heading := range []string{"E", "NE", "NW", "W", "SW", "SE"} {
		ahead := b.step(damaged, heading)
		cells = append(cells, b.step(ahead, heading))
	}
	return cells
}

// read reads one word into each value. It ends the program when the input ends, as it does after the game.
func read(input *bufio.Reader, values ...any) {
	if _, err := fmt.Fscan(input, values...); err != nil {
		os.Exit(0)
	}
}

// splitList splits a word at its commas, unless it is the word that stands for an empty list.
func splitList(word, empty string) []string {
	if word == empty {
		return nil
	}
	return strings.Split(word, ",")
}

func readSub(input *bufio.Reader) sub {
	var s sub
	var cells string
	read(input, &s.heading, &cells)
	for _, name := range strings.Split(cells, ",") {
		s.cells = append(s.cells, parseCell(name))
		s.damaged = append(s.damaged, strings.HasSuffix(name, "*"))
	}
	return s
}

func readReport(input *bufio.Reader) report {
	var r report
	var shots, damaged, aimedOrRandom string
	read(input, &r.turn, &r.seat, &shots, &damaged, &aimedOrRandom)
	for _, text := range splitList(shots, "OUT") {
		name, result, _ := strings.Cut(text, "=")
		r.shots = append(r.shots, shot{at: parseCell(name), result: result})
	}
	for _, name := range splitList(damaged, "NA") {
		r.damaged = append(r.damaged, parseCell(name))
	}
	return r
}

func readTurn(input *bufio.Reader) turn {
	var t turn
	var subCount, reportCount int
	read(input, &t.number, &t.shots, &subCount, &reportCount)
	for i := 0; i < subCount; i++ {
		t.subs = append(t.subs, readSub(input))
	}
	for i := 0; i < reportCount; i++ {
		t.reports = append(t.reports, readReport(input))
	}
	return t
}

func formatMove(targets []cell) string {
	if len(targets) == 0 {
		return "random"
	}
	var names []string
	for _, target := range targets {
		names = append(names, target.String())
	}
	return strings.Join(names, ",")
}

func main() {
	input := bufio.NewReader(os.Stdin)
	b := &bot{random: rand.New(rand.NewSource(1))}
	read(input, &b.size, &b.players, &b.seat, &b.hideHits)
	for {
		targets := b.choose(readTurn(input))
		fmt.Println(formatMove(targets))
	}
}
