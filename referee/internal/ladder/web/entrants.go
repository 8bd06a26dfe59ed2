package web

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

func (s *server) entrants(r *request) (Page[store.Entrant], error) {
	all, err := s.Store.Entrants(r.Context())
	if err != nil {
		return Page[store.Entrant]{}, fmt.Errorf("list the entrants: %w", err)
	}
	for i, entrant := range all {
		all[i].League = s.leagueOf(entrant)
	}
	return pageOfSlice(r, all)
}

// entrant returns the one whom the path names.
func (s *server) entrant(r *request) (store.Entrant, error) {
	return s.entrantNamed(r, r.PathValue("name"))
}

// ownEntrant is entrant for what only that entrant and the operator may see or do.
func (s *server) ownEntrant(r *request) (store.Entrant, error) {
	entrant, err := s.entrant(r)
	if err != nil {
		return store.Entrant{}, err
	}
	return entrant, r.mustOwn(entrant.ID)
}

func (s *server) entrantNamed(r *request, name string) (store.Entrant, error) {
	entrant, err := s.Store.Entrant(r.Context(), name)
	if err != nil {
		return store.Entrant{}, err
	}
	entrant.League = s.leagueOf(entrant)
	return entrant, nil
}

// leagueOf names the league in which an entrant plays.
func (s *server) leagueOf(entrant store.Entrant) string {
	if entrant.Kind == store.Boss {
		return entrant.League
	}
	return s.Leagues[store.LevelOf(s.Leagues, entrant.League)].Rules.Name
}

// opponents lists how the entrant's current version has done against each opponent.
func (s *server) opponents(r *request) (Page[store.Rivalry], error) {
	return pageByOffset(r, func(offset int64, limit int) ([]store.Rivalry, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return nil, err
		}
		return s.Store.Rivalries(r.Context(), entrant, int(offset), limit)
	})
}
