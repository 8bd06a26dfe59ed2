package series

import (
	"fmt"
	"maps"

	"github.com/periscope-referee/periscope/referee/internal/compare/ranking"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

// A pool follows a gauntlet round by round. All pairs of a round are on one seed, so they are not independent.
type pool struct {
	closed stats.Clusters
	// open has the rounds that some pairing may still add to.
	open map[int]roundTotal
}

type roundTotal struct {
	halfPoints int
	pairs      int
}

func (p *pool) add(round, halfPoints int) {
	if p.open == nil {
		p.open = map[int]roundTotal{}
	}
	sofar := p.open[round]
	p.open[round] = roundTotal{halfPoints: sofar.halfPoints + halfPoints, pairs: sofar.pairs + 1}
}

func (p *pool) closeBefore(firstOpenRound int) {
	maps.DeleteFunc(p.open, func(round int, total roundTotal) bool {
		if round >= firstOpenRound {
			return false
		}
		p.closed.Add(total.halfPoints, total.pairs)
		return true
	})
}

func (p *pool) estimate(pairs stats.Counts) stats.Estimate {
	rounds := p.closed
	for _, total := range p.open {
		rounds.Add(total.halfPoints, total.pairs)
	}
	return rounds.Estimate(pairs)
}

// pooled takes all the pairings of a gauntlet as one.
func (p *pool) pooled(pairings []Pairing) *Pairing {
	all := &Pairing{
		Bot:      pairings[0].Bot,
		Opponent: fmt.Sprintf("its %d opponents", len(pairings)),
		Pairs:    make(stats.Counts, pairOutcomes),
		History:  []Point{},
	}
	for _, pairing := range pairings {
		all.Games += pairing.Games
		all.AlikePairs += pairing.AlikePairs
		all.Outcomes = all.plus(pairing.Outcomes)
		for seat, outcomes := range pairing.BySeat {
			all.BySeat[seat] = all.BySeat[seat].plus(outcomes)
		}
		for outcome, count := range pairing.Pairs {
			all.Pairs[outcome] += count
		}
	}
	all.Score = all.score()
	all.Estimate = p.estimate(all.Pairs)
	all.Verdict = "Overall: " + all.verdict()
	return all
}

// rank gives the leads over the first bot. The duels are in the order of the pairings.
func rank(names []string, pairings [][2]int, duels []duel) ranking.Ranking {
	var matchups []rating.Matchup
	for i, bots := range pairings {
		matchup := rating.Matchup{A: int64(bots[0]), B: int64(bots[1]), Games: duels[i].games()}
		for halfPoints, count := range duels[i].outcomes {
			matchup.Points += count * float64(halfPoints) / win
		}
		matchups = append(matchups, matchup)
	}
	return ranking.New(names, matchups, 0)
}
