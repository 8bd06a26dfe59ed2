package web

import (
	"maps"
	"slices"
	"time"
)

// A Final says how far a final has come. Played and Planned count games.
type Final struct {
	ID      int64 `json:"id"`
	Played  int   `json:"played"`
	Planned int   `json:"planned"`
	Done    bool  `json:"done"`
	// Abandoned is set if the ladder was opened again before the final was done. It then never will be.
	Abandoned bool      `json:"abandoned,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	// LeftOut names the finalists whose bots no worker could build. None of their games count.
	LeftOut []string `json:"left_out,omitempty"`
}

// State is one word for a file's name or a spreadsheet.
func (f Final) State() string {
	if f.Done {
		return "finished"
	}
	return "unfinished"
}

func (s *server) finals(r *request) (Page[Final], error) {
	return pageOfSlice(r, s.View().allFinals())
}

// allFinals lists them, the newest first.
func (v *View) allFinals() []Final {
	var finals []Final
	for _, id := range slices.Backward(slices.Sorted(maps.Keys(v.Standings))) {
		if id != noFinal {
			finals = append(finals, *v.progressOf(id))
		}
	}
	return finals
}

// hasStandings is false for a final that does not exist, or that began after the view was made.
func (v *View) hasStandings(finalID int64) bool {
	return v.Standings[finalID] != nil
}

// progressOf returns how far a final has come, or nil for [noFinal].
func (v *View) progressOf(finalID int64) *Final {
	if finalID == noFinal {
		return nil
	}
	final := &Final{ID: finalID, StartedAt: v.FinalStarts[finalID]}
	for _, league := range v.Standings[finalID] {
		final.Played += league.Played
		final.Planned += league.Planned
		final.LeftOut = append(final.LeftOut, league.LeftOut...)
	}
	if v.hasStandings(finalID) {
		final.Done = final.Played >= final.Planned
		final.Abandoned = !final.Done && finalID != v.Final
	}
	return final
}
