// Package rating fits Bradley-Terry strengths to all games at once, so that their order cannot matter.
//
// A player's chance to beat another is the logistic function of the difference of their strengths. A draw is half a win
// for each side, as in a series. A normal prior keeps the strength of a player with a perfect score finite.
//
// Only differences of strength mean anything, so every rating is a lead over one chosen player, the anchor.
package rating

import "math"

const (
	// eloPerUnit converts a strength to Elo.
	eloPerUnit = 400 / math.Ln10
	// priorElo is the standard deviation that is assumed of players before any game.
	priorElo = 400
	// priorPrecision is one over the prior's variance, in units of strength.
	priorPrecision = eloPerUnit * eloPerUnit / (priorElo * priorElo)
	// Z99 is how many standard deviations a 99% interval reaches to each side. The interval is this wide because a ladder
	// looks at it after every game, and each look is another chance to be misled.
	Z99 = 2.5758293035489
)

// A Rating is a lead over the anchor, in Elo, with its 99% interval.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"elo_low"`
	High float64 `json:"elo_high"`
}

// Margin is half the width of the interval.
func (r Rating) Margin() float64 {
	return (r.High - r.Low) / 2
}

// Unknown is the rating of a player with no game.
func Unknown() Rating {
	// The player and the anchor each contribute the variance of the prior.
	return newRating(0, 2/priorPrecision)
}

// newRating takes a lead and its variance in units of strength.
func newRating(lead, variance float64) Rating {
	margin := Z99 * math.Sqrt(max(variance, 0))
	return Rating{
		Elo:  eloPerUnit * lead,
		Low:  eloPerUnit * (lead - margin),
		High: eloPerUnit * (lead + margin),
	}
}

// Expected is the expected score, from 0 to 1, of a player who leads by so much Elo.
func Expected(elo float64) float64 {
	return logistic(elo / eloPerUnit)
}

func logistic(x float64) float64 {
	return 1 / (1 + math.Exp(-x))
}
