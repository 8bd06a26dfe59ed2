// A starter bot for Ocean of Code. It sails legally in every league, and never attacks.
// Put your strategy in observe and attack. Print to os.Stderr to debug.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

const (
	size       = 15
	cellCount  = size * size
	directions = "NESW"
	// roomWeight makes one cell of room count for more than all of a cell's free neighbours.
	roomWeight = 10
)

// wallWeight is how much the bot likes walls; below 0 it likes open water. `referee tune` can set it.
var wallWeight = parameter("WALL_WEIGHT", 1)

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

type cell struct {
	x int
	y int
}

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

// reach returns the cells within the given number of steps from start, over free cells.
func reach(start cell, isFree func(cell) bool, steps int) map[cell]bool {
	reached := map[cell]bool{start: true}
	frontier := []cell{start}
	for taken := 0; taken < steps && len(frontier) > 0; taken++ {
		var further []cell
		for _, from := range frontier {
			for _, direction := range directions {
				next := from.step(direction)
				if isFree(next) && !reached[next] {
					reached[next] = true
					further = append(further, next)
				}
			}
		}
		frontier = further
	}
	return reached
}

// A turn is one turn's input.
type turn struct {
	at        cell
	life      int
	enemyLife int
	// missing is the charges that torpedo, sonar, silence and mine lack: 0 is ready, -1 is not in this league.
	missing [4]int
	// sonar is Y or N after a sonar, else NA.
	sonar string
	// enemyOrders holds the words of each order, such as {{"MOVE", "N"}, {"TORPEDO", "3", "5"}}.
	enemyOrders [][]string
}

type bot struct {
	seat  int
	water map[cell]bool
	// trail holds the cells visited since the last surfacing.
	trail map[cell]bool
}

func (b *bot) isFree(c cell) bool { return b.water[c] && !b.trail[c] }

// room counts the cells that can be reached from a cell without surfacing.
func (b *bot) room(from cell) int { return len(reach(from, b.isFree, cellCount)) }

// place starts in the largest body of water: some maps have lakes.
func (b *bot) place() cell {
	var best cell
	mostRoom := 0
	for y := 0; y < size; y++ {
		for x := 0; x < size; x++ {
			start := cell{x: x, y: y}
			if !b.water[start] {
				continue
			}
			if room := b.room(start); room > mostRoom {
				best = start
				mostRoom = room
			}
		}
	}
	return best
}

// play returns a turn's orders.
func (b *bot) play(t turn) []string {
	b.trail[t.at] = true
	b.observe(t)
	orders := b.attack(t)
	return append(orders, b.sail(t))
}

// YOUR STRATEGY: work out from the turn's enemyOrders where the enemy can be.
func (b *bot) observe(turn) {}

// YOUR STRATEGY: when the turn's missing[0] is 0, you can return "TORPEDO x y".
func (b *bot) attack(turn) []string { return nil }

// sail moves where there is most room, along walls, and charges the first device that needs it.
func (b *bot) sail(t turn) string {
	var best rune
	bestScore := 0.0
	for _, direction := range directions {
		next := t.at.step(direction)
		if !b.isFree(next) {
			continue
		}
		freeNearby := len(reach(next, b.isFree, 1))
		score := roomWeight*float64(b.room(next)) - wallWeight*float64(freeNearby)
		if best == 0 || score > bestScore {
			best = direction
			bestScore = score
		}
	}
	if best == 0 {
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

// readLine ends the program when the input ends.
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

// readBot reads the seat and the map.
func readBot(input *bufio.Scanner) *bot {
	b := &bot{water: map[cell]bool{}, trail: map[cell]bool{}}
	var width, height int
	readNumbers(input, &width, &height, &b.seat)
	for y := 0; y < height; y++ {
		for x, char := range readLine(input) {
			b.water[cell{x: x, y: y}] = char == '.'
		}
	}
	return b
}

func readTurn(input *bufio.Scanner) turn {
	var t turn
	readNumbers(input, &t.at.x, &t.at.y, &t.life, &t.enemyLife,
		&t.missing[0], &t.missing[1], &t.missing[2], &t.missing[3])
	t.sonar = readLine(input)
	enemyLine := readLine(input)
	if enemyLine != "NA" {
		for _, order := range strings.Split(enemyLine, "|") {
			t.enemyOrders = append(t.enemyOrders, strings.Fields(order))
		}
	}
	return t
}

func main() {
	input := bufio.NewScanner(os.Stdin)
	b := readBot(input)
	start := b.place()
	fmt.Println(start.x, start.y)
	for {
		orders := b.play(readTurn(input))
		fmt.Println(strings.Join(orders, "|"))
	}
}
