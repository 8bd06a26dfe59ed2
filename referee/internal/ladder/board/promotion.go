package board

import (
	"math"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// luckDecay sets how fast the chance of a lucky promotion shrinks: an entrant's Nth attempt at a league has about
// 1/N^luckDecay of the chance that the first had. Over any number of attempts, that adds up to little more than the
// first one's.
const luckDecay = 3

// A Promotion is a player who has earned the next league.
type Promotion struct {
	Player
	// To is the name of that league.
	To string
}

// Promotions lists those who have earned the next league as of the last fit.
func (b *Board) Promotions() []Promotion {
	var promotions []Promotion
	for level, players := range playersByLeague(b.leagues, b.players) {
		if b.isTop(level) {
			break
		}
		running := b.competition(b.leagues[level].ID, NoFinal)
		for _, player := range players {
			isPlaced := running.records[player.Version].Games >= b.policy.PlacementGames
			if isPlaced && running.ratingOf(player.Version).Elo > running.hurdleOf(player).Elo {
				promotions = append(promotions, Promotion{Player: player, To: b.leagues[level+1].Name})
			}
		}
	}
	return promotions
}

// A Hurdle is what a version must clear to move up.
type Hurdle struct {
	// Elo is the lead over the boss that it needs. That falls as more games make its rating more certain.
	Elo float64 `json:"elo"`
	// Attempt counts the entrant's versions that have had a chance in the league, this one included.
	Attempt int `json:"attempt"`
}

// hurdleOf asks of a first attempt that its whole interval lies above the boss, and more of each later one.
func (c *competition) hurdleOf(player Player) Hurdle {
	attempt := 1
	for _, version := range c.versions[player.Entrant] {
		// A version that is clearly weaker than the boss had no chance of luck. So a beginner's early tries are free.
		if version != player.Version && c.ratingOf(version).High > 0 {
			attempt++
		}
	}
	// The tail of a normal distribution beyond z shrinks as exp(-z²/2).
	z := math.Sqrt(rating.Z99*rating.Z99 + 2*luckDecay*math.Log(float64(attempt)))
	return Hurdle{Elo: c.ratingOf(player.Version).Margin() * z / rating.Z99, Attempt: attempt}
}
