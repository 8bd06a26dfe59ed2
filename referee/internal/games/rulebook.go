package games

import (
	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// Rulebook writes the rules of a league from its values. Below is the league under it, or nil for the lowest.
func Rulebook(league, _ *leagues.League) (rulebook.Book, error) {
	return rulebook.Book{Game: league.Game, Changes: []string{}}, nil
}
