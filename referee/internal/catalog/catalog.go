// Package catalog binds each game to what the referee offers around it: its bosses, starters and views.
package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/scene"
	"github.com/periscope-referee/periscope/replays"
)

// A Game is everything that the commands need to know about one game, beyond its rules.
type Game interface {
	// Bosses names the built-in bots.
	Bosses() []string
	// Starters gives each language's file in package starters.
	Starters() map[string]string
	// RunBoss plays one match as a boss.
	RunBoss(name string, rules game.Rules, input io.Reader, output io.Writer) error
	// Ratios names quotients of the game's counters that statistics should show.
	Ratios() map[string][2]string
	// Ending says in a clause how a match without a fault ended. Name gives the words for a seat.
	Ending(replay *replays.Replay, name func(seat int) string) string
	// Board returns the position at the end of a turn, which prints as text and encodes as JSON.
	Board(replay *replays.Replay, turn int) fmt.Stringer
	// Scene works a match out for the viewer, whose script for the game draws it.
	Scene(replay *replays.Replay) (*scene.Scene, error)
}

// Of returns a game that package leagues knows. A test makes sure that each has an entry.
func Of(name string) Game {
	return map[string]Game{"ocean": oceanGame{}}[name]
}
