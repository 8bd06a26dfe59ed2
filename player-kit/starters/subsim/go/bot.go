// A SubSim bot. It reads stdin and prints to stdout.
package main

import (
	"bufio"
	"fmt"
	"hash/crc32"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

type square struct{ x, y int }

type sub struct {
	at     square
	active bool
	// info has shields, sonar_range, torpedo_range, max_sonar and so on.
	info map[string]int
}

type bot struct {
	width, height int
	obstacles     map[square]bool
	subs          []sub
	// contacts are what last turn's pings found.
	contacts []square
	random   *rand.Rand
}

func (b *bot) isOpen(at square) bool {
	return at.x >= 1 && at.x <= b.width && at.y >= 1 && at.y <= b.height && !b.obstacles[at]
}

func (b *bot) join() string {
	line := "J|Gopher"
	for placed := 0; placed < len(b.subs); {
		if at := (square{1 + b.random.Intn(b.width), 1 + b.random.Intn(b.height)}); b.isOpen(at) {
			line += fmt.Sprintf("|%d|%d", at.x, at.y)
			placed++
		}
	}
	return line
}

// command is YOUR STRATEGY: it returns one command's letter and values. This one wanders, pings, and fires at what it hears.
func (b *bot) command(s sub) (letter, values string) {
	for _, at := range b.contacts {
		nearOwn := false
		for _, own := range b.subs {
			nearOwn = nearOwn || max(gap(at.x, own.at.x), gap(at.y, own.at.y)) <= 1
		}
		if !nearOwn && gap(at.x, s.at.x)+gap(at.y, s.at.y) <= s.info["torpedo_range"] {
			return "F", fmt.Sprintf("|%d|%d", at.x, at.y)
		}
	}
	ways := ""
	for i, step := range []square{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
		if b.isOpen(square{s.at.x + step.x, s.at.y + step.y}) {
			ways += "NESW"[i : i+1]
		}
	}
	if ways == "" || s.info["sonar_range"] >= 5 || s.info["max_sonar"] == 1 {
		return "P", ""
	}
	equipment := "Torpedo"
	if s.info["torpedo_range"] >= 5 || s.info["max_torpedo"] == 1 { // charging what is full damages the reactor
		equipment = "Sonar"
	}
	return "M", fmt.Sprintf("|%c|%s", ways[b.random.Intn(len(ways))], equipment)
}

func gap(a, b int) int { return max(a-b, b-a) }

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func main() {
	lines := bufio.NewScanner(os.Stdin)
	next := func() []string {
		if !lines.Scan() {
			os.Exit(0)
		}
		return strings.Split(lines.Text(), "|")
	}

	greeting := next()
	b := &bot{width: number(greeting[3]), height: number(greeting[4]), obstacles: map[square]bool{}, subs: make([]sub, 1)}
	// The title varies with the seed, so a game can be played again.
	b.random = rand.New(rand.NewSource(int64(crc32.ChecksumIEEE([]byte(greeting[2])))))
	for range number(greeting[5]) {
		switch setting := next(); setting[1] {
		case "Obstacle":
			b.obstacles[square{number(setting[2]), number(setting[3])}] = true
		case "SubsPerPlayer":
			b.subs = make([]sub, number(setting[2]))
		}
	}
	fmt.Println(b.join())

	for fields := next(); fields[0] != "F"; fields = next() {
		switch fields[0] {
		case "I":
			s := sub{square{number(fields[3]), number(fields[4])}, fields[5] == "1", map[string]int{}}
			for _, pair := range fields[6:] {
				key, value, _ := strings.Cut(pair, "=")
				s.info[key] = number(value)
			}
			b.subs[number(fields[2])] = s
		case "O":
			if at := (square{number(fields[2]), number(fields[3])}); number(fields[4]) >= 50 && b.isOpen(at) { // a mine has size 10
				b.contacts = append(b.contacts, at)
			}
		case "B":
			for id, s := range b.subs {
				if s.active {
					letter, values := b.command(s)
					fmt.Printf("%s|%s|%d%s\n", letter, fields[1], id, values)
				}
			}
			b.contacts = nil
		case "J", "D", "S", "R", "T", "M", "H": // your name, blasts, noise, your hits and your score
		default:
			fmt.Fprintln(os.Stderr, "error:", lines.Text())
		}
	}
}
