package web

import (
	"fmt"
	"net/http"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/viewer"
	"github.com/periscope-referee/periscope/replays"
)

// A replaySource rebuilds the game whose ID is in the path, with only the stderr that the request may see.
type replaySource func(*request) (*replays.Replay, error)

func (s *server) matchReplay(r *request) (*replays.Replay, error) {
	match, err := s.match(r)
	if err != nil {
		return nil, err
	}
	return s.Store.Replay(r.Context(), match, r.ownSeats(match))
}

func (s *server) unratedReplay(r *request) (*replays.Replay, error) {
	game, err := s.unratedGame(r)
	if err != nil {
		return nil, err
	}
	return s.Store.UnratedReplay(r.Context(), game, r.ownSeats(game.Match))
}

func (r *request) ownSeats(match store.Match) [2]bool {
	return [2]bool{r.owns(match.Seats[0].EntrantID), r.owns(match.Seats[1].EntrantID)}
}

// replayFile makes a handler whose files are named by a noun and the ID.
func (s *server) replayFile(noun string, source replaySource) func(*request) (download, error) {
	return func(r *request) (download, error) {
		data, err := s.encodeReplay(r, source, (*replays.Replay).Encode)
		name := fmt.Sprintf("%s-%s.json", noun, r.PathValue("id"))
		return download{name: name, contentType: "application/json", data: data}, err
	}
}

func (s *server) showMatch(w http.ResponseWriter, r *request) error {
	match, err := s.match(r)
	if err != nil {
		return err
	}
	navigation, err := s.navigationAround(r, match)
	if err != nil {
		return err
	}
	return s.showReplay(w, r, s.matchReplay, navigation)
}

// navigationAround leads to the list whose filter the address has, and to the match's neighbours there.
func (s *server) navigationAround(r *request, match store.Match) (viewer.Navigation, error) {
	navigation := viewer.Navigation{Back: "/matches" + r.filterQuery()}
	filter, err := s.matchFilter(r)
	if err != nil {
		return navigation, err
	}
	newer, err := s.Store.NewerMatches(r.Context(), filter, match.ID, 1)
	if err != nil {
		return navigation, err
	}
	older, err := s.Store.Matches(r.Context(), filter, match.ID, 1)
	if err != nil {
		return navigation, err
	}
	if len(newer) > 0 {
		navigation.Previous = r.matchAddress(newer[0])
	}
	if len(older) > 0 {
		navigation.Next = r.matchAddress(older[0])
	}
	return navigation, nil
}

func (s *server) showUnratedGame(w http.ResponseWriter, r *request) error {
	game, err := s.unratedGame(r)
	if err != nil {
		return err
	}
	back := entrantAddress(game.Seats[game.Seat].Entrant) + "/games"
	return s.showReplay(w, r, s.unratedReplay, viewer.Navigation{Back: back})
}

// showReplay serves the replay viewer, which is a whole document and does not use the ladder's layout.
func (s *server) showReplay(
	w http.ResponseWriter, r *request, source replaySource, navigation viewer.Navigation,
) error {
	document, err := s.encodeReplay(r, source, func(replay *replays.Replay) ([]byte, error) {
		return viewer.Page(replay, navigation)
	})
	if err != nil {
		return err
	}
	sendBody(w, document)
	return nil
}

// encodeReplay keeps to the limit of [maxRebuilds] at once. Encoding is costly too, so it happens within that.
func (s *server) encodeReplay(
	r *request, source replaySource, encode func(*replays.Replay) ([]byte, error),
) ([]byte, error) {
	select {
	case s.rebuilding <- struct{}{}:
		defer func() { <-s.rebuilding }()
	case <-r.Context().Done():
		return nil, r.Context().Err()
	}
	replay, err := source(r)
	if err != nil {
		return nil, err
	}
	return encode(replay)
}
