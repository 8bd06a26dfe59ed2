// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Print to os.Stderr to debug.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

const (
	size       = 15
	directions = "NESW"
)

type cell struct{ x, y int }

func (c cell) step(direction rune) cell {
	switch direction {
	case 'N':
		c.y--
	case 'E':
		c.x++
	case 'S':
		c.y++
	case 'W':
		c.x--
	}
	return c
}

// reach returns the cells at most so many steps from start, over free cells.
func reach(start cell, free func(cell) bool, steps int) map[cell]bool {
	reached := map[cell]bool{start: true}
	for edge := []cell{start}; len(edge) > 0 && steps > 0; steps-- {
		var further []cell
		for _, from := range edge {
			for _, direction := range directions {
				if next := from.step(direction); free(next) && !reached[next] {
					reached[next] = true
					further = append(further, next)
				}
			}
		}
		edge = further
	}
	return reached
}

type turn struct {
	at              cell
	life, enemyLife int
	// missing is the charges that torpedo, sonar, silence and mine lack: 0 is ready, -1 is not in this league.
	missing [4]int
	// sonar is Y or N after a sonar, else NA.
	sonar string
	// enemyOrders is such as {{"MOVE", "N"}, {"TORPEDO", "3", "5"}}.
	enemyOrders [][]string
}

type bot struct {
	seat         int
	water, trail map[cell]bool
}

func (b *bot) free(c cell) bool { return b.water[c] && !b.trail[c] }

// place starts in the largest body of water: some maps have lakes.
func (b *bot) place() cell {
	best, most := cell{}, 0
	for i := 0; i < size*size; i++ {
		c := cell{i % size, i / size}
		if room := len(reach(c, b.free, size*size)); b.water[c] && room > most {
			best, most = c, room
		}
	}
	return best
}

func (b *bot) play(t turn) []string {
	b.trail[t.at] = true
	b.observe(t)
	return append(b.attack(t), b.sail(t))
}

// YOUR STRATEGY: work out from the turn's enemyOrders where the enemy can be.
func (b *bot) observe(turn) {}

// YOUR STRATEGY: when the turn's missing[0] is 0, you can return "TORPEDO x y".
func (b *bot) attack(turn) []string { return nil }

// sail moves where there is most room, along walls, and charges the first device that needs it.
func (b *bot) sail(t turn) string {
	best, mostComfort := ' ', 0
	for _, direction := range directions {
		next := t.at.step(direction)
		comfort := 10*len(reach(next, b.free, size*size)) - len(reach(next, b.free, 1))
		if b.free(next) && comfort > mostComfort {
			best, mostComfort = direction, comfort
		}
	}
	if mostComfort == 0 {
		b.trail = map[cell]bool{}
		return "SURFACE"
	}
	for i, device := range []string{"TORPEDO", "SONAR", "SILENCE", "MINE"} {
		if t.missing[i] > 0 {
			return fmt.Sprintf("MOVE %c %s", best, device)
		}
	}
	return fmt.Sprintf("MOVE %c", best)
}

func readLine(input *bufio.Scanner) string {
	if !input.Scan() {
		os.Exit(0)
	}
	return input.Text()
}

func readNumbers(input *bufio.Scanner, numbers ...interface{}) {
	if _, err := fmt.Sscan(readLine(input), numbers...); err != nil {
		panic(err)
	}
}

func readTurn(input *bufio.Scanner) turn {
	var t turn
	readNumbers(input, &t.at.x, &t.at.y, &t.life, &t.enemyLife, &t.missing[0], &t.missing[1], &t.missing[2], &t.missing[3])
	t.sonar = readLine(input)
	if revealed := readLine(input); revealed != "NA" {
		for _, order := range strings.Split(revealed, "|") {
			t.enemyOrders = append(t.enemyOrders, strings.Fields(order))
		}
	}
	return t
}

func main() {
	input := bufio.NewScanner(os.Stdin)
	b := bot{water: map[cell]bool{}, trail: map[cell]bool{}}
	var width, height int
	readNumbers(input, &width, &height, &b.seat)
	for y := 0; y < height; y++ {
		for x, char := range readLine(input) {
			b.water[cell{x, y}] = char == '.'
		}
	}
	start := b.place()
	fmt.Println(start.x, start.y)
	for {
		fmt.Println(strings.Join(b.play(readTurn(input)), "|"))
	}
}
