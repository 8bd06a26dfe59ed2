package board

import "time"

const (
	// baseGameCost is added to a bot's thinking time wherever bots are compared by cost. It stands for starting them,
	// and keeps small differences between quick bots from steering the pairing.
	baseGameCost = 250 * time.Millisecond
	// backlog is how much thinking may be queued for each job. A newcomer has to wait for what is queued.
	backlog = 2 * time.Second
	// unknownThinking is assumed of a version until its first result, so that a slow one cannot fill the queue.
	unknownThinking = backlog / gamesPerPair
)

// A pace adds up how long a version has thought.
type pace struct {
	games    int
	thinking time.Duration
}

func (p pace) plusGame(thinking time.Duration) pace {
	return pace{games: p.games + 1, thinking: p.thinking + thinking}
}

// cost is what a game of the version has cost on average.
func (p pace) cost() time.Duration {
	return baseGameCost + p.thinking/time.Duration(max(p.games, 1))
}

// fearedThinking is how long the version may think in its next game.
func (p pace) fearedThinking() time.Duration {
	if p.games == 0 {
		return unknownThinking
	}
	return p.thinking / time.Duration(p.games)
}

// backlogOf returns how much of the queue's time a pair takes up. The slowest takes that of one job, so that there are
// always enough pairs to keep every job busy.
func (b *Board) backlogOf(pair Pair) time.Duration {
	game := b.paces[pair.Versions[0]].fearedThinking() + b.paces[pair.Versions[1]].fearedThinking()
	return min(backlog, gamesPerPair*game)
}
