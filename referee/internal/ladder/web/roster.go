package web

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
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

// rosterCSV has a row for every person, even one with no bot. Its ranks are among the people of a league alone, so that
// bosses and the operator's bots take none.
func (s *server) rosterCSV(r *request) (download, error) {
	roll, err := s.rollCall(r)
	if err != nil {
		return download{}, err
	}
	all, err := s.chooseStandings(r)
	if err != nil {
		return download{}, err
	}
	roll = slices.DeleteFunc(roll, func(a store.Attendance) bool { return a.Kind != store.Person || a.Removed })
	results := resultCells(all, roll)
	basis := "running standings"
	if all.final != nil {
		basis = fmt.Sprintf("final %d, %s", all.final.ID, all.final.State())
	}

	records := [][]string{{"entrant", "submissions", "basis", "league", "rank", "version", "elo", "games"}}
	for _, person := range roll {
		record := []string{termtext.Cell(person.Name), strconv.Itoa(person.Submissions), basis}
		record = append(record, results[person.Name]...)
		records = append(records, append(record, make([]string, len(records[0])-len(record))...))
	}
	return csvDownload(r, "entrants.csv", records)
}

// resultCells returns the league, rank, version, Elo and games of each person who is in the standings, by name.
func resultCells(all allStandings, people []store.Attendance) map[string][]string {
	isPerson := map[string]bool{}
	for _, person := range people {
		isPerson[person.Name] = true
	}
	cells := map[string][]string{}
	for _, standings := range all.leagues {
		rows := slices.DeleteFunc(slices.Clone(standings.Rows), func(row board.Row) bool { return !isPerson[row.Entrant] })
		for _, row := range rows {
			rank := 1 + slices.IndexFunc(rows, func(other board.Row) bool { return other.Rank == row.Rank })
			elo := ""
			if row.Rating != nil {
				elo = fmt.Sprint(row.Elo)
			}
			cells[row.Entrant] = []string{
				termtext.Cell(standings.League), strconv.Itoa(rank), strconv.Itoa(row.Version), elo, strconv.Itoa(row.Games),
			}
		}
	}
	return cells
}
