package store

import (
	"context"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// FinishPair stores a task's two matches, if it is still owed. In the second, the seats are swapped.
func (s *Store) FinishPair(ctx context.Context, task Task, pair [2]*replays.Replay) error {
	var packs [2]pack
	for i, replay := range pair {
		var err error
		if packs[i], err = packOf(replay); err != nil {
			return err
		}
	}
	return s.write(ctx, func(w *write) error {
		if !w.settle(task) {
			return nil
		}
		id := w.nextID("matches")
		for i, replay := range pair {
			w.exec(`INSERT INTO matches (id, league_id, final_id, version0, version1, entrant0, entrant1, score0, score1, cause, turns, seed, played_at)
				VALUES ($1, $2, $3, $4, $5, (SELECT entrant_id FROM versions WHERE id = $4), (SELECT entrant_id FROM versions WHERE id = $5),
				$6, $7, $8, $9, $10, $11)`, id, task.League, task.Final, task.Versions[i], task.Versions[1-i], replay.Result.Scores[0],
				replay.Result.Scores[1], string(replay.Result.Cause), replay.Result.Turn, replay.Seed, replay.PlayedAt.UnixMilli())
			w.exec("INSERT INTO records (id, engine, data) VALUES ($1, $2, $3)", id, packs[i].engine, packs[i].record)
			if size := int64(len(packs[i].stderr)); size > 0 {
				total := w.number("UPDATE ladder SET stderr_bytes = stderr_bytes + $1 RETURNING stderr_bytes", size)
				w.exec("INSERT INTO stderr (id, begins, data) VALUES ($1, $2, $3)", id, total-size, packs[i].stderr)
				w.trimStderr()
			}
			id++
		}
		return nil
	})
}

// trimStderr drops the oldest until the rest is within the limit.
func (w *write) trimStderr() {
	w.exec("DELETE FROM stderr WHERE begins < (SELECT stderr_bytes - stderr_limit FROM ladder)")
}

// A Result is what ratings need of a match.
type Result struct {
	ID, League, Final int64
	Versions, Scores  [2]int64
}

func (r *Result) fields() []any {
	return []any{&r.ID, &r.League, &r.Final, &r.Versions[0], &r.Versions[1], &r.Scores[0], &r.Scores[1]}
}

// Results visits those after an ID, in order.
func (s *Store) Results(ctx context.Context, after int64, visit func(Result)) error {
	return each(ctx, s.reads, visit, "SELECT id, league_id, final_id, version0, version1, score0, score1 FROM matches WHERE id > $1 ORDER BY id", after)
}

// A Match is a line in a list.
type Match struct {
	ID       int64      `json:"id"`
	LeagueID int64      `json:"-"`
	League   string     `json:"league"`
	Final    int64      `json:"final,omitempty"`
	Seats    [2]Seat    `json:"seats"`
	Cause    game.Cause `json:"cause"`
	Turn     int        `json:"turn"`
	Seed     int64      `json:"seed,string"`
	PlayedAt time.Time  `json:"played_at"`
}

// A Seat is one side of a match.
type Seat struct {
	EntrantID int64  `json:"-"`
	Entrant   string `json:"entrant"`
	Version   int    `json:"version"`
	Score     int    `json:"score"`
}

const selectMatches = `SELECT m.id, m.league_id, l.name, m.final_id, m.cause, m.turns, m.seed, m.played_at,
	e0.id, e0.name, v0.number, m.score0, e1.id, e1.name, v1.number, m.score1
	FROM matches m JOIN leagues l ON l.id = m.league_id
	JOIN versions v0 ON v0.id = m.version0 JOIN entrants e0 ON e0.id = m.entrant0
	JOIN versions v1 ON v1.id = m.version1 JOIN entrants e1 ON e1.id = m.entrant1 `

func (m *Match) fields() []any {
	fields := []any{&m.ID, &m.LeagueID, &m.League, &m.Final, (*string)(&m.Cause), &m.Turn, &m.Seed, timeInto{&m.PlayedAt}}
	for i := range m.Seats {
		seat := &m.Seats[i]
		fields = append(fields, &seat.EntrantID, &seat.Entrant, &seat.Version, &seat.Score)
	}
	return fields
}

// Match returns one.
func (s *Store) Match(ctx context.Context, id int64) (Match, error) {
	return one[Match](ctx, s.reads, selectMatches+"WHERE m.id = $1", id)
}

// Matches lists those below an ID, the newest first: an entrant's, or with 0 everyone's.
func (s *Store) Matches(ctx context.Context, entrant, before int64, limit int) ([]Match, error) {
	if entrant == 0 {
		return all[Match](ctx, s.reads, selectMatches+"WHERE m.id IN (SELECT id FROM matches WHERE id < $1 ORDER BY id DESC LIMIT $2) ORDER BY m.id DESC", before, limit)
	}
	return all[Match](ctx, s.reads, selectMatches+`WHERE m.id IN (
		SELECT id FROM (SELECT id FROM matches WHERE entrant0 = $1 AND id < $2 ORDER BY id DESC LIMIT $3) AS seat0 UNION ALL
		SELECT id FROM (SELECT id FROM matches WHERE entrant1 = $1 AND id < $2 ORDER BY id DESC LIMIT $3) AS seat1
		) ORDER BY m.id DESC LIMIT $3`, entrant, before, limit)
}

// A Rivalry is how a version did against all versions of one opponent.
type Rivalry struct {
	Opponent string `json:"opponent"`
	Games    int    `json:"games"`
	Wins     int    `json:"wins"`
	Draws    int    `json:"draws"`
	Losses   int    `json:"losses"`
}

func (r *Rivalry) fields() []any { return []any{&r.Opponent, &r.Games, &r.Wins, &r.Draws, &r.Losses} }

// Rivalries lists those of an entrant's playing version, the longest first.
func (s *Store) Rivalries(ctx context.Context, entrant Entrant, offset, limit int) ([]Rivalry, error) {
	return all[Rivalry](ctx, s.reads, `SELECT e.name, count(*), count(*) FILTER (WHERE ahead > 0), count(*) FILTER (WHERE ahead = 0), count(*) FILTER (WHERE ahead < 0)
		FROM (SELECT entrant1 AS opponent, score0 - score1 AS ahead FROM matches WHERE entrant0 = $1 AND version0 = $2 UNION ALL
		SELECT entrant0, score1 - score0 FROM matches WHERE entrant1 = $1 AND version1 = $2) AS games
		JOIN entrants e ON e.id = opponent GROUP BY e.id, e.name ORDER BY count(*) DESC, e.id LIMIT $3 OFFSET $4`, entrant.ID, entrant.Version, limit, offset)
}
