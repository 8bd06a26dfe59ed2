// Package tune plays a bot with many values of its parameters, finds the best, and checks them on fresh seeds.
//
// Its unit is the trial: one comparison of two settings on one seed. Against itself that is a pair of games between the
// two. Against a panel, each setting plays a pair against the same opponent.
package tune

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/replays"
)

// The limits on a plan.
const (
	MaxGames     = 1_000_000
	MaxOpponents = 64
)

const (
	// If the user leaves it open, a run plays gamesPerParameter for each, and at least fewestDefaultGames.
	gamesPerParameter  = 500
	fewestDefaultGames = 2000
	// The check gets one game for every gamesPerCheckGame of the tuning, and at least fewestCheckGames.
	gamesPerCheckGame = 4
	fewestCheckGames  = 100

	gamesPerPair = 2
	// mostHalfPoints is what a bot gets for winning both games of a pair.
	mostHalfPoints = 4
)

// A Plan is what a tuning run is asked to do. Its folder stores it.
type Plan struct {
	League *leagues.League `json:"league"`
	// Engine is the revision of the game's rules.
	Engine      int         `json:"engine"`
	IsSandboxed bool        `json:"sandboxed,omitempty"`
	Seed        int64       `json:"seed,string"`
	Parameters  []Parameter `json:"parameters"`
	// Games are played to tune, and CheckGames afterwards. With 0, each has its default.
	Games      int `json:"games"`
	CheckGames int `json:"check_games,omitempty"`
	// Bots has the one that is tuned, and then the panel.
	Bots []Bot `json:"bots"`
}

// A Bot is one that a plan names.
type Bot struct {
	replays.Player
	fingerprint.Stored
}

func (p *Plan) opponents() int { return len(p.Bots) - 1 }

func (p *Plan) gamesPerTrial() int {
	if p.opponents() == 0 {
		return gamesPerPair
	}
	return 2 * gamesPerPair
}

// trialsFor rounds up.
func (p *Plan) trialsFor(games int) int { return (games + p.gamesPerTrial() - 1) / p.gamesPerTrial() }

func (p *Plan) tuningTrials() int {
	if p.Games == 0 {
		return p.trialsFor(max(fewestDefaultGames, gamesPerParameter*len(p.Parameters)))
	}
	return p.trialsFor(p.Games)
}

// checkTrials takes how many trials the tuning has had, which a resumed run may have more of than it asks for.
func (p *Plan) checkTrials(tuningTrials int) int {
	if p.CheckGames == 0 {
		return max(p.trialsFor(fewestCheckGames), tuningTrials/gamesPerCheckGame)
	}
	return p.trialsFor(p.CheckGames)
}

// seedOf gives a check's trials seeds that are larger than any of the tuning's, so that the tuning has seen none.
// The check after an extension gets new ones again.
func (p *Plan) seedOf(t trial) int64 {
	if t.Check == 0 {
		return pairs.SeedOf(p.Seed, t.Number)
	}
	return pairs.SeedOf(p.Seed+int64(t.Check), t.Number) + 1<<pairs.SeedBits
}

func (p *Plan) startValues() []float64 {
	var values []float64
	for _, parameter := range p.Parameters {
		values = append(values, parameter.Start)
	}
	return values
}

// conflictWith says why this plan's trials cannot be added to those of a newer one. It returns "" if they can.
func (p *Plan) conflictWith(newer *Plan) string {
	switch {
	case len(p.Bots) != len(newer.Bots):
		return fmt.Sprintf("it has %d opponents in --against", p.opponents())
	case !slices.Equal(p.Parameters, newer.Parameters):
		return "it has other parameters, starts or ranges"
	case !reflect.DeepEqual(p.League.Rules, newer.League.Rules) || p.League.Time != newer.League.Time:
		return fmt.Sprintf("its league, %s, had other rules or time limits", p.League.Name)
	case p.Engine != newer.Engine:
		return "the game's rules have been corrected since"
	case p.IsSandboxed != newer.IsSandboxed:
		return "--sandbox differs"
	case p.Seed != newer.Seed:
		return fmt.Sprintf("its seed is %d", p.Seed)
	}
	return ""
}
