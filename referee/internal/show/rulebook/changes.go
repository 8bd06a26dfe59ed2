package rulebook

import (
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
)

// Changes gathers the sentences that say how a league differs from the one below.
type Changes []string

// Add adds a sentence.
func (c *Changes) Add(format string, args ...any) { *c = append(*c, fmt.Sprintf(format, args...)) }

// Amount adds a sentence such as "Surfacing costs 2 lives, not 1.", unless the two numbers are equal.
func (c *Changes) Amount(start string, now, before int, noun string) {
	if now != before {
		c.Add("%s %s, not %d.", start, Count(now, noun), before)
	}
}

// Switch adds the sentence for a rule that has come on or gone off, if it has.
func (c *Changes) Switch(now, before bool, on, off string) {
	switch {
	case now && !before:
		*c = append(*c, on)
	case before && !now:
		*c = append(*c, off)
	}
}

// TimeChanges says how two leagues' time limits differ.
func TimeChanges(now, before leagues.TimeLimits) Changes {
	var changes Changes
	if now.Clock != before.Clock {
		changes.Add("The clock is different. %s", clockRule(now.Clock))
	}
	if now.Clock == noClock {
		return changes
	}
	changes.Amount("Your first answer may take", now.FirstTurnMS, before.FirstTurnMS, "ms")
	changes.Amount("The extra time for your program to start is", now.StartupMS, before.StartupMS, "ms")
	changes.Amount("Each turn after your first answer may take", now.TurnMS, before.TurnMS, "ms")
	changes.Amount("In each game you are forgiven", now.ForgivenOverruns, before.ForgivenOverruns, "late answer")
	return changes
}
