package web

import (
	"slices"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// Status is the ladder at a glance.
type Status struct {
	Title  string `json:"title"`
	Paused bool   `json:"paused"`
	Closed bool   `json:"closed"`
	// Final is nil unless one has begun since the ladder was last opened.
	Final   *Final `json:"final,omitempty"`
	Matches int64  `json:"matches"`
	// Builds and Pairs are queued or running. Failing counts those of them that a worker has failed at.
	Builds  int `json:"builds"`
	Pairs   int `json:"pairs"`
	Failing int `json:"failing"`
	// Languages are those that some worker can run.
	Languages []string       `json:"languages"`
	Workers   []store.Worker `json:"workers"`
}

// A Final is how far one has come, in games.
type Final struct {
	ID      int64 `json:"id"`
	Played  int   `json:"played"`
	Planned int   `json:"planned"`
	Done    bool  `json:"done"`
}

func (v *View) final(id int64) *Final {
	if id == 0 {
		return nil
	}
	final := &Final{ID: id}
	for _, s := range v.Standings[id] {
		final.Played, final.Planned = final.Played+s.Played, final.Planned+s.Planned
	}
	final.Done = v.Standings[id] != nil && final.Played >= final.Planned
	return final
}

func (v *View) status() Status {
	status := Status{Matches: v.Matches, Workers: v.Workers, Languages: []string{}}
	for _, task := range v.Tasks {
		if task.IsBuild() {
			status.Builds++
		} else {
			status.Pairs++
		}
		status.Failing += min(task.Failures, 1)
	}
	for _, worker := range v.Workers {
		status.Languages = append(status.Languages, worker.Languages...)
	}
	slices.Sort(status.Languages)
	status.Languages = slices.Compact(status.Languages)
	return status
}

// status reads the switches afresh, so that whoever has set one sees it.
func (s *server) status(r *request) (Status, error) {
	state, err := s.Store.State(r.Context())
	status := s.View().status()
	status.Title, status.Paused, status.Closed, status.Final = s.Title, state.Paused, state.Closed, s.View().final(state.Final)
	return status, err
}

// A Task is a line of the queue.
type Task struct {
	ID       int64    `json:"id"`
	Kind     string   `json:"kind"`
	Entrants []string `json:"entrants"`
	Worker   string   `json:"worker,omitempty"`
	Failures int      `json:"failures,omitempty"`
	// Problem is for the operator alone.
	Problem string `json:"problem,omitempty"`
}

func (s *server) queue(r *request) (Page[Task], error) {
	owed, err := pageOf(r, s.View().Tasks)
	page := Page[Task]{Items: []Task{}, Next: owed.Next}
	for _, t := range owed.Items {
		task, versions := Task{ID: t.ID, Kind: "pair", Worker: t.Worker, Failures: t.Failures}, t.Versions[:]
		if t.IsBuild() {
			task.Kind, versions = "build", versions[:1]
		}
		for _, id := range versions {
			version, err := s.Store.Version(r.Context(), id)
			if err != nil {
				return page, err
			}
			task.Entrants = append(task.Entrants, version.Entrant)
		}
		if r.owns(store.Operator) {
			task.Problem = t.Problem
		}
		page.Items = append(page.Items, task)
	}
	return page, err
}

// A League is one rung.
type League struct {
	Name     string          `json:"name"`
	Boss     string          `json:"boss"`
	Entrants int             `json:"entrants"`
	Rules    *leagues.League `json:"rules"`
}

func (s *server) leagues(r *request) (Page[League], error) {
	var all []League
	for i, league := range s.Leagues {
		all = append(all, League{league.Rules.Name, league.BossName, len(s.View().Standings[0][i].Rows) - 1, league.Rules})
	}
	return pageOf(r, all)
}
