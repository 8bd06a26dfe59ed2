package board

import (
	"math"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/stats/rating"
)

const (
	// seedBits is the size of a pair's seed.
	seedBits = 40

	// Urgent versions get urgentShare times as much playing time as whoever has waited longest. Without that share, a
	// stream of newcomers could starve the others.
	urgentShare = 3
	// placingPriority is above any margin, so that a new version comes before an uncertain one.
	placingPriority = 1e9

	// A version plays the boss in at least one game of bossPeriod, since ratings are measured from the boss. While its
	// promotion could go either way, that is one game of undecidedBossPeriod.
	bossPeriod          = 4
	undecidedBossPeriod = 2
	// bossGames is more than any policy asks for, so that the boss counts as settled. Adding to it cannot overflow.
	bossGames = math.MaxInt / 2

	// maxJitter is the share by which chance may raise an opponent's worth, so that near equals take turns.
	maxJitter = 0.25
	// unsettledBonus multiplies the worth of an opponent that needs games too.
	unsettledBonus = 2
	// An opponent that thinks for longer than slowFactor of a version's own games take is only a last resort for it.
	slowFactor = 4
	lastResort = 1e-9
)

// Room is how much more the queue can take.
type Room struct {
	// Pairs is the most that may be added.
	Pairs int
	// Jobs is how many games all workers together can play at once.
	Jobs int
	// MustFill asks for pairs even if all versions are settled. It is for a league with no boss.
	MustFill bool
}

// NextPairs chooses more pairs, given those that are queued. It returns none once all versions are settled.
func (b *Board) NextPairs(queue []QueuedPair, room Room) []Pair {
	timeLeft := time.Duration(room.Jobs) * backlog
	for _, queued := range queue {
		if !queued.Failing {
			timeLeft -= b.backlogOf(queued.Pair)
		}
	}
	contenders := b.contenders(queue)
	var pairs []Pair
	for len(pairs) < room.Pairs && timeLeft > 0 {
		chosen := b.pick(contenders)
		if chosen == nil && room.MustFill {
			chosen = likeliestToChangeTheLead(contenders)
		}
		if chosen == nil {
			break
		}
		opponent := b.opponentFor(chosen)
		chosen.pool.queuePair(chosen, opponent)
		pair := Pair{
			League:   chosen.pool.league.ID,
			Versions: [2]int64{chosen.version, opponent.version},
			Seed:     b.random.Int64N(1 << seedBits),
		}
		pairs = append(pairs, pair)
		timeLeft -= b.backlogOf(pair)
	}
	return pairs
}

// pick returns the contender for whose sake the next pair is played, or nil if all are settled.
func (b *Board) pick(contenders []*contender) *contender {
	chosen := b.highestUnsettled(contenders, b.waitingTime)
	if chosen == nil {
		return nil
	}
	price := urgentShare * chosen.pace.cost()
	if b.waitCredit >= price {
		b.waitCredit -= price
	} else {
		chosen = b.highestUnsettled(contenders, b.urgency)
		b.waitCredit += chosen.pace.cost()
	}
	b.picks++
	b.lastPicked[chosen.version] = b.picks
	return chosen
}

// highestUnsettled returns the contender with the highest score among those that need games, or nil if there is none.
func (b *Board) highestUnsettled(contenders []*contender, score func(*contender) float64) *contender {
	var best *contender
	bestScore := math.Inf(-1)
	for _, candidate := range contenders {
		if b.stageOf(candidate) == Settled {
			continue
		}
		candidateScore := score(candidate)
		if candidateScore > bestScore {
			best = candidate
			bestScore = candidateScore
		}
	}
	return best
}

func (b *Board) stageOf(candidate *contender) string {
	stage := b.policy.stage(candidate.games, candidate.rating, candidate.pool.isTop)
	if stage == Settling && candidate.hasClearPlace() {
		return Settled
	}
	return stage
}

// waitingTime is counted in pairs that were chosen for others.
func (b *Board) waitingTime(candidate *contender) float64 {
	return float64(b.picks - b.lastPicked[candidate.version])
}

// urgency is highest for new versions, and then for the least certain. Both are weighed by time and not by games, so
// that a slow bot does not set the pace for a quick one.
func (b *Board) urgency(candidate *contender) float64 {
	cost := candidate.pace.cost().Seconds()
	if b.stageOf(candidate) == Placing {
		return placingPriority - float64(candidate.games)*cost
	}
	if !candidate.pool.hasBoss() {
		return candidate.worthToTheOrder() / cost
	}
	// One more game narrows a margin in proportion to the margin's cube.
	return candidate.expectedMargin() / math.Cbrt(cost)
}

// expectedMargin is what the margin will be once the games that the last fit lacked are in.
func (c *contender) expectedMargin() float64 {
	ratedGames := c.pool.competition.records[c.version].Games
	return c.rating.Margin() * math.Sqrt(float64(1+ratedGames)/float64(1+c.games))
}

// opponentFor returns the boss, or whoever stands in for it, if that has had less than its share of games. Otherwise
// it returns the most useful opponent.
func (b *Board) opponentFor(chosen *contender) *contender {
	pool := chosen.pool
	if rival := pool.rivalOwedGames(chosen); rival != nil {
		return rival
	}
	if !pool.bossCanPlay {
		return b.mostUseful(chosen, pool.contenders)
	}
	bossVersion := pool.league.BossVersion
	boss := &contender{version: bossVersion, games: bossGames, pace: b.paces[bossVersion], pool: pool}
	if pool.gamesBetween(chosen, boss)*chosen.bossPeriod() <= chosen.games {
		return boss
	}
	return b.mostUseful(chosen, append([]*contender{boss}, pool.contenders...))
}

func (c *contender) bossPeriod() int {
	intervalSpansBoss := c.rating.Low < 0 && c.rating.High > 0
	if intervalSpansBoss && !c.pool.isTop {
		return undecidedBossPeriod
	}
	return bossPeriod
}

// mostUseful prefers an opponent who is of about equal strength, needs games too, is quick, and has seldom been met.
func (b *Board) mostUseful(chosen *contender, candidates []*contender) *contender {
	var best *contender
	bestWorth := math.Inf(-1)
	for _, candidate := range candidates {
		worth := b.worthOfFirstGame(chosen, candidate)
		// Earlier meetings can only lower the worth, so they are looked up only for a candidate that may still win.
		if candidate == chosen || worth <= bestWorth {
			continue
		}
		worth /= math.Sqrt(float64(1 + chosen.pool.gamesBetween(chosen, candidate)))
		if worth > bestWorth {
			best = candidate
			bestWorth = worth
		}
	}
	return best
}

// worthOfFirstGame grows with the variance of the outcome, because a game that is a foregone conclusion teaches little.
func (b *Board) worthOfFirstGame(chosen, candidate *contender) float64 {
	expected := rating.Expected(chosen.rating.Elo - candidate.rating.Elo)
	jitter := 1 + maxJitter*b.random.Float64()
	cost := chosen.pace.cost() + candidate.pace.fearedThinking()
	worth := expected * (1 - expected) * jitter / cost.Seconds()
	if b.stageOf(candidate) != Settled {
		worth *= unsettledBonus
	}
	// In an arena nobody else is kept waiting, and a quick version must meet the slow one that it is to replace.
	if chosen.pool.hasBoss() && candidate.pace.fearedThinking() > slowFactor*chosen.pace.cost() {
		worth *= lastResort
	}
	return worth
}
