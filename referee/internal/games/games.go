// Package games is the referee's one list of games. Each game's own code is in the folder of its name.
package games

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/games/ocean"
	"github.com/periscope-referee/periscope/referee/internal/games/sonar"
	"github.com/periscope-referee/periscope/referee/internal/games/subsim"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// All lists the games. A test makes sure that they are the ones that package leagues has rules for.
func All() []*entry.Game {
	return []*entry.Game{
		ocean.Entry(),
		subsim.Entry(),
		sonar.Entry(),
	}
}

// Of returns the game of a name, or nil if there is none. The game of a league that has been loaded is always found.
func Of(name string) *entry.Game {
	for _, game := range All() {
		if game.Name == name {
			return game
		}
	}
	return nil
}

// OfBoss returns the game that has a boss of this name, or nil if there is none.
func OfBoss(name string) *entry.Game {
	for _, game := range All() {
		if slices.Contains(game.Bosses, name) {
			return game
		}
	}
	return nil
}

// Ratios returns the ratios that a report should show for a game.
func Ratios(name string) []stats.Ratio { return Of(name).Ratios }

// Observer returns what finds the facts of a game's matches.
func Observer(name string) facts.Observer {
	game := Of(name)
	return facts.Observer{Endings: game.Shape.Endings, FirstHit: game.FirstHit, Track: game.Track}
}
