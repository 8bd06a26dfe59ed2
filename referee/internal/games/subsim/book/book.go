// Package book writes the rules of a SubSim league for a student.
package book

import (
	"embed"
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

//go:embed *.md.tmpl
var templates embed.FS

const (
	// exampleSeed gives the map of the example and the picture.
	exampleSeed = 1
	// longestLine is lower than the referee's own limit.
	longestLine = 4095
)

// facts are what the templates read.
type facts struct {
	*subsim.Rules
	Fleet fleet
	// FixedObstacles lists the obstacles that every game has.
	FixedObstacles string
	HasObstacles   bool
	MostPlayers    int
	Limits         rulebook.Limits
	Example        string
}

// Write returns a league's book. The rules below may be nil.
func Write(league *leagues.League, below game.Rules) (rulebook.Book, error) {
	rules := league.Rules.(*subsim.Rules)
	subs, err := fleetOf(rules)
	if err != nil {
		return rulebook.Book{}, err
	}
	state, err := rules.NewGame(game.Setup{Seats: rules.MinPlayers, Seed: exampleSeed})
	if err != nil {
		return rulebook.Book{}, err
	}
	example, err := playExample(state, subs, rules.MinPlayers)
	if err != nil {
		return rulebook.Book{}, err
	}
	known := facts{
		Rules:          rules,
		Fleet:          subs,
		FixedObstacles: listSquares(fixedObstacles(rules), "`"),
		HasObstacles:   len(rules.Obstacles)+rules.RandomObstacles > 0,
		MostPlayers:    mostPlayers(rules),
		Limits:         rulebook.LimitsOf(league),
		Example:        example,
	}
	known.Limits.LineBytes = longestLine
	sections, err := rulebook.Sections(templates, known)
	if err != nil {
		return rulebook.Book{}, err
	}
	book := rulebook.Book{Game: "SubSim", Summary: summaryOf(rules), Sections: sections}
	book.Picture, book.Caption = draw(state.Map(), subs)
	if below == nil {
		return book, nil
	}
	book.Changes, err = changesFrom(below.(*subsim.Rules), rules)
	return book, err
}

func mostPlayers(rules *subsim.Rules) int {
	_, most := rules.Seats()
	return most
}

func summaryOf(rules *subsim.Rules) string {
	return fmt.Sprintf("Two bots each command %s, hidden on a map of %d by %d squares, and act at the same time. "+
		"You score a point for each point of damage that you deal to the enemy. "+
		"The higher score wins, even if that bot has been sunk.",
		rulebook.Count(rules.SubsPerPlayer, "submarine"), rules.Width, rules.Height)
}
