// Package bosses holds the built-in opponents. Each speaks the same protocol as any bot, and runs as a process.
package bosses

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// Names lists the bosses, weakest first.
func Names() []string { return []string{"wood2"} }

// Run plays one match as the named boss, until its input ends.
func Run(name string, rules *ocean.Rules, input io.Reader, output io.Writer) error {
	if name != "wood2" {
		return fmt.Errorf("there is no boss %q", name)
	}
	lines := bufio.NewScanner(input)
	opening, ok := read(lines, 1+maps.Size)
	if !ok {
		return lines.Err()
	}
	sea, err := maps.Parse(strings.Join(opening[1:], "\n"))
	if err != nil {
		return err
	}
	engine, err := ocean.NewEngine(rules, sea)
	if err != nil {
		return err
	}
	boss := newWood2(engine, strings.HasSuffix(opening[0], "1"))
	for answer := boss.me.At.String(); ; {
		if _, err := fmt.Fprintln(output, answer); err != nil {
			return err
		}
		turn, ok := read(lines, 3)
		if !ok {
			return lines.Err()
		}
		answer = boss.answer(turn[2])
	}
}

func read(lines *bufio.Scanner, count int) ([]string, bool) {
	var got []string
	for len(got) < count && lines.Scan() {
		got = append(got, lines.Text())
	}
	return got, len(got) == count
}
