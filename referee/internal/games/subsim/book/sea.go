package book

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// A square is counted from 1|1 in the north-west. The zero value stands for no square.
type square struct {
	x int
	y int
}

func (s square) String() string { return fmt.Sprintf("%d|%d", s.x, s.y) }

// parseSquare reads "x|y" from rules that have been validated.
func parseSquare(text string) square {
	xField, yField, _ := strings.Cut(text, "|")
	x, _ := strconv.Atoi(strings.TrimSpace(xField))
	y, _ := strconv.Atoi(strings.TrimSpace(yField))
	return square{x: x, y: y}
}

// directions has the letters of a square's neighbours, in their order.
const directions = "ESWN"

func (s square) neighbours() []square {
	return []square{{s.x + 1, s.y}, {s.x, s.y + 1}, {s.x - 1, s.y}, {s.x, s.y - 1}}
}

func abs(n int) int { return max(n, -n) }

func fixedObstacles(rules *subsim.Rules) []square {
	var squares []square
	for _, text := range rules.Obstacles {
		squares = append(squares, parseSquare(text))
	}
	slices.SortFunc(squares, func(a, b square) int { return cmp.Or(a.y-b.y, a.x-b.x) })
	return squares
}

// listSquares names the first few squares, each between two quotes, and counts the rest.
func listSquares(squares []square, quote string) string {
	const mostNamed = 12
	var names []string
	for _, at := range squares[:min(len(squares), mostNamed)] {
		names = append(names, quote+at.String()+quote)
	}
	if len(squares) > mostNamed {
		names = append(names, rulebook.Count(len(squares)-mostNamed, "other square"))
	}
	return rulebook.List("and", names)
}

// A sea is a game's map, one string a row.
type sea []string

func (s sea) width() int { return len(s[0]) }

func (s sea) isOpen(at square) bool {
	return at.x >= 1 && at.x <= s.width() && at.y >= 1 && at.y <= len(s) && s[at.y-1][at.x-1] == '.'
}

// openNear returns the open square that is nearest to any other square.
func (s sea) openNear(wanted square) square {
	distance := func(at square) int { return abs(at.x-wanted.x) + abs(at.y-wanted.y) }
	var best square
	for y := range len(s) {
		for x := range s.width() {
			at := square{x: x + 1, y: y + 1}
			if s.isOpen(at) && (best == square{} || distance(at) < distance(best)) {
				best = at
			}
		}
	}
	return best
}

// startOf is where the example and the picture put a submarine.
func (s sea) startOf(sub design) square {
	if sub.start != (square{}) {
		return sub.start
	}
	return s.openNear(square{x: s.width()/2 - 1, y: len(s) / 2})
}

// within lists the open squares up to some steps away, the nearest first.
func (s sea) within(start square, steps int) []square {
	distances := map[square]int{start: 0}
	reached := []square{start}
	for i := 0; i < len(reached) && distances[reached[i]] < steps; i++ {
		for _, next := range reached[i].neighbours() {
			if _, isReached := distances[next]; !isReached && s.isOpen(next) {
				distances[next] = distances[reached[i]] + 1
				reached = append(reached, next)
			}
		}
	}
	return reached
}
