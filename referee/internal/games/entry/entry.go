// Package entry describes what a game gives the referee beyond its rules: its bosses, starters and views.
//
// Each game's folder fills in one [Game], and package games lists them.
package entry

import (
	"io"
	"io/fs"
	"iter"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

// A Game is everything that the commands need to know about one game, beyond its rules.
type Game struct {
	// Name is the name that league files and replays use.
	Name string
	// DefaultLeague is what a boss assumes when another referee runs it, since that referee names no league.
	DefaultLeague string
	// Shape goes into the replay schema.
	Shape Shape

	// Bosses names the built-in bots, from weakest to strongest. No two games share a name.
	Bosses []string
	// BossRevision starts at 1, and grows whenever a boss's moves change. A series is not resumed across that.
	BossRevision int
	// RunBoss plays one match as the named boss.
	RunBoss func(name string, rules game.Rules, input io.Reader, output io.Writer) error
	// StarterDir is the folder of package starters that holds this game's bots, in one subfolder for each language.
	StarterDir string

	// Ratios are shown in a series' report, beside the game's counters.
	Ratios []stats.Ratio
	// FirstHit marks who damaged the other on the first turn on which either did, in a match of two seats.
	FirstHit func(replay *replays.Replay) [2]bool
	// Track, if set, works out how well each of two seats could know where the other was.
	Track func(replay *replays.Replay) ([2]facts.Tracking, error)
	// Ending says in a clause how a match ended, if not by a fault or the turn limit. It calls name to refer to a seat.
	Ending func(replay *replays.Replay, name func(seat int) string) string
	// Scoring, if set, says what the scores count. It is for a game that the last one afloat can lose.
	Scoring func(rules game.Rules) string
	// Board returns the position at the end of a turn, which prints as text and encodes as JSON.
	Board func(replay *replays.Replay, turn int) termtext.Renderer
	// Positions yields the end of each turn of a replay that verifies, from turn 0.
	Positions func(replay *replays.Replay) (iter.Seq[Position], error)
	// Sea tells how a bot names cells when it draws on the board.
	Sea func(replay *replays.Replay) mind.Sea
	// Scene works out every turn of a match for the viewer.
	Scene func(replay *replays.Replay) (*scene.Scene, error)
	// Painter holds the JavaScript modules and style sheets that draw the scene's pictures. The viewer adds them all to
	// the page of a match. One module must export the function paint: see Painter in the viewer's types.d.ts.
	Painter fs.FS
	// Rulebook writes a league's rules for a student. It lists how the game's own rules differ from those of the league
	// below, unless they are nil.
	Rulebook func(league *leagues.League, below game.Rules) (rulebook.Book, error)
	// Person, if set, lets someone at a terminal take a seat.
	Person func(keyboard io.Reader, screen io.Writer) match.Person
}

// A Shape is what a game's replays must satisfy, beyond what its Go types can say.
type Shape struct {
	// MapDescription explains the characters of the map.
	MapDescription string
	// FewestRows and MostRows bound the height of the map.
	FewestRows int
	MostRows   int
	// RowPattern is a regular expression that every row of the map matches.
	RowPattern  string
	MostPlayers int
	// Endings are the ways to end that not every game has.
	Endings []game.Cause
	// Events has an entry for each type of event.
	Events []EventShape
	// State and Knowledge are empty values of the types that a [Position] holds.
	State     any
	Knowledge any
}

// An EventShape says which of the fields of a game's flat event belong to one type.
type EventShape struct {
	Type    string
	Meaning string
	// Required and Optional are the fields' names in JSON, with spaces between them.
	Required string
	Optional string
}

// A Position is the end of one turn. Later turns do not change it.
type Position struct {
	// State is the truth.
	State any
	// Knowledge has what each seat could know, which prints as a board and encodes as JSON.
	Knowledge []termtext.Renderer
}
