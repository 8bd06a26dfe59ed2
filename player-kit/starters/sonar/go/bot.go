// A Sonar bot. It reads stdin and prints to stdout.
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

// A cell's row is 0 for "a".
type cell struct{ row, column int }

func (c cell) String() string { return fmt.Sprintf("%c%d", 'a'+c.row, c.column) }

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

type report struct {
	turn, seat int
	shots      []shot
	// damaged has the enemies' damaged segments after that turn.
	damaged []cell
}

type bot struct {
	size, players, seat, hideHits int
	random                        *rand.Rand
}

// step goes one step, across the edges too.
func (b *bot) step(from cell, heading string) cell {
	by := map[string]cell{"E": {0, 1}, "NE": {1, 0}, "NW": {1, -1}, "W": {0, -1}, "SW": {-1, 0}, "SE": {-1, 1}}[heading]
	row := (from.row + by.row + b.size) % b.size
	column := from.column + by.column + (from.row+by.row-row)/2
	first := 1 + (b.size-1-row)/2
	return cell{row, first + (column-first+2*b.size)%(2*b.size)}
}

// choose is YOUR STRATEGY: it returns the cells to fire at, or none to fire at random.
// Everything moves one step before the shots fall. This fires around damage, and ignores the distances.
func (b *bot) choose(shots int, subs []sub, reports []report) (targets []cell) {
	if len(reports) == 0 {
		return nil
	}
	spared := map[cell]bool{}
	for _, s := range subs {
		for _, c := range s.cells {
			spared[b.step(c, s.heading)] = true
		}
	}
	for _, damaged := range reports[len(reports)-1].damaged {
		near := []cell{damaged}
		for _, heading := range []string{"E", "NE", "NW", "W", "SW", "SE"} {
			near = append(near, b.step(b.step(damaged, heading), heading))
		}
		for _, c := range near {
			if !spared[c] {
				targets, spared[c] = append(targets, c), true
			}
		}
	}
	b.random.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return targets[:min(shots, len(targets))]
}

func parse(name string) cell {
	column, _ := strconv.Atoi(strings.TrimSuffix(name[1:], "*"))
	return cell{int(name[0] - 'a'), column}
}

func main() {
	input := bufio.NewReader(os.Stdin)
	read := func(values ...any) {
		if _, err := fmt.Fscan(input, values...); err != nil {
			os.Exit(0) // the game is over
		}
	}
	list := func(none string) []string {
		var text string
		if read(&text); text == none {
			return nil
		}
		return strings.Split(text, ",")
	}

	b := &bot{random: rand.New(rand.NewSource(1))}
	for read(&b.size, &b.players, &b.seat, &b.hideHits); ; {
		var turn, shots, subCount, reportCount int
		read(&turn, &shots, &subCount, &reportCount)
		subs, reports := make([]sub, subCount), make([]report, reportCount)
		for i := range subs {
			read(&subs[i].heading)
			for _, name := range list("") {
				subs[i].cells, subs[i].damaged = append(subs[i].cells, parse(name)), append(subs[i].damaged, strings.HasSuffix(name, "*"))
			}
		}
		for i := range reports {
			read(&reports[i].turn, &reports[i].seat)
			for _, text := range list("OUT") {
				name, result, _ := strings.Cut(text, "=")
				reports[i].shots = append(reports[i].shots, shot{parse(name), result})
			}
			for _, name := range list("NA") {
				reports[i].damaged = append(reports[i].damaged, parse(name))
			}
			read(new(string)) // AIMED or RANDOM
		}

		var names []string
		for _, target := range b.choose(shots, subs, reports) {
			names = append(names, target.String())
		}
		if len(names) == 0 {
			names = []string{"random"}
		}
		fmt.Println(strings.Join(names, ","))
	}
}
