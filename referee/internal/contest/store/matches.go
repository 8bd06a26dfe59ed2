package store

import (
	"context"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A Match is the summary of one, as lists show it.
type Match struct {
	ID       int64      `json:"id"`
	LeagueID int64      `json:"-"`
	League   string     `json:"league"`
	Final    int64      `json:"final,omitempty"`
	Seats    [2]Seat    `json:"seats"`
	Cause    game.Cause `json:"cause"`
	Turn     int        `json:"turn"`
	Seed     int64      `json:"seed,string"`
	PlayedAt time.Time  `json:"played_at,omitzero"`
}

// A Seat is one side of a match.
type Seat struct {
	EntrantID int64  `json:"-"`
	Entrant   string `json:"entrant"`
	// Version is the version's number, and not its ID.
	Version   int   `json:"version"`
	VersionID int64 `json:"version_id"`
	Score     int   `json:"score"`
}

// Label names the seat's bot with its version.
func (s Seat) Label() string {
	return fmt.Sprintf("%s v%d", s.Entrant, s.Version)
}

// These serve any table that is named m and has the columns of a match.
const (
	matchColumns = `
		m.id, m.league_id, l.name, m.cause, m.turns, m.seed, m.played_at,
		e0.id, e0.name, v0.number, v0.id, m.score0,
		e1.id, e1.name, v1.number, v1.id, m.score1`
	matchJoins = `
		JOIN leagues l ON l.id = m.league_id
		JOIN versions v0 ON v0.id = m.version0
		JOIN entrants e0 ON e0.id = v0.entrant_id
		JOIN versions v1 ON v1.id = m.version1
		JOIN entrants e1 ON e1.id = v1.entrant_id`
)

// fields returns where each of the matchColumns goes.
func (m *Match) fields() []any {
	fields := []any{&m.ID, &m.LeagueID, &m.League, (*string)(&m.Cause), &m.Turn, &m.Seed, timeField(&m.PlayedAt)}
	for i := range m.Seats {
		seat := &m.Seats[i]
		fields = append(fields, &seat.EntrantID, &seat.Entrant, &seat.Version, &seat.VersionID, &seat.Score)
	}
	return fields
}

func matchRows() rowType[Match] {
	return rowType[Match]{
		name:      "the matches",
		selection: "SELECT " + matchColumns + ", m.final_id FROM matches m " + matchJoins,
		fields:    func(m *Match) []any { return append(m.fields(), &m.Final) },
	}
}

// Match returns one, or [ErrNotFound].
func (s *Store) Match(ctx context.Context, id int64) (Match, error) {
	return matchRows().one(ctx, s.reads, "WHERE m.id = $1", id)
}

// The outcomes of a game for one side.
const (
	Won   = "won"
	Drawn = "drawn"
	Lost  = "lost"
)

// Outcome says how the match ended for a seat.
func (m Match) Outcome(seat int) string {
	lead := m.Seats[seat].Score - m.Seats[1-seat].Score
	switch {
	case lead > 0:
		return Won
	case lead < 0:
		return Lost
	default:
		return Drawn
	}
}

// HasFault reports whether a bot crashed, timed out or gave a bad order.
func (m Match) HasFault() bool {
	return m.Seats[0].Score < 0 || m.Seats[1].Score < 0
}

// A MatchFilter chooses matches. Its zero value has them all. The other fields count only beside an Entrant.
type MatchFilter struct {
	Entrant int64
	// Version is the number of one of the entrant's.
	Version  int64
	Opponent int64
	Outcome  string
}

// forSeat returns an SQL condition for the matches in which the entrant had a seat. It holds no text of a user's.
func (f MatchFilter) forSeat(seat int) string {
	other := 1 - seat
	condition := fmt.Sprintf("entrant%d = %d", seat, f.Entrant)
	if f.Version != 0 {
		condition += fmt.Sprintf(" AND version%d = (SELECT id FROM versions WHERE entrant_id = %d AND number = %d)",
			seat, f.Entrant, f.Version)
	}
	if f.Opponent != 0 {
		condition += fmt.Sprintf(" AND entrant%d = %d", other, f.Opponent)
	}
	comparisons := map[string]string{Won: ">", Drawn: "=", Lost: "<"}
	if comparison, isWanted := comparisons[f.Outcome]; isWanted {
		condition += fmt.Sprintf(" AND score%d %s score%d", seat, comparison, other)
	}
	return condition
}

// These choose the $2 matches that are nearest to the ID $1, on one side of it.
const (
	olderPage = "id < $1 ORDER BY id DESC LIMIT $2"
	newerPage = "id > $1 ORDER BY id LIMIT $2"
)

// pageOfIDs returns a query for the IDs of a page of matches. For an entrant, it gives a page for each seat. It reads
// only an index, so that no other rows are joined.
func (f MatchFilter) pageOfIDs(page string) string {
	if f.Entrant == 0 {
		return "SELECT id FROM matches WHERE " + page
	}
	return `
		SELECT id FROM (SELECT id FROM matches WHERE ` + f.forSeat(0) + " AND " + page + `) AS seat0
		UNION ALL
		SELECT id FROM (SELECT id FROM matches WHERE ` + f.forSeat(1) + " AND " + page + ") AS seat1"
}

// Matches lists those whose ID is less than before, the newest first.
func (s *Store) Matches(ctx context.Context, filter MatchFilter, before int64, limit int) ([]Match, error) {
	return matchRows().all(ctx, s.reads,
		"WHERE m.id IN ("+filter.pageOfIDs(olderPage)+") ORDER BY m.id DESC LIMIT $2", before, limit)
}

// NewerMatches lists those whose ID is greater than after, the oldest first.
func (s *Store) NewerMatches(ctx context.Context, filter MatchFilter, after int64, limit int) ([]Match, error) {
	return matchRows().all(ctx, s.reads,
		"WHERE m.id IN ("+filter.pageOfIDs(newerPage)+") ORDER BY m.id LIMIT $2", after, limit)
}

// A Rivalry is how a version did against all versions of one opponent.
type Rivalry struct {
	Opponent string `json:"opponent"`
	Games    int    `json:"games"`
	Wins     int    `json:"wins"`
	Draws    int    `json:"draws"`
	Losses   int    `json:"losses"`
}

// rivalryRows take an entrant's ID as $1, and the ID of its version as $2.
func rivalryRows() rowType[Rivalry] {
	return rowType[Rivalry]{
		name: "the results by opponent",
		selection: `
			SELECT e.name, count(*),
				count(*) FILTER (WHERE ahead > 0),
				count(*) FILTER (WHERE ahead = 0),
				count(*) FILTER (WHERE ahead < 0)
			FROM (
				SELECT entrant1 AS opponent, score0 - score1 AS ahead FROM matches WHERE entrant0 = $1 AND version0 = $2
				UNION ALL
				SELECT entrant0 AS opponent, score1 - score0 AS ahead FROM matches WHERE entrant1 = $1 AND version1 = $2
			) AS games
			JOIN entrants e ON e.id = opponent
			GROUP BY e.id, e.name`,
		fields: func(r *Rivalry) []any { return []any{&r.Opponent, &r.Games, &r.Wins, &r.Draws, &r.Losses} },
	}
}

// Rivalries lists those of the version that an entrant plays with, from the most games to the fewest.
func (s *Store) Rivalries(ctx context.Context, entrant Entrant, offset, limit int) ([]Rivalry, error) {
	return rivalryRows().all(ctx, s.reads, "ORDER BY count(*) DESC, e.id LIMIT $3 OFFSET $4",
		entrant.ID, entrant.Version, limit, offset)
}
