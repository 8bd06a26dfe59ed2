package board

import "github.com/periscope-referee/periscope/referee/internal/stats/rating"

// A pool is one league as pairing sees it: who can play now, and how often they have met.
type pool struct {
	league      League
	isTop       bool
	competition *competition
	// contenders do not include the boss.
	contenders  []*contender
	bossCanPlay bool
	// queuedGames counts the games that have been chosen and have no result yet.
	queuedGames map[opponents]int
}

// A contender is a version that can be paired.
type contender struct {
	version int64
	rating  rating.Rating
	// games counts those that are queued too.
	games int
	pace  pace
	pool  *pool
}

// contenders lists the versions, of all leagues, that can play and have someone to play against.
func (b *Board) contenders(queue []QueuedPair) []*contender {
	unstartable := unstartableVersions(queue)
	var contenders []*contender
	for level, players := range playersByLeague(b.leagues, b.players) {
		league := b.leagues[level]
		pool := &pool{
			league:      league,
			isTop:       b.isTop(level),
			competition: b.competition(league.ID, NoFinal),
			bossCanPlay: league.BossVersion != NoBoss && !unstartable[league.BossVersion],
			queuedGames: map[opponents]int{},
		}
		queuedByVersion := pool.countQueued(queue)
		for _, player := range players {
			if !unstartable[player.Version] {
				pool.add(player.Version, queuedByVersion[player.Version], b.paces[player.Version])
			}
		}
		if pool.bossCanPlay || len(pool.contenders) > 1 {
			contenders = append(contenders, pool.contenders...)
		}
	}
	return contenders
}

// unstartableVersions returns those that workers fail to start. Such a version gets no new pair until its failing one
// has been played, so that it cannot fill the queue. If it is not known which of the two is at fault, both wait.
func unstartableVersions(queue []QueuedPair) map[int64]bool {
	unstartable := map[int64]bool{}
	for _, pair := range queue {
		if !pair.Failing {
			continue
		}
		for _, version := range pair.Versions {
			if pair.Blamed == version || pair.Blamed == 0 {
				unstartable[version] = true
			}
		}
	}
	return unstartable
}

// countQueued fills in the pool's queued games, and returns how many of them each version has.
func (p *pool) countQueued(queue []QueuedPair) map[int64]int {
	byVersion := map[int64]int{}
	for _, pair := range queue {
		if pair.League != p.league.ID {
			continue
		}
		p.queuedGames[opponentsOf(pair.Versions[0], pair.Versions[1])] += gamesPerPair
		for _, version := range pair.Versions {
			byVersion[version] += gamesPerPair
		}
	}
	return byVersion
}

func (p *pool) add(version int64, queuedGames int, pace pace) {
	p.contenders = append(p.contenders, &contender{
		version: version,
		rating:  p.competition.ratingOf(version),
		games:   p.competition.games[version] + queuedGames,
		pace:    pace,
		pool:    p,
	})
}

func (p *pool) hasBoss() bool { return p.league.BossVersion != NoBoss }

// queuePair counts a pair that has just been chosen.
func (p *pool) queuePair(a, b *contender) {
	a.games += gamesPerPair
	b.games += gamesPerPair
	p.queuedGames[opponentsOf(a.version, b.version)] += gamesPerPair
}

// gamesBetween counts those that are queued too.
func (p *pool) gamesBetween(a, b *contender) int {
	pair := opponentsOf(a.version, b.version)
	return p.competition.gamesBetween(pair) + p.queuedGames[pair]
}
