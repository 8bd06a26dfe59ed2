package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// A Match is one as a list shows it.
type Match struct {
	store.Match
	// Outcome is that of the entrant whose list it is. It is empty in everyone's list.
	Outcome string `json:"outcome,omitempty"`
	// Address is that of its page, which keeps the list's filter.
	Address string `json:"-"`
}

// filterQuery returns the filter of a list of matches as the end of an address, or nothing if there is none.
func (r *request) filterQuery() string {
	query := url.Values{}
	if name := r.PathValue("name"); name != "" {
		query.Set("entrant", name)
	}
	for _, key := range []string{"entrant", "version", "opponent", "outcome"} {
		if value := r.param(key); value != "" && !query.Has(key) {
			query.Set(key, value)
		}
	}
	if len(query) == 0 {
		return ""
	}
	return "?" + query.Encode()
}

func (r *request) matchAddress(match store.Match) string {
	return fmt.Sprintf("/matches/%d%s", match.ID, r.filterQuery())
}

// matches lists those of the entrant whom the path or the query names, or else everyone's.
func (s *server) matches(r *request) (Page[Match], error) {
	idOf := func(match Match) int64 { return match.ID }
	return pageByID(r, idOf, func(before int64, limit int) ([]Match, error) {
		filter, err := s.matchFilter(r)
		if err != nil {
			return nil, err
		}
		stored, err := s.Store.Matches(r.Context(), filter, before, limit)
		if err != nil {
			return nil, err
		}
		matches := []Match{}
		for _, match := range stored {
			outcome := outcomeFor(match, filter.Entrant)
			matches = append(matches, Match{Match: match, Outcome: outcome, Address: r.matchAddress(match)})
		}
		return matches, nil
	})
}

func outcomeFor(match store.Match, entrantID int64) string {
	for seat, side := range match.Seats {
		if side.EntrantID == entrantID {
			return match.Outcome(seat)
		}
	}
	return ""
}

func (s *server) matchFilter(r *request) (store.MatchFilter, error) {
	version, err := r.number("version", 0, 1, maxID)
	if err != nil {
		return store.MatchFilter{}, err
	}
	filter := store.MatchFilter{Version: version, Outcome: r.param("outcome")}
	if !slices.Contains([]string{"", store.Won, store.Drawn, store.Lost}, filter.Outcome) {
		return store.MatchFilter{}, badRequest("outcome: expected won, drawn or lost, found %q", game.Excerpt(filter.Outcome))
	}
	if name := r.param("opponent"); name != "" {
		opponent, err := s.entrantNamed(r, name)
		if err != nil {
			return store.MatchFilter{}, err
		}
		filter.Opponent = opponent.ID
	}

	name := cmp.Or(r.PathValue("name"), r.param("entrant"))
	if name == "" {
		if filter != (store.MatchFilter{}) {
			return store.MatchFilter{}, badRequest("version, opponent and outcome need an entrant")
		}
		return filter, nil
	}
	entrant, err := s.entrantNamed(r, name)
	filter.Entrant = entrant.ID
	return filter, err
}

// match returns the one whose ID is in the path.
func (s *server) match(r *request) (store.Match, error) {
	id, err := r.pathID()
	if err != nil {
		return store.Match{}, err
	}
	return s.Store.Match(r.Context(), id)
}

type matchesContent struct {
	// Entrant is whose list this is. It is empty if the list is everyone's.
	Entrant string
	// These are the filter, as the query has it.
	Version  string
	Opponent string
	Outcome  string
	// LastVersion is the number of the entrant's newest.
	LastVersion int
	Leagues     []opponentGroup
	List        Page[Match]
}

func (s *server) matchesPage(r *request) (page[matchesContent], error) {
	list, err := s.matches(r)
	if err != nil {
		return page[matchesContent]{}, err
	}
	content := matchesContent{
		Version:  r.param("version"),
		Opponent: r.param("opponent"),
		Outcome:  r.param("outcome"),
		Leagues:  s.View().opponentGroups(),
		List:     list,
	}
	if name := cmp.Or(r.PathValue("name"), r.param("entrant")); name != "" {
		entrant, err := s.entrantNamed(r, name)
		if err != nil {
			return page[matchesContent]{}, err
		}
		newest, err := s.newestVersion(r, entrant.ID)
		if err != nil {
			return page[matchesContent]{}, err
		}
		content.Entrant = entrant.Name
		content.LastVersion = newest.Number
	}
	return page[matchesContent]{template: "matches", Title: "Matches", Content: content}, nil
}
