package web

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// Standings are one page of a league's standings.
type Standings struct {
	League string `json:"league"`
	// Final is nil for the running standings.
	Final *Final `json:"final,omitempty"`
	Page[board.Row]
}

// allStandings are those of every league: either the running ones, or those of one final.
type allStandings struct {
	// leagues go from the lowest to the highest.
	leagues []board.Standings
	final   *Final
}

// chooseStandings returns those of the final that the query asks for. By default they are the current final's if there
// is one, and otherwise the running ones.
func (s *server) chooseStandings(r *request) (allStandings, error) {
	view := s.View()
	current := view.Final
	if !view.hasStandings(current) {
		current = noFinal // The final has only just begun.
	}
	finalID, err := r.number("final", current, 0, maxID)
	if err != nil {
		return allStandings{}, err
	}
	if !view.hasStandings(finalID) {
		return allStandings{}, fmt.Errorf("final %d: %w", finalID, store.ErrNotFound)
	}
	return allStandings{leagues: view.Standings[finalID], final: view.progressOf(finalID)}, nil
}

// page returns the part of one league's standings that the request asks for.
func (all allStandings) page(r *request, name string) (Standings, error) {
	i := slices.IndexFunc(all.leagues, func(standings board.Standings) bool { return standings.League == name })
	if i < 0 {
		return Standings{}, fmt.Errorf("league %q: %w", game.Excerpt(name), store.ErrNotFound)
	}
	page, err := pageOfSlice(r, all.leagues[i].Rows)
	if err != nil {
		return Standings{}, err
	}
	return Standings{League: name, Final: all.final, Page: page}, nil
}

// highestReached names the highest league that has anyone in it beside its boss, or else the lowest league.
func (all allStandings) highestReached() string {
	for _, standings := range slices.Backward(all.leagues) {
		if len(standings.Rows) > 1 {
			return standings.League
		}
	}
	return all.leagues[0].League
}

func (s *server) standings(r *request) (Standings, error) {
	all, err := s.chooseStandings(r)
	if err != nil {
		return Standings{}, err
	}
	return all.page(r, r.PathValue("league"))
}

// standingsCSV lists every league, from the highest to the lowest.
func (s *server) standingsCSV(r *request) (download, error) {
	all, err := s.chooseStandings(r)
	if err != nil {
		return download{}, err
	}
	header := []string{
		"league", "rank", "entrant", "version", "boss", "elo", "elo_low", "elo_high", "games", "wins", "draws", "losses",
	}
	name := "standings.csv"
	var finalCells []string
	if final := all.final; final != nil {
		header = append(header, "final", "final_state", "final_played", "final_planned")
		finalCells = []string{fmt.Sprint(final.ID), final.State(), strconv.Itoa(final.Played), strconv.Itoa(final.Planned)}
		name = fmt.Sprintf("final-%d-%s.csv", final.ID, final.State())
	}
	records := [][]string{header}
	for _, standings := range slices.Backward(all.leagues) {
		for _, row := range standings.Rows {
			records = append(records, append(csvRecord(standings.League, row), finalCells...))
		}
	}
	return csvDownload(r, name, records)
}

func csvDownload(r *request, name string, records [][]string) (download, error) {
	forExcel, err := r.isSet("bom")
	if err != nil {
		return download{}, err
	}
	data, err := encodeCSV(records, forExcel)
	return download{name: name, contentType: "text/csv; charset=utf-8", data: data}, err
}

func encodeCSV(records [][]string, forExcel bool) ([]byte, error) {
	var text bytes.Buffer
	if forExcel {
		text.WriteString("\ufeff") // Without a byte order mark, Excel does not read the names as UTF-8.
	}
	if err := csv.NewWriter(&text).WriteAll(records); err != nil {
		return nil, fmt.Errorf("write CSV: %w", err)
	}
	return text.Bytes(), nil
}

func csvRecord(league string, row board.Row) []string {
	var elo, low, high string
	if row.Rating != nil {
		elo = fmt.Sprint(row.Elo)
		low = fmt.Sprint(row.Low)
		high = fmt.Sprint(row.High)
	}
	return []string{
		termtext.Cell(league),
		strconv.Itoa(row.Rank),
		termtext.Cell(row.Entrant),
		strconv.Itoa(row.Version),
		strconv.FormatBool(row.Boss),
		elo,
		low,
		high,
		strconv.Itoa(row.Games),
		strconv.Itoa(row.Wins),
		strconv.Itoa(row.Draws),
		strconv.Itoa(row.Losses),
	}
}
