package board

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	slowThinking  = 15 * time.Second
	quickThinking = 100 * time.Millisecond
)

// A oneJobLadder plays its queue in order, and keeps the time.
type oneJobLadder struct {
	*simulation
	// lead is every entrant's over the boss.
	lead  float64
	queue []QueuedPair
	now   time.Duration
}

func (l *oneJobLadder) enterThinking(thinking time.Duration) int64 {
	version := l.enter(l.lead)
	l.thinkingMS[version] = thinking.Milliseconds()
	return version
}

func (l *oneJobLadder) playOnePair(t *testing.T) {
	const longestQueue = 3
	for _, pair := range l.NextPairs(l.queue, Room{Pairs: longestQueue - len(l.queue), Jobs: 1}) {
		l.queue = append(l.queue, QueuedPair{Pair: pair})
	}
	require.NotEmpty(t, l.queue)
	pair := l.queue[0].Pair
	l.queue = l.queue[1:]
	l.play([]Pair{pair})
	for _, version := range pair.Versions {
		l.now += gamesPerPair * time.Duration(l.thinkingMS[version]) * time.Millisecond
	}
}

func (l *oneJobLadder) gamesOf(version int64) int {
	return l.competition(lowestLeague, NoFinal).games[version]
}

func TestASlowBotDoesNotHoldUpANewcomer(t *testing.T) {
	// A newcomer who is far from the boss would learn most from the slow bot, which is its equal.
	leadByHeadStart := map[int]float64{1: 0, 2: -700, 5: 0, 6: 700, 30: -700}
	for headStart, lead := range leadByHeadStart {
		ladder := &oneJobLadder{simulation: newSimulation(1, 0), lead: lead}
		ladder.enterThinking(slowThinking)
		for range headStart {
			ladder.playOnePair(t)
		}
		arrival := ladder.now
		newcomer := ladder.enterThinking(quickThinking)
		for ladder.gamesOf(newcomer) < ladder.policy.PlacementGames {
			ladder.playOnePair(t)
		}
		ownGames := time.Duration(ladder.policy.PlacementGames) * quickThinking
		oneSlowPair := gamesPerPair * (slowThinking + quickThinking)
		assert.LessOrEqual(t, ladder.now-arrival, ownGames+oneSlowPair, "after %d pairs", headStart)
	}
}

func TestAStreamOfNewcomersDoesNotStarveASlowBot(t *testing.T) {
	ladder := &oneJobLadder{simulation: newSimulation(1, 0)}
	slow := ladder.enterThinking(slowThinking)
	ladder.playOnePair(t)
	for range 30 {
		ladder.enterThinking(quickThinking)
		for range 10 {
			ladder.playOnePair(t)
		}
	}
	assert.Greater(t, ladder.gamesOf(slow), gamesPerPair)
}
