// Package series plays many games in seat-swapped pairs, and says which bot is better. It knows no game's rules.
package series

import (
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

// The limits on a plan.
const (
	MaxGames = 10_000_000
	MaxBots  = 64
)

// The games that a pairing plays if the user leaves that open. Under an SPRT the number is only a cap.
const (
	DefaultGames     = 200
	DefaultSPRTGames = 20_000
)

const sandboxFlag = "--sandbox"

// A Plan decides every game of a series. A series folder stores it.
type Plan struct {
	League *leagues.League `json:"league"`
	// Engine is the revision of the game's rules.
	Engine int `json:"engine"`
	// PlayFlags make `referee play` play under the same conditions.
	PlayFlags []string `json:"play_flags"`
	Seed      int64    `json:"seed,string"`
	// Games is how many each pairing plays. Under an SPRT it is the most that they play.
	Games      int         `json:"games"`
	RoundRobin bool        `json:"round_robin,omitempty"`
	SPRT       *stats.SPRT `json:"sprt,omitempty"`
	Bots       []Bot       `json:"bots"`
}

// A Bot is an entrant of a series.
type Bot struct {
	replays.Player
	fingerprint.Stored
}

// PlayFlags returns a plan's flags for a league, which the user named with leagueName.
func PlayFlags(leagueName string, league *leagues.League, sandboxed bool) []string {
	flags := []string{"--league", leagueName}
	for _, override := range league.Overrides {
		flags = append(flags, "--set", override.Key+"="+override.Value)
	}
	if sandboxed {
		flags = append(flags, sandboxFlag)
	}
	return flags
}

// DefaultGames returns the plan's Games for a user who has not chosen any.
func (p *Plan) DefaultGames() int {
	if p.SPRT != nil {
		return DefaultSPRTGames
	}
	return DefaultGames
}

// CheckSize refuses a number of bots or of games that a series cannot play.
func CheckSize(bots, games int) error {
	switch {
	case bots > MaxBots:
		return fmt.Errorf("a series takes at most %d bots", MaxBots)
	case games < 1 || games > MaxGames:
		return fmt.Errorf("--games must be from 2 to %d", MaxGames)
	case games%2 == 1:
		return fmt.Errorf("--games must be even, because each seed is played once from each seat; try %d", games+1)
	}
	return nil
}

// pairings lists who meets whom, by index in Bots. Outside a round robin, only the first bot meets the others.
func (p *Plan) pairings() [][2]int {
	challengers := 1
	if p.RoundRobin {
		challengers = len(p.Bots)
	}
	var all [][2]int
	for first := range challengers {
		for second := first + 1; second < len(p.Bots); second++ {
			all = append(all, [2]int{first, second})
		}
	}
	return all
}

// isGauntlet reports whether the first bot alone meets several others.
func (p *Plan) isGauntlet() bool { return !p.RoundRobin && len(p.Bots) > 2 }

// names returns the bots' names. The first release stored them even if they were alike, so a repeated one gets its
// place in the list added.
func (p *Plan) names() []string {
	var names []string
	for i, bot := range p.Bots {
		name := bot.Name
		if slices.Contains(names, name) {
			name = fmt.Sprintf("%s #%d", name, i+1)
		}
		names = append(names, name)
	}
	return names
}

// conflictWith says why the results of this plan cannot be added to those of a newer one. It returns "" if they can.
// The number of games may differ. The bots' code is left for the caller to compare.
func (p *Plan) conflictWith(newer *Plan) string {
	if len(p.Bots) != len(newer.Bots) {
		return fmt.Sprintf("the series has %d bots", len(p.Bots))
	}
	for i, bot := range p.Bots {
		if !isSameBot(bot.Command, newer.Bots[i].Command) {
			return fmt.Sprintf("its bot %d is %q", i+1, bot.Command)
		}
	}
	switch {
	case !reflect.DeepEqual(p.League.Rules, newer.League.Rules) || p.League.Time != newer.League.Time:
		return fmt.Sprintf("its league, %s, had other rules or time limits", p.League.Name)
	case p.Engine != newer.Engine:
		return "the game's rules have been corrected since"
	case p.isSandboxed() != newer.isSandboxed():
		return "--sandbox differs"
	case p.Seed != newer.Seed:
		return fmt.Sprintf("its seed is %d", p.Seed)
	case p.RoundRobin != newer.RoundRobin:
		return "--round-robin differs"
	case !reflect.DeepEqual(p.SPRT, newer.SPRT):
		return "--sprt differs, and a test is valid only with bounds that were fixed beforehand"
	}
	return ""
}

// isSameBot lets a path be written in another way, as when a shell has completed mybot to mybot/.
func isSameBot(command, other string) bool {
	if command == other {
		return true
	}
	file, err := os.Stat(command)
	otherFile, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(file, otherFile)
}

func (p *Plan) isSandboxed() bool { return slices.Contains(p.PlayFlags, sandboxFlag) }
