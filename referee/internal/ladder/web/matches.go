package web

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
	"github.com/periscope-referee/periscope/replays"
)

// matches lists everyone's, or those of the entrant in the path.
func (s *server) matches(r *request) (Page[store.Match], error) {
	return paged(r, func(m store.Match) int64 { return m.ID }, func(before int64, limit int) (_ []store.Match, err error) {
		var entrant store.Entrant
		if r.PathValue("name") != "" {
			if entrant, err = s.entrant(r); err != nil {
				return nil, err
			}
		}
		return s.Store.Matches(r.Context(), entrant.ID, before, limit)
	})
}

func (s *server) match(r *request) (store.Match, error) {
	id, err := r.id()
	if err != nil {
		return store.Match{}, err
	}
	return s.Store.Match(r.Context(), id)
}

// rendered rebuilds a match, with only the stderr that the request may see, and has render put it into bytes.
func (s *server) rendered(r *request, render func(*replays.Replay) ([]byte, error)) ([]byte, error) {
	match, err := s.match(r)
	if err != nil {
		return nil, err
	}
	select {
	case s.heavy <- struct{}{}:
		defer func() { <-s.heavy }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	replay, err := s.Store.Replay(r.Context(), match, [2]bool{r.owns(match.Seats[0].EntrantID), r.owns(match.Seats[1].EntrantID)})
	if err != nil {
		return nil, err
	}
	return render(replay)
}

func (s *server) replayFile(r *request) (download, error) {
	data, err := s.rendered(r, (*replays.Replay).Encode)
	return download{fmt.Sprintf("match-%s.json", r.PathValue("id")), "application/json", data}, err
}
