// Package book writes the rules of a Sonar league for a student.
package book

import (
	"embed"
	"strconv"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

//go:embed *.md.tmpl
var templates embed.FS

const summary = "Two hidden fleets drift across a sea of hexagons that wraps around at its edges. " +
	"You take turns to fire, and each miss tells how far away the nearest submarine is. " +
	"Sink the other fleet to win, or have more undamaged segments when the turns run out."

// facts are what the templates read.
type facts struct {
	*sonar.Rules
	Sea seaFacts
	// Lengths are those of a fleet's submarines, and Segments is their sum.
	Lengths  []string
	Segments int
	// FirstShots is the most shots in the game's first turn.
	FirstShots int
	Limits     rulebook.Limits
	Example    string
}

// Write returns a league's book. The rules below may be nil.
func Write(league *leagues.League, below game.Rules) (rulebook.Book, error) {
	rules := league.Rules.(*sonar.Rules)
	start, err := deploy(rules)
	if err != nil {
		return rulebook.Book{}, err
	}
	example, err := playExample(rules, start)
	if err != nil {
		return rulebook.Book{}, err
	}
	known := facts{
		Rules:      rules,
		Sea:        describeSea(start.sea),
		FirstShots: start.firstShots,
		Limits:     rulebook.LimitsOf(league),
		Example:    example,
	}
	for _, sub := range start.own {
		known.Lengths = append(known.Lengths, strconv.Itoa(len(sub.Cells)))
		known.Segments += len(sub.Cells)
	}
	sections, err := rulebook.Sections(templates, known)
	if err != nil {
		return rulebook.Book{}, err
	}
	book := rulebook.Book{Game: "Sonar", Summary: summary, Sections: sections}
	book.Picture, book.Caption = draw(start)
	if below == nil {
		return book, nil
	}
	book.Changes, err = changesFrom(below.(*sonar.Rules), rules, len(start.own))
	return book, err
}

func changesFrom(before, now *sonar.Rules, ships int) (rulebook.Changes, error) {
	// Only the game knows how many submarines a league with ships: 0 has.
	startBefore, err := deploy(before)
	if err != nil {
		return nil, err
	}
	var changes rulebook.Changes
	if now.Size != before.Size {
		changes.Add("The sea has %d rows of %d cells, not %d rows of %d.", now.Size, 2*now.Size, before.Size, 2*before.Size)
	}
	changes.Amount("A fleet has", ships, len(startBefore.own), "submarine")
	changes.Switch(now.OneShot, before.OneShot,
		"You have only one shot a turn, not one for each submarine.",
		"You have one shot for each of your submarines afloat, not just one a turn.")
	changes.Switch(now.HideHits, before.HideHits,
		"You are no longer told where your opponent's damaged segments are.",
		"You are now told where your opponent's damaged segments are after every turn.")
	changes.Amount("A game lasts at most", now.MaxTurns, before.MaxTurns, "turn")
	return changes, nil
}
