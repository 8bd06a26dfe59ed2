package board

import (
	"math"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// luckDecay sets how fast the chance of a lucky promotion shrinks: an entrant's Nth attempt at a league has about
// 1/N^luckDecay of the chance that the first had. Over any number of attempts, that adds up to little more than the
// first one's.
const luckDecay = 3

// routMargin is how many more standard deviations a record against the boss needs than a rating does. That keeps this
// second way up from adding to the chance of luck.
const routMargin = 1.5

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
			if running.records[player.Version].Games < b.policy.PlacementGames {
				continue
			}
			hurdle := running.hurdleOf(player)
			clearsHurdle := running.ratingOf(player.Version).Elo > hurdle.Elo
			if clearsHurdle || running.routs(player.Version, b.leagues[level].BossVersion, hurdle.Attempt) {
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
	return Hurdle{Elo: c.ratingOf(player.Version).Margin() * deviationsFor(attempt) / rating.Z99, Attempt: attempt}
}

// deviationsFor relies on the tail of a normal distribution beyond z shrinking as exp(-z²/2).
func deviationsFor(attempt int) float64 {
	return math.Sqrt(rating.Z99*rating.Z99 + 2*luckDecay*math.Log(float64(attempt)))
}

// routs reports whether a version's games against the boss alone leave no doubt. A version that never loses has a very
// wide interval, and could otherwise need longer to move up than a weaker one.
func (c *competition) routs(version, boss int64, attempt int) bool {
	record := c.recordAgainst(version, boss)
	games := float64(record.Games)
	if 2*record.Points() <= games {
		return false
	}
	// This is the log of how much likelier the record is at its own score than between equals.
	evidence := 0.0
	for _, points := range []float64{record.Points(), games - record.Points()} {
		if points > 0 {
			evidence += points * math.Log(2*points/games)
		}
	}
	return math.Sqrt(2*evidence) > deviationsFor(attempt)+routMargin
}
