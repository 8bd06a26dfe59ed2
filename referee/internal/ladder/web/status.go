package web

import (
	"fmt"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// Status is the ladder at a glance.
type Status struct {
	Title string `json:"title"`
	// Game is the name that league files and replays use.
	Game   string `json:"game"`
	Paused bool   `json:"paused"`
	Closed bool   `json:"closed"`
	// Deadline is when submissions close, or did. It is zero if none is set.
	Deadline time.Time `json:"deadline,omitzero"`
	// CannotStore is set while the disk of the database or of a worker is full or broken.
	CannotStore bool `json:"cannot_store"`
	// Final is nil unless one has begun since the ladder was last opened.
	Final   *Final `json:"final,omitempty"`
	Matches int64  `json:"matches"`
	// Builds, Pairs and Practice games are queued or running. Failing counts those of them that a worker has failed at.
	Builds   int `json:"builds"`
	Pairs    int `json:"pairs"`
	Failing  int `json:"failing"`
	Practice int `json:"practice"`
	// Languages are those that some worker can run.
	Languages []string       `json:"languages"`
	Workers   []store.Worker `json:"workers"`
}

// status takes the ladder's state from the database and not from the view, so that an operator who has just changed it
// sees the change.
func (s *server) status(r *request) (Status, error) {
	state, err := s.Store.State(r.Context())
	if err != nil {
		return Status{}, fmt.Errorf("read the status: %w", err)
	}
	view := s.View()
	tasks := view.countTasks()
	workers := slices.Clone(view.Workers)
	if !r.isOperator() {
		for i := range workers {
			workers[i].Trouble = ""
		}
	}
	return Status{
		Game:        s.Leagues[0].Rules.Game,
		Deadline:    state.Deadline,
		CannotStore: len(s.troubles()) > 0,
		Practice:    tasks.practice,
		Title:       s.Title,
		Paused:      state.Paused,
		Closed:      state.Closed,
		Final:       view.progressOf(state.Final),
		Matches:     view.Matches,
		Builds:      tasks.builds,
		Pairs:       tasks.pairs,
		Failing:     tasks.failing,
		Languages:   view.languages(),
		Workers:     workers,
	}, nil
}

// A League is one of the ladder's, as the API lists it.
type League struct {
	Name     string          `json:"name"`
	Boss     string          `json:"boss"`
	Entrants int             `json:"entrants"`
	Rules    *leagues.League `json:"rules"`
}

func (s *server) leagues(r *request) (Page[League], error) {
	view := s.View()
	var all []League
	for i, league := range s.Leagues {
		all = append(all, League{
			Name:     league.Rules.Name,
			Boss:     league.BossName,
			Entrants: view.countEntrants(i),
			Rules:    league.Rules,
		})
	}
	return pageOfSlice(r, all)
}
