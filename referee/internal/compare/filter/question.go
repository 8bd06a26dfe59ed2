package filter

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
)

// A Question is what a user wants to know of some games. The zero value asks for the plain report.
type Question struct {
	// Where is an expression that chooses games, or is empty for all.
	Where string
	// Tracking has the tracker follow every game. A name of the tracker's in Where does so too.
	Tracking bool
}

// Check finds the mistakes that can be found before the bots are known.
func (q Question) Check(league *leagues.League, observer facts.Observer) error {
	_, err := q.Compile(league, observer, nil)
	return err
}

// Compile takes the names of the bots that play. It returns nil if all games are wanted.
func (q Question) Compile(league *leagues.League, observer facts.Observer, bots []string) (*Filter, error) {
	if q.Tracking && observer.Track == nil {
		return nil, fmt.Errorf("--tracking: the game of league %s has no tracker", league.Name)
	}
	if strings.TrimSpace(q.Where) == "" {
		return nil, nil
	}
	vocabulary, err := facts.NewVocabulary(league, observer, bots)
	if err != nil {
		return nil, err
	}
	compiled, err := Compile(q.Where, vocabulary)
	if err != nil {
		return nil, fmt.Errorf("--where: %w", err)
	}
	return compiled, nil
}

// NeedsTracking takes what [Question.Compile] has returned.
func (q Question) NeedsTracking(compiled *Filter) bool {
	return q.Tracking || (compiled != nil && compiled.Uses(facts.IsTracking))
}
