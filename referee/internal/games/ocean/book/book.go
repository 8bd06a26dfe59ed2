// Package book writes the rules of an Ocean of Code league for a student.
package book

import (
	"embed"
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

//go:embed *.md.tmpl
var templates embed.FS

// facts are what the templates read.
type facts struct {
	*ocean.Rules
	// Devices names those that the league has.
	Devices    []string
	HasMessage bool
	Limits     rulebook.Limits
	Example    string
}

// Write returns a league's book. The rules below may be nil.
func Write(league *leagues.League, below game.Rules) (rulebook.Book, error) {
	rules := inForce(league.Rules)
	engine, err := ocean.NewEngine(rules, maps.Generate(mapSeed))
	if err != nil {
		return rulebook.Book{}, err
	}
	example, err := playExample(rules, engine)
	if err != nil {
		return rulebook.Book{}, err
	}
	sections, err := rulebook.Sections(templates, facts{
		Rules:      rules,
		Devices:    deviceNames(rules),
		HasMessage: rules.Allows(ocean.Msg),
		Limits:     rulebook.LimitsOf(league),
		Example:    example,
	})
	if err != nil {
		return rulebook.Book{}, err
	}
	book := rulebook.Book{Game: "Ocean of Code", Summary: summaryOf(rules), Sections: sections}
	book.Picture, book.Caption = draw(rules, engine)
	if below != nil {
		book.Changes = changesFrom(inForce(below), rules)
	}
	return book, nil
}

// inForce returns the rules without the devices that a league describes but has no order for.
func inForce(leagueRules game.Rules) *ocean.Rules {
	rules := *leagueRules.(*ocean.Rules)
	if !rules.Allows(ocean.Torpedo) {
		rules.Torpedo = nil
	}
	if !rules.Allows(ocean.Sonar) {
		rules.Sonar = nil
	}
	if !rules.Allows(ocean.Silence) {
		rules.Silence = nil
	}
	if !rules.Allows(ocean.Mine) {
		rules.Mine = nil
	}
	return &rules
}

func deviceNames(rules *ocean.Rules) []string {
	var names []string
	for _, device := range ocean.Devices() {
		if rules.Allows(device) {
			names = append(names, "`"+device.String()+"`")
		}
	}
	return names
}

func summaryOf(rules *ocean.Rules) string {
	return fmt.Sprintf("Two submarines hide among islands and take turns. "+
		"Neither sees the other, but each hears enough of the other's orders to track it down. "+
		"Each starts with %s, and the one with more left when the game ends wins.", rulebook.Count(rules.Life, "life"))
}
