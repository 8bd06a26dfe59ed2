package board

import "github.com/periscope-referee/periscope/referee/internal/stats/rating"

// The stages that a version goes through in a league.
const (
	// Placing lasts until it has played its placement games.
	Placing = "placing"
	// Settling lasts while its rating is too uncertain.
	Settling = "settling"
	// Settled means that it plays only when another version needs an opponent.
	Settled = "settled"
)

// A Policy says how much play a version needs in a league.
type Policy struct {
	// PlacementGames must be played before any promotion, and are paired before other games.
	PlacementGames int
	// Margin is the most Elo that the interval of a settled version reaches to each side.
	Margin int
	// MaxGames settle a version, however uncertain its rating still is.
	MaxGames int
}

func (p Policy) stage(games int, estimate rating.Rating, inTopLeague bool) string {
	if games < p.PlacementGames {
		return Placing
	}
	mayBePromoted := !inTopLeague && estimate.High > 0
	isImprecise := estimate.Margin() > float64(p.Margin)
	if games < p.MaxGames && (mayBePromoted || isImprecise) {
		return Settling
	}
	return Settled
}
