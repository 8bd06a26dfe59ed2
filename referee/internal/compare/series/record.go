package series

import (
	"math"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

// The half points that a game gives.
const (
	loss = 0
	draw = 1
	win  = 2
)

const microsecondsPerMS = 1000

// A record is what a series keeps of one game.
type record struct {
	Game   int         `json:"game"`
	Seed   int64       `json:"seed,string"`
	Result game.Result `json:"result"`
	// Microseconds has each seat's turn times, and SlowestMS its longest. Both leave out its first answer.
	Microseconds [2]stats.Histogram `json:"microseconds"`
	SlowestMS    [2]float64         `json:"slowest_ms"`
	// Replay is the name of its file, if that was kept.
	Replay string `json:"replay,omitempty"`
	// Answers is a hash of what each seat answered. Games that release 911cfd4 stored have none.
	Answers string `json:"answers,omitempty"`
	botdata.Numbers
	// Map and FirstHit are nil in games that release 911cfd4 stored.
	Map      *facts.Map `json:"map,omitempty"`
	FirstHit *[2]bool   `json:"first_hit,omitempty"`
	// tracking is worked out on request, and never stored.
	tracking *[2]facts.Tracking
	// Archived is nil if the game is not in the folder's archive.
	Archived *archiveEntry `json:"record,omitempty"`
}

func newRecord(number int, replay *replays.Replay) *record {
	r := &record{Game: number, Seed: replay.Seed, Result: replay.Result, Answers: pairs.HashAnswers(replay)}
	r.Numbers = botdata.Of(replay)
	r.Map = facts.MapOf(replay.Map)
	r.Microseconds = [2]stats.Histogram{{}, {}}
	var hasAnswered [2]bool
	for i := range replay.Turns {
		turn := &replay.Turns[i]
		if hasAnswered[turn.Seat] {
			r.Microseconds[turn.Seat].Add(int(math.Round(turn.MS * microsecondsPerMS)))
			r.SlowestMS[turn.Seat] = max(r.SlowestMS[turn.Seat], turn.MS)
		}
		hasAnswered[turn.Seat] = true
	}
	return r
}

// hasSameAnswers reports whether both games of a pair are known to have gone alike, although the bots swapped seats.
func (r *record) hasSameAnswers(other *record) bool {
	return r.Answers != "" && r.Answers == other.Answers
}

// facts sees the game from the side of its pairing's first bot.
func (r *record) facts(names []string, played fixture) facts.Game {
	match := &facts.Match{
		Number:   r.Game + 1,
		Seed:     r.Seed,
		Names:    [2]string{names[played.bots[0]], names[played.bots[1]]},
		Result:   r.Result,
		Numbers:  r.Numbers,
		Map:      r.Map,
		FirstHit: r.FirstHit,
		Tracking: r.tracking,
	}
	return facts.Game{Match: match, Seat: r.Game % 2}
}

// halfPoints is loss, draw or win.
func (r *record) halfPoints(seat int) int {
	switch {
	case r.Result.Winner == nil:
		return draw
	case *r.Result.Winner == seat:
		return win
	}
	return loss
}
