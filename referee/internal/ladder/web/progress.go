package web

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// Progress is how far an entrant has come, and what happens next.
type Progress struct {
	// Place is in the running standings, and FinalPlace in those of the latest final. Either is nil if there is none.
	Place      *Place `json:"place,omitempty"`
	FinalPlace *Place `json:"final_place,omitempty"`
	// Hurdle is nil in the highest league, and before the version's first game.
	Hurdle     *board.Hurdle `json:"hurdle,omitempty"`
	Promotions []Promotion   `json:"promotions"`
	// Activity says in sentences what the ladder is doing for the entrant, or why it is doing nothing.
	Activity []string `json:"activity"`
}

// A Place is an entrant's row in some standings.
type Place struct {
	League string `json:"league"`
	Final  *Final `json:"final,omitempty"`
	board.Row
	// OutOf counts the rows, the boss's included.
	OutOf int `json:"out_of"`
}

// A Promotion comes with what is new in the league that was reached.
type Promotion struct {
	store.Promotion
	Changes []string `json:"changes"`
	// IsListed is false if the league is no longer in the settings.
	IsListed bool `json:"-"`
}

func (s *server) progress(r *request) (Progress, error) {
	entrant, err := s.entrant(r)
	if err != nil {
		return Progress{}, err
	}
	return s.progressOf(r, entrant)
}

func (s *server) progressOf(r *request, entrant store.Entrant) (Progress, error) {
	view := s.View()
	progress := Progress{Place: view.placeOf(entrant.Name, noFinal), Promotions: []Promotion{}}
	if finals := view.allFinals(); len(finals) > 0 {
		progress.FinalPlace = view.placeOf(entrant.Name, finals[0].ID)
	}
	// For a moment after a change, the standings still have the old version or the old league.
	place := progress.Place
	if place != nil && !place.Boss && (place.Version != entrant.Number || place.League != entrant.League) {
		progress.Place = nil
	}
	isRated := progress.Place != nil && progress.Place.Rating != nil
	if hurdle, hasHurdle := view.Ratings.Hurdles[entrant.Version]; hasHurdle && isRated {
		progress.Hurdle = &hurdle
	}

	promotions, err := s.Store.Promotions(r.Context(), entrant.ID)
	if err != nil {
		return Progress{}, fmt.Errorf("list the promotions: %w", err)
	}
	for _, stored := range promotions {
		promotion := Promotion{Promotion: stored, Changes: []string{}}
		if level, err := s.levelNamed(stored.League); err == nil {
			promotion.Changes = s.rulebooks[level].Changes
			promotion.IsListed = true
		}
		progress.Promotions = append(progress.Promotions, promotion)
	}
	progress.Activity, err = s.activityOf(r, entrant, progress)
	return progress, err
}

// placeOf searches from the highest league down, because one bot can be the boss of several.
func (v *View) placeOf(name string, finalID int64) *Place {
	for _, standings := range slices.Backward(v.Standings[finalID]) {
		for _, row := range standings.Rows {
			if row.Entrant == name {
				return &Place{League: standings.League, Final: v.progressOf(finalID), Row: row, OutOf: len(standings.Rows)}
			}
		}
	}
	return nil
}

// ratingPoints lists the history of the entrant whom the path names.
func (s *server) ratingPoints(r *request) (Page[store.RatingPoint], error) {
	idOf := func(point store.RatingPoint) int64 { return point.ID }
	return pageByID(r, idOf, func(before int64, limit int) ([]store.RatingPoint, error) {
		entrant, err := s.entrant(r)
		if err != nil {
			return nil, err
		}
		return s.Store.RatingPoints(r.Context(), entrant.ID, before, limit)
	})
}

// mayYetMoveUp names those in a league whose promotion is still being decided.
func mayYetMoveUp(standings board.Standings) []string {
	var names []string
	for _, row := range standings.Rows {
		mayBeStronger := row.Rating == nil || row.High > 0
		if !row.Boss && row.Stage != board.Settled && mayBeStronger {
			names = append(names, row.Entrant)
		}
	}
	return names
}
