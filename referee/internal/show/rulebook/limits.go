package rulebook

import (
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

const (
	fairClock = "fair"
	noClock   = "none"
)

// Limits are what the referee holds a bot to in any game. The template "limits" prints them.
type Limits struct {
	leagues.TimeLimits
	// LineBytes is the longest line that a bot may print. A game may lower it.
	LineBytes int
	// GameBytes is the most that a bot may print in one game.
	GameBytes int
}

// LimitsOf returns the limits under a league.
func LimitsOf(league *leagues.League) Limits {
	return Limits{TimeLimits: league.Time, LineBytes: bot.MaxLineBytes, GameBytes: bot.MaxBytesPerGame}
}

// IsTimed reports whether a bot can be late.
func (l Limits) IsTimed() bool { return l.Clock != noClock }

// FirstAnswerMS is the time for the first answer, with the start of the program.
func (l Limits) FirstAnswerMS() int { return l.FirstTurnMS + l.StartupMS }

// ForgivenUpToMS is the longest turn that can be forgiven.
func (l Limits) ForgivenUpToMS() int64 {
	return bot.HardCap(time.Duration(l.TurnMS) * time.Millisecond).Milliseconds()
}

// ClockRule says how time is counted.
func (l Limits) ClockRule() string { return clockRule(l.Clock) }

func clockRule(clock string) string {
	switch clock {
	case noClock:
		return "There is no time limit."
	case fairClock:
		return "The fair clock counts the time that your bot computes or sleeps, " +
			"but not the time that it waits for a busy processor, where the system can tell."
	}
	return "The wall clock counts all the time until you answer, even while your bot waits for a busy processor."
}
