package board

import (
	"cmp"
	"math"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

const (
	// A place is clear once every other version is clearGap standard deviations away. That is more than an interval
	// reaches, because the gap is looked at after every game.
	clearGap = 3.3
	// clearPlaceGames must be played before a clear place settles a version, so that its rating says something too.
	clearPlaceGames = 200
)

// A place is how well a version is told apart from the others of a league with no boss.
type place struct {
	// crowding is how many others are to be expected within one Elo of it.
	crowding float64
	// nearestGap is the distance to the other that is hardest to tell from it, and leadGap that to the leader. For the
	// leader they are the same. Both are in standard deviations.
	nearestGap float64
	leadGap    float64
}

// fitOrder measures ratings from the leader, so that a newcomer is first taken for its equal, and plays it. Each
// interval is only what the version's own games leave open, since nobody's rating needs to be tied to a boss.
func fitOrder(matchups []rating.Matchup) (map[int64]rating.Rating, map[int64]place) {
	field := rating.FitField(matchups)
	versions := field.Players()
	leader, _ := field.Strongest(versions)
	top := field.Own(leader)

	owns := make([]rating.Rating, len(versions))
	for i, version := range versions {
		owns[i] = field.Own(version)
	}
	ratings := make(map[int64]rating.Rating, len(versions))
	places := make(map[int64]place, len(versions))
	for i, version := range versions {
		own := owns[i]
		ratings[version] = rating.Rating{Elo: own.Elo - top.Elo, Low: own.Low - top.Elo, High: own.High - top.Elo}
		found := placeAmong(owns, i)
		found.leadGap = found.nearestGap
		if version != leader {
			found.leadGap, _ = gapBetween(own, top)
		}
		places[version] = found
	}
	return ratings, places
}

func placeAmong(ratings []rating.Rating, own int) place {
	found := place{nearestGap: math.Inf(1)}
	for i, other := range ratings {
		if i == own {
			continue
		}
		gap, deviation := gapBetween(ratings[own], other)
		found.nearestGap = min(found.nearestGap, gap)
		found.crowding += normalDensity(gap) / deviation
	}
	return found
}

// gapBetween gives the gap in standard deviations, and one of those in Elo.
func gapBetween(a, b rating.Rating) (gap, deviation float64) {
	deviation = math.Hypot(a.Margin(), b.Margin()) / rating.Z99
	return math.Abs(a.Elo-b.Elo) / deviation, deviation
}

func normalDensity(x float64) float64 { return math.Exp(-x*x/2) / math.Sqrt(2*math.Pi) }

func (c *contender) hasClearPlace() bool {
	found, isPlaced := c.pool.competition.places[c.version]
	return isPlaced && found.nearestGap >= clearGap && c.games >= clearPlaceGames
}

// worthToTheOrder is in proportion to how much one more game is expected to mend the order. The game narrows the
// version's variance by that variance squared, and this matters as often as another version is near.
func (c *contender) worthToTheOrder() float64 {
	found, isPlaced := c.pool.competition.places[c.version]
	if !isPlaced {
		return placingPriority / 2 // Its first games are still being played.
	}
	return math.Pow(c.expectedMargin()/rating.Z99, 4) * found.crowding
}

// rivalOwedGames returns nil except for the last player of a league with no boss. That is the newest version, of which
// its author asks whether it beats the strongest before it. So it plays that one as often as it would a boss.
func (p *pool) rivalOwedGames(chosen *contender) *contender {
	last := len(p.contenders) - 1
	if p.hasBoss() || chosen != p.contenders[last] {
		return nil
	}
	byElo := func(a, b *contender) int { return cmp.Compare(a.rating.Elo, b.rating.Elo) }
	rival := slices.MaxFunc(p.contenders[:last], byElo)
	if p.gamesBetween(chosen, rival)*bossPeriod > chosen.games {
		return nil
	}
	return rival
}

// likeliestToChangeTheLead returns the contender whose next game says most about who is best, or nil if there is none.
func likeliestToChangeTheLead(contenders []*contender) *contender {
	var best *contender
	bestWorth := math.Inf(-1)
	for _, candidate := range contenders {
		gap := candidate.pool.competition.places[candidate.version].leadGap
		// This is the logarithm of the worth, which would itself round to 0 for a version that is far behind.
		worth := 3*math.Log(candidate.expectedMargin()) - gap*gap/2
		if worth > bestWorth {
			best = candidate
			bestWorth = worth
		}
	}
	return best
}

// Withdraw leaves the games of some versions out of a league's ratings. It replaces any earlier list.
func (b *Board) Withdraw(league int64, versions map[int64]bool) {
	b.competition(league, NoFinal).setWithdrawn(versions)
}

// Stages says how far each version that can be paired has come, as of the last fit.
func (b *Board) Stages() map[int64]string {
	stages := map[int64]string{}
	for _, each := range b.contenders(nil) {
		stages[each.version] = b.stageOf(each)
	}
	return stages
}
