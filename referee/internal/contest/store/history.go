package store

import (
	"context"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// A Promotion is an entrant's arrival in a higher league.
type Promotion struct {
	League string `json:"league"`
	// Version is the number of the version that earned it.
	Version    int       `json:"version"`
	PromotedAt time.Time `json:"promoted_at"`
}

// Promotions lists an entrant's, the earliest first.
func (s *Store) Promotions(ctx context.Context, entrant int64) ([]Promotion, error) {
	rows := rowType[Promotion]{
		name:      "the promotions",
		selection: "SELECT p.league, v.number, p.promoted_at FROM promotions p JOIN versions v ON v.id = p.version_id",
		fields:    func(p *Promotion) []any { return []any{&p.League, &p.Version, timeField(&p.PromotedAt)} },
	}
	return rows.all(ctx, s.reads, "WHERE p.entrant_id = $1 ORDER BY p.id", entrant)
}

// Promote moves the entrant who plays with a version to a league. It reports false if the version has been replaced
// meanwhile, or a final has begun.
func (s *Store) Promote(ctx context.Context, version int64, league string) (bool, error) {
	return writeAndReturn(ctx, s, "promote an entrant", func(tx *transaction) (bool, error) {
		if err := tx.noteRosterChange(); err != nil {
			return false, err
		}
		entrant, err := tx.number(
			"UPDATE entrants SET league = $1 WHERE version_id = $2 AND (SELECT final_id FROM ladder) = 0 RETURNING id",
			league, version)
		if err != nil || entrant == 0 {
			return false, err
		}
		id, err := tx.nextID("promotions")
		if err != nil {
			return false, err
		}
		return true, tx.exec(
			"INSERT INTO promotions (id, entrant_id, version_id, league, promoted_at) VALUES ($1, $2, $3, $4, $5)",
			id, entrant, version, league, time.Now().UnixMilli())
	})
}

// A RatingPoint is a version's rating as it once was.
type RatingPoint struct {
	ID        int64  `json:"-"`
	EntrantID int64  `json:"-"`
	VersionID int64  `json:"-"`
	LeagueID  int64  `json:"-"`
	Version   int    `json:"version"`
	League    string `json:"league"`
	// Games counts those that the version had played in the league.
	Games int `json:"games"`
	rating.Rating
	RatedAt time.Time `json:"rated_at"`
}

func ratingPointRows() rowType[RatingPoint] {
	return rowType[RatingPoint]{
		name: "the history of ratings",
		selection: `
			SELECT p.id, p.entrant_id, p.version_id, p.league_id, v.number, l.name,
				p.games, p.elo, p.elo_low, p.elo_high, p.rated_at
			FROM rating_points p
			JOIN versions v ON v.id = p.version_id
			JOIN leagues l ON l.id = p.league_id`,
		fields: func(p *RatingPoint) []any {
			return []any{
				&p.ID, &p.EntrantID, &p.VersionID, &p.LeagueID, &p.Version, &p.League,
				&p.Games, &p.Elo, &p.Low, &p.High, timeField(&p.RatedAt),
			}
		},
	}
}

// RatingPoints lists those of an entrant whose ID is less than before, the newest first.
func (s *Store) RatingPoints(ctx context.Context, entrant, before int64, limit int) ([]RatingPoint, error) {
	return ratingPointRows().all(ctx, s.reads,
		"WHERE p.entrant_id = $1 AND p.id < $2 ORDER BY p.id DESC LIMIT $3", entrant, before, limit)
}

// LatestRatingPoints returns the newest of each entrant.
func (s *Store) LatestRatingPoints(ctx context.Context) ([]RatingPoint, error) {
	return ratingPointRows().all(ctx, s.reads, "WHERE p.id IN (SELECT max(id) FROM rating_points GROUP BY entrant_id)")
}

// AddRatingPoints takes the three IDs, the games and the rating from each point.
func (s *Store) AddRatingPoints(ctx context.Context, points []RatingPoint) error {
	return s.write(ctx, "store the history of ratings", func(tx *transaction) error {
		firstID, err := tx.nextID("rating_points")
		if err != nil {
			return err
		}
		now := time.Now().UnixMilli()
		for i, p := range points {
			err := tx.exec(`
				INSERT INTO rating_points (id, entrant_id, version_id, league_id, games, elo, elo_low, elo_high, rated_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
				firstID+int64(i), p.EntrantID, p.VersionID, p.LeagueID, p.Games, p.Elo, p.Low, p.High, now)
			if err != nil {
				return fmt.Errorf("version %d: %w", p.VersionID, err)
			}
		}
		return nil
	})
}
