// Package facts names what is known about a game of two bots, from the side of one of them. Filters and the analysis
// of losses use these names.
package facts

import (
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/replays"
)

// A Match is what is known about one game. Its arrays have an entry for each seat, and its pointers are nil for what is
// not known.
type Match struct {
	// Number counts from 1.
	Number  int
	Seed    int64
	Names   [2]string
	Result  game.Result
	Numbers botdata.Numbers
	Map     *Map
	// FirstHit marks who damaged the other on the first turn on which anyone did.
	FirstHit *[2]bool
	Tracking *[2]Tracking
}

// HasTwoSeats checks a stored result, so that its seats are safe to use as indexes.
func HasTwoSeats(result game.Result) bool {
	isSeat := func(seat int) bool { return seat == 0 || seat == 1 }
	for _, fault := range result.Faults {
		if !isSeat(fault.Seat) {
			return false
		}
	}
	if result.Winner != nil && !isSeat(*result.Winner) {
		return false
	}
	return len(result.Scores) == 2 && len(result.Counters) == 2
}

// A Map is the facts of a sea.
type Map struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Land counts the cells that are not water.
	Land int `json:"land"`
}

// MapOf takes a sea as a replay has it.
func MapOf(rows []string) *Map {
	sea := &Map{Height: len(rows)}
	for _, row := range rows {
		sea.Width = max(sea.Width, len(row))
		sea.Land += strings.Count(row, "x")
	}
	return sea
}

func (m *Map) landShare() float64 { return float64(m.Land) / float64(max(m.Width*m.Height, 1)) }

// LocatedCells is the most cells that may be left for an enemy to count as located: those of one explosion.
const LocatedCells = 9

// Tracking is how well a seat could know where its enemy was, from what it had been told.
type Tracking struct {
	// Turns counts the inputs after which this was measured.
	Turns int
	// Positions is the median number of cells where the enemy could be.
	Positions float64
	// Located is the share of the turns with at most [LocatedCells] such cells.
	Located float64
}

// An Observer finds the facts that only one game's own code can find. Its functions may be nil.
type Observer struct {
	// Endings are the causes that not every game has.
	Endings []game.Cause
	// FirstHit is quick enough to be called for every game that is played.
	FirstHit func(*replays.Replay) [2]bool
	// Track takes longer than playing a quick game does.
	Track func(*replays.Replay) ([2]Tracking, error)
}
