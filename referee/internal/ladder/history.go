package ladder

import (
	"context"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// A version's rating is stored again once its games have grown by a share of 1/pointGrowth. A thousand games then make
// about forty points, most of them early, when the rating moves most.
const pointGrowth = 7

// A historian stores ratings now and then, for the chart on each entrant's page.
type historian struct {
	store   *store.Store
	leagues []store.League
	// latest has each entrant's last stored point. It is nil until it has been read.
	latest map[int64]store.RatingPoint
}

// record stores a point for each player who is due one.
func (h *historian) record(ctx context.Context, players []board.Player, ratings board.Ratings) error {
	if err := h.load(ctx); err != nil {
		return err
	}
	var due []store.RatingPoint
	for _, player := range players {
		point, hasPlayed := h.pointOf(player, ratings)
		last := h.latest[player.Entrant]
		isNewSpell := point.VersionID != last.VersionID || point.LeagueID != last.LeagueID
		if hasPlayed && (isNewSpell || point.Games > last.Games+last.Games/pointGrowth) {
			due = append(due, point)
		}
	}
	return h.add(ctx, due)
}

// recordLast stores the rating with which a player leaves a league.
func (h *historian) recordLast(ctx context.Context, player board.Player, ratings board.Ratings) error {
	point, hasPlayed := h.pointOf(player, ratings)
	if !hasPlayed || point.Games == h.latest[player.Entrant].Games {
		return nil
	}
	return h.add(ctx, []store.RatingPoint{point})
}

func (h *historian) pointOf(player board.Player, ratings board.Ratings) (store.RatingPoint, bool) {
	league := h.leagues[store.LevelOf(h.leagues, player.League)]
	spell, hasPlayed := ratings.Spell(player.Version, league.Rules.Name)
	return store.RatingPoint{
		EntrantID: player.Entrant,
		VersionID: player.Version,
		LeagueID:  league.ID,
		Games:     spell.Games,
		Rating:    spell.Rating,
	}, hasPlayed
}

func (h *historian) load(ctx context.Context) error {
	if h.latest != nil {
		return nil
	}
	points, err := h.store.LatestRatingPoints(ctx)
	if err != nil {
		return err
	}
	h.latest = map[int64]store.RatingPoint{}
	h.remember(points)
	return nil
}

func (h *historian) add(ctx context.Context, points []store.RatingPoint) error {
	if len(points) == 0 {
		return nil
	}
	if err := h.store.AddRatingPoints(ctx, points); err != nil {
		return err
	}
	h.remember(points)
	return nil
}

func (h *historian) remember(points []store.RatingPoint) {
	for _, point := range points {
		h.latest[point.EntrantID] = point
	}
}
