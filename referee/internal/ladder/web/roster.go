package web

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// roster lists the entrants as the operator sees them.
func (s *server) roster(r *request) (Page[store.Attendance], error) {
	roll, err := s.rollCall(r)
	if err != nil {
		return Page[store.Attendance]{}, err
	}
	return pageOfRoll(r, roll)
}

func (s *server) rollCall(r *request) ([]store.Attendance, error) {
	roll, err := s.Store.RollCall(r.Context())
	for i, attendance := range roll {
		roll[i].League = s.leagueOf(attendance.Entrant)
	}
	return roll, err
}

// pageOfRoll keeps only those who have no bot, if the request asks for the missing.
func pageOfRoll(r *request, roll []store.Attendance) (Page[store.Attendance], error) {
	onlyMissing, err := r.isSet("missing")
	if err != nil {
		return Page[store.Attendance]{}, err
	}
	if onlyMissing {
		roll = slices.DeleteFunc(roll, func(attendance store.Attendance) bool { return !isMissing(attendance) })
	}
	return pageOfSlice(r, roll)
}

// isMissing is true of someone who has not submitted, or whose submissions have given them no bot that plays.
func isMissing(attendance store.Attendance) bool {
	return !attendance.Removed && attendance.Version == 0
}
