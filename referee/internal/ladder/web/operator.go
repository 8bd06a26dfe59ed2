package web

import (
	"context"
	"math/rand/v2"

	"github.com/periscope-referee/periscope/referee/internal/ladder/board"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

func operator(call endpoint) endpoint {
	return func(r *request) (any, error) {
		if err := r.mustOwn(store.Operator); err != nil {
			return nil, err
		}
		return call(r)
	}
}

// An Invitation is the only time that a token is shown.
type Invitation struct {
	Name  string `json:"name"`
	Token string `json:"token"`
}

func (s *server) invite(r *request) (any, error) {
	token, err := s.Store.Invite(r.Context(), r.PathValue("name"))
	return Invitation{r.PathValue("name"), token}, err
}

func (s *server) onEntrant(act func(context.Context, store.Entrant) error) endpoint {
	return func(r *request) (any, error) {
		entrant, err := s.entrant(r)
		if err == nil {
			err = act(r.Context(), entrant)
		}
		if err != nil {
			return nil, err
		}
		return s.entrant(r)
	}
}

func (s *server) setting(set func(context.Context, bool) error, value bool) endpoint {
	return func(r *request) (any, error) {
		if err := set(r.Context(), value); err != nil {
			return nil, err
		}
		return s.status(r)
	}
}

func (s *server) startFinal(r *request) (any, error) {
	games, err := r.number("games", 20, 2, store.MaxFinalGames)
	if err != nil {
		return nil, err
	} else if games%2 == 1 {
		return nil, badRequest("games: must be even, because each seed is played once from each seat")
	}
	if _, err = s.Store.StartFinal(r.Context(), func(entrants []store.Entrant) store.Final {
		return board.DrawFinal(s.Leagues, entrants, int(games), rand.Int64())
	}); err != nil {
		return nil, err
	}
	return s.status(r)
}
