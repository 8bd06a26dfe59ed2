// Package catalog binds each game to what the referee offers around it: its bosses, starters and views.
package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/match"
	"github.com/periscope-referee/periscope/referee/internal/scene"
	"github.com/periscope-referee/periscope/replays"
)

// A Game is everything that the commands need to know about one game, beyond its rules.
type Game struct {
	// Bosses names the built-in bots, the strongest last. RunBoss plays one match as one of them.
	Bosses  []string
	RunBoss func(name string, rules game.Rules, input io.Reader, output io.Writer) error
	// Starters gives each language's file in package starters.
	Starters map[string]string
	// Ratios names quotients of the game's counters that statistics should show.
	Ratios map[string][2]string
	// Ending says in a clause how a match ended, if not by a fault or the turn limit. Name gives the words for a seat.
	Ending func(replay *replays.Replay, name func(seat int) string) string
	// Board returns the position at the end of a turn, which prints as text and encodes as JSON.
	Board func(replay *replays.Replay, turn int) fmt.Stringer
	// Scene works a match out for the viewer, whose script for the game draws it.
	Scene func(replay *replays.Replay) (*scene.Scene, error)
	// Person, if set, lets someone at a terminal take a seat.
	Person func(keyboard io.Reader, screen io.Writer) match.Person
}

// Of returns a game that package leagues knows. A test makes sure that each has an entry.
func Of(name string) *Game {
	return map[string]*Game{"ocean": oceanGame(), "subsim": subsimGame(), "sonar": sonarGame()}[name]
}
