package games

import (
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// Rulebook writes the rules of a league from its values. Below is the league under it, or nil for the lowest.
// The book lists no changes if a bot could not tell the two apart.
func Rulebook(league, below *leagues.League) (rulebook.Book, error) {
	var rulesBelow game.Rules
	if below != nil {
		if below.Game != league.Game {
			return rulebook.Book{}, fmt.Errorf("a league of %s cannot follow one of %s", league.Game, below.Game)
		}
		rulesBelow = below.Rules
	}
	book, err := Of(league.Game).Rulebook(league, rulesBelow)
	if err != nil {
		return rulebook.Book{}, fmt.Errorf("write the rules of %s: %w", league.Name, err)
	}
	if below != nil {
		book.Changes = append(book.Changes, rulebook.TimeChanges(league.Time, below.Time)...)
	}
	if book.Changes == nil {
		book.Changes = []string{}
	}
	return book, nil
}
