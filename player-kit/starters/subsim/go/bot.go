// A starter bot for SubSim. It reads stdin and prints to stdout. Put your strategy in choose.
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

// minSubSize is the least that sonar reports for a submarine. A mine has size 10.
const minSubSize = 50

// wantedRange is how far the bot charges its torpedo and its sonar. `referee tune` can set it.
var wantedRange = parameter("WANTED_RANGE", 5)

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

// A square counts from 1 in the north-west corner.
type square struct {
	x int
	y int
}

func (s square) String() string { return fmt.Sprintf("%d|%d", s.x, s.y) }

func (s square) step(direction string) square {
	switch direction {
	case "N":
		s.y--
	case "E":
		s.x++
	case "S":
		s.y++
	case "W":
		s.x--
	}
	return s
}

func (s square) stepsTo(other square) int { return abs(s.x-other.x) + abs(s.y-other.y) }

func (s square) inBlastOf(explosion square) bool {
	return abs(s.x-explosion.x) <= 1 && abs(s.y-explosion.y) <= 1
}

func abs(n int) int {
	if n < 0 {
		return -n
	}
	return n
}

type sub struct {
	at     square
	active bool
	// info has shields, sonar_range, torpedo_range, max_sonar and so on.
	info map[string]int
}

// A command is what one submarine does in a turn: a letter, and the values that follow the turn and the id.
type command struct {
	letter string
	values []string
}

type bot struct {
	width     int
	height    int
	obstacles map[square]bool
	subs      []sub
	// contacts holds what the last turn's pings found.
	contacts []square
	random   *rand.Rand
}

// choose is YOUR STRATEGY: it returns one submarine's command. This one wanders, pings, and fires at what it hears.
func (b *bot) choose(s sub) command {
	for _, contact := range b.contacts {
		if s.at.stepsTo(contact) <= s.info["torpedo_range"] && !b.wouldHitOwnSub(contact) {
			return command{letter: "F", values: []string{contact.String()}}
		}
	}
	directions := b.openDirections(s.at)
	sonarReady := float64(s.info["sonar_range"]) >= wantedRange || s.info["max_sonar"] == 1
	if sonarReady || len(directions) == 0 {
		return command{letter: "P"}
	}
	// Charging what is full damages the reactor.
	equipment := "Torpedo"
	torpedoReady := float64(s.info["torpedo_range"]) >= wantedRange || s.info["max_torpedo"] == 1
	if torpedoReady {
		equipment = "Sonar"
	}
	direction := directions[b.random.Intn(len(directions))]
	return command{letter: "M", values: []string{direction, equipment}}
}

func (b *bot) wouldHitOwnSub(explosion square) bool {
	for _, own := range b.subs {
		if own.at.inBlastOf(explosion) {
			return true
		}
	}
	return false
}

func (b *bot) openDirections(from square) []string {
	var open []string
	for _, direction := range []string{"N", "E", "S", "W"} {
		if b.isOpen(from.step(direction)) {
			open = append(open, direction)
		}
	}
	return open
}

func (b *bot) isOpen(at square) bool {
	onMap := at.x >= 1 && at.x <= b.width && at.y >= 1 && at.y <= b.height
	return onMap && !b.obstacles[at]
}

func (b *bot) randomOpenSquare() square {
	for {
		at := square{x: 1 + b.random.Intn(b.width), y: 1 + b.random.Intn(b.height)}
		if b.isOpen(at) {
			return at
		}
	}
}

// join prints the bot's name, and a starting square for each submarine.
func (b *bot) join() {
	line := "J|Gopher"
	for range b.subs {
		line += "|" + b.randomOpenSquare().String()
	}
	fmt.Println(line)
}

// playTurn prints a command for each active submarine.
func (b *bot) playTurn(turn string) {
	for id, s := range b.subs {
		if !s.active {
			continue
		}
		chosen := b.choose(s)
		fields := append([]string{chosen.letter, turn, strconv.Itoa(id)}, chosen.values...)
		fmt.Println(strings.Join(fields, "|"))
	}
	b.contacts = nil
}

// A message is a line of input, split into its fields.
type message []string

// readMessage ends the program when the input ends.
func readMessage(input *bufio.Scanner) message {
	if !input.Scan() {
		os.Exit(0)
	}
	return strings.Split(input.Text(), "|")
}

func (m message) number(index int) int {
	number, _ := strconv.Atoi(m[index])
	return number
}

// square reads the field at index and the next as x and y.
func (m message) square(index int) square {
	return square{x: m.number(index), y: m.number(index + 1)}
}

// readBot reads the greeting and the settings.
func readBot(input *bufio.Scanner) *bot {
	greeting := readMessage(input) // C|version|title|width|height|number of settings
	// The title varies with the game's seed, so seeding with it lets a game be played again.
	seed := crc32.ChecksumIEEE([]byte(greeting[2]))
	b := &bot{
		width:     greeting.number(3),
		height:    greeting.number(4),
		obstacles: map[square]bool{},
		subs:      make([]sub, 1),
		random:    rand.New(rand.NewSource(int64(seed))),
	}
	settingCount := greeting.number(5)
	for i := 0; i < settingCount; i++ {
		setting := readMessage(input) // V|name|values
		switch setting[1] {
		case "Obstacle":
			b.obstacles[setting.square(2)] = true
		case "SubsPerPlayer":
			b.subs = make([]sub, setting.number(2))
		}
	}
	return b
}

// readSubInfo takes in I|turn|id|x|y|active|key=value|...
func (b *bot) readSubInfo(m message) {
	info := map[string]int{}
	for _, pair := range m[6:] {
		key, value, _ := strings.Cut(pair, "=")
		info[key], _ = strconv.Atoi(value)
	}
	id := m.number(2)
	b.subs[id] = sub{at: m.square(3), active: m[5] == "1", info: info}
}

// readObject takes in O|turn|x|y|size, which is something that a ping found.
func (b *bot) readObject(m message) {
	at := m.square(2)
	if m.number(4) >= minSubSize && b.isOpen(at) {
		b.contacts = append(b.contacts, at)
	}
}

func main() {
	input := bufio.NewScanner(os.Stdin)
	b := readBot(input)
	b.join()
	for {
		m := readMessage(input)
		switch m[0] {
		case "I":
			b.readSubInfo(m)
		case "O":
			b.readObject(m)
		case "B": // A turn begins.
			b.playTurn(m[1])
		case "F": // The game is finished.
			return
		case "J", "D", "S", "R", "T", "M", "H":
			// These tell of your name, explosions, noise, your hits and your score. Your strategy can use them.
		default:
			fmt.Fprintln(os.Stderr, "error:", input.Text())
		}
	}
}
