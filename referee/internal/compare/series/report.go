package series

import (
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
	"github.com/periscope-referee/periscope/referee/internal/compare/ranking"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// A Report is a series so far. It prints as text and encodes as JSON.
type Report struct {
	League string `json:"league"`
	Seed   int64  `json:"seed,string"`
	// Games counts those of whole pairs, and under a filter only those that match.
	// Complete is false if more are planned.
	Games    int         `json:"games"`
	Complete bool        `json:"complete"`
	Pairings []Pairing   `json:"pairings"`
	Bots     []BotReport `json:"bots"`
	Faults   []Fault     `json:"faults"`
	// Where is nil unless a filter chose the games.
	Where *Selection `json:"where,omitempty"`
	// Ranking is set for a round robin, and Pooled for a first bot that meets several others.
	Ranking ranking.Ranking `json:"ranking,omitempty"`
	Pooled  *Pairing        `json:"pooled,omitempty"`
	// Losses has an entry for each opponent to which the first bot has lost.
	Losses []losses.Study `json:"why_lost,omitempty"`
	// GameData sums up the numbers that the bots logged about the games.
	GameData map[string]botdata.Summary `json:"tdata,omitempty"`
	// DataLeftOut counts the values about the games whose keys were too many.
	DataLeftOut int `json:"data_left_out,omitempty"`
	// HasTracker is true if [Question.Tracking] can be asked of this game.
	HasTracker bool `json:"-"`
}

// A Pairing is how one bot did against another.
type Pairing struct {
	Bot      string `json:"bot"`
	Opponent string `json:"opponent"`
	Games    int    `json:"games"`
	Outcomes
	BySeat [2]Outcomes `json:"by_seat"`
	// Pairs counts those worth 0, ½, 1, 1½ and 2 points.
	Pairs stats.Counts `json:"pairs"`
	// AlikePairs counts those in which the bots are known to have given the same answers in the same seats.
	AlikePairs int     `json:"alike_pairs"`
	Score      float64 `json:"score"`
	stats.Estimate
	SPRT    *Test   `json:"sprt,omitempty"`
	Verdict string  `json:"verdict"`
	History []Point `json:"history"`

	// isBiased is set if a filter chose the games by how they went.
	isBiased bool
}

// Outcomes count games.
type Outcomes struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

func (o *Outcomes) add(halfPoints int) {
	switch halfPoints {
	case win:
		o.Wins++
	case draw:
		o.Draws++
	default:
		o.Losses++
	}
}

func (o Outcomes) games() int { return o.Wins + o.Draws + o.Losses }

func (o Outcomes) score() float64 { return mean(win*o.Wins+draw*o.Draws, win*o.games()) }

func (o Outcomes) plus(other Outcomes) Outcomes {
	return Outcomes{Wins: o.Wins + other.Wins, Draws: o.Draws + other.Draws, Losses: o.Losses + other.Losses}
}

// The hypotheses that a test can accept.
const (
	lowerBound = "elo0"
	upperBound = "elo1"
)

// A Test is where an SPRT stands.
type Test struct {
	stats.SPRT
	LLR   float64 `json:"llr"`
	Bound float64 `json:"bound"`
	// Accepted is elo0 or elo1, once the test has decided.
	Accepted string `json:"accepted,omitempty"`
}

// A Point is the estimate after a number of games.
type Point struct {
	Games int     `json:"games"`
	Elo   float64 `json:"elo"`
	Low   float64 `json:"elo_low"`
	High  float64 `json:"elo_high"`
}

// A BotReport is how one bot played, over all its games.
type BotReport struct {
	Name  string  `json:"name"`
	Games int     `json:"games"`
	Score float64 `json:"score"`
	// PerGame has the mean of each of the game's counters, and under "turns" the mean length of a game.
	PerGame map[string]float64 `json:"per_game"`
	// Ratios leaves out any whose denominator is 0.
	Ratios map[string]float64 `json:"ratios"`
	TurnMS TurnTimes          `json:"turn_ms"`
	Faults map[game.Cause]int `json:"faults"`
	// Data sums up the numbers that the bot logged about itself.
	Data map[string]botdata.Summary `json:"pdata,omitempty"`
	// DataLeftOut counts what it logged that was no number, or was beyond a limit.
	DataLeftOut int `json:"data_left_out,omitempty"`
}

// TurnTimes sum up a bot's answers after its first. Median and P99 have two significant digits.
type TurnTimes struct {
	Median float64 `json:"median"`
	P99    float64 `json:"p99"`
	Max    float64 `json:"max"`
}

// A Fault is one failure of a bot, with the way to see it again.
type Fault struct {
	Bot string `json:"bot"`
	game.Fault
	// Game counts from 1.
	Game    int    `json:"game"`
	Seed    int64  `json:"seed,string"`
	Command string `json:"command"`
	Replay  string `json:"replay,omitempty"`
}

// LastWords is the error in a crashed bot's stderr, or else the last line of that.
func (f Fault) LastWords() string {
	line, _ := crash.ErrorLine(f.Stderr)
	return line
}
