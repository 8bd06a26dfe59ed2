package subsim

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A square counts from 1|1 in the north-west.
type square struct{ x, y int }

func (s square) String() string { return strconv.Itoa(s.x) + "|" + strconv.Itoa(s.y) }

func (s square) plus(step square) square { return square{s.x + step.x, s.y + step.y} }

func (s square) blastDistance(to square) int { return max(s.x-to.x, to.x-s.x, s.y-to.y, to.y-s.y) }

// byRow orders by y and then x.
func byRow(a, b square) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) }

// steps are in the order of "NESW".
func steps() [4]square { return [4]square{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} }

// A sea is the map.
type sea struct {
	width, height int
	obstacles     []square
	blocked       []bool
}

func newSea(width, height int) *sea {
	return &sea{width: width, height: height, blocked: make([]bool, width*height)}
}

func (s *sea) index(at square) int { return (at.y-1)*s.width + at.x - 1 }

func (s *sea) contains(at square) bool {
	return at.x >= 1 && at.x <= s.width && at.y >= 1 && at.y <= s.height
}

func (s *sea) isOpen(at square) bool { return s.contains(at) && !s.blocked[s.index(at)] }

func (s *sea) block(at square) { s.obstacles, s.blocked[s.index(at)] = append(s.obstacles, at), true }

func (s *sea) mostObstacles() int { return s.width * s.height / 4 }

// chart lays the obstacles that the league names.
func (r *Rules) chart() (*sea, error) {
	s := newSea(r.Width, r.Height)
	if count := len(r.Obstacles) + r.RandomObstacles; count > s.mostObstacles() {
		key := map[bool]string{true: "random_obstacles", false: "obstacles"}[r.RandomObstacles > 0]
		return nil, refuse(key, "%d obstacles are more than a quarter of the map", count)
	}
	for _, text := range r.Obstacles {
		var at square
		if err := (setting{"", []*int{&at.x, &at.y}, 0, 1, 200}).read(fieldsOf(text)); err != nil || !s.contains(at) {
			return nil, refuse("obstacles", "%q is no square of the map; expected x|y, from 1|1 to %d|%d", game.Excerpt(text), s.width, s.height)
		} else if !s.isOpen(at) {
			return nil, refuse("obstacles", "%v is listed twice", at)
		}
		s.block(at)
	}
	return s, nil
}

// scatter spares the squares on which submarines must start.
func (s *sea) scatter(count int, seed int64, designs []design) {
	for random := rand.NewPCG(uint64(seed), 0); count > 0; {
		at := square{1 + int(random.Uint64()%uint64(s.width)), 1 + int(random.Uint64()%uint64(s.height))}
		if s.isOpen(at) && !slices.ContainsFunc(designs, func(d design) bool { return d.start == at }) {
			s.block(at)
			count--
		}
	}
}

// parseSea reads rows of . and x, and skips blank lines and comments.
func parseSea(lines []string) (*sea, error) {
	var rows []string
	for number, line := range lines {
		row := strings.ToLower(strings.TrimSpace(line))
		switch {
		case row == "" || row[0] == '#':
			continue
		case strings.Trim(row, ".x") != "":
			return nil, fmt.Errorf("line %d: expected only . for water and x for an obstacle", number+1)
		case len(rows) > 0 && len(row) != len(rows[0]):
			return nil, fmt.Errorf("line %d has %d squares, and the first row %d", number+1, len(row), len(rows[0]))
		}
		rows = append(rows, row)
	}
	if len(rows) < 10 || len(rows) > 200 || len(rows[0]) < 10 || len(rows[0]) > 200 {
		return nil, fmt.Errorf("a map has 10 to 200 rows of 10 to 200 squares")
	}
	s := newSea(len(rows[0]), len(rows))
	for i, char := range strings.Join(rows, "") {
		if char == 'x' {
			s.block(square{1 + i%s.width, 1 + i/s.width})
		}
	}
	if len(s.obstacles) > s.mostObstacles() {
		return nil, fmt.Errorf("%d obstacles are more than a quarter of the map", len(s.obstacles))
	}
	return s, nil
}

func (s *sea) rows() (rows []string) {
	for row := range slices.Chunk(s.blocked, s.width) {
		text := []byte(strings.Repeat(".", s.width))
		for x, blocked := range row {
			if blocked {
				text[x] = 'x'
			}
		}
		rows = append(rows, string(text))
	}
	return rows
}
