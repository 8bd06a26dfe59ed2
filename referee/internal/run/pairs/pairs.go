// Package pairs plays games in seat-swapped pairs: two games on one seed, so that neither bot gains from its seat.
//
// Whoever wants games implements [Schedule], which says what to play next and takes each result. An [Executor] plays
// the games. [Run] joins the two, and deals with interruptions and errors.
package pairs

import (
	"context"
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/replays"
)

// A Pair is two games. In game 0 the players sit in their order here, and in game 1 they swap seats.
type Pair struct {
	// ID is for the schedule to recognise the pair by.
	ID      int
	League  *leagues.League
	Seed    int64
	Players [2]match.Player
	// Skip marks a game that is not to be played, because an earlier run has stored it.
	Skip [2]bool
}

// PlayerAt returns the index in a pair's Players of the one who has a seat in game 0 or game 1.
func PlayerAt(game, seat int) int {
	if game == 0 {
		return seat
	}
	return 1 - seat
}

// A Result is one finished game of a pair.
type Result struct {
	Pair Pair
	// Game is 0 or 1.
	Game   int
	Replay *replays.Replay
}

// An Executor plays pairs, on this machine or elsewhere. Goroutines may share it.
type Executor interface {
	// Capacity is how many calls of Play it takes to keep the executor busy.
	Capacity() int
	// Play plays a pair and passes each game to take, possibly both at once. It returns when both have been taken, or
	// with the first error. Once drain is closed, it leaves out any game that has not begun.
	Play(ctx context.Context, drain <-chan struct{}, pair Pair, take func(Result) error) error
}

// An Elastic executor has a capacity that changes as it runs.
type Elastic interface {
	// Grown receives when the capacity has grown.
	Grown() <-chan struct{}
}

// A GameError is a game that has no result. A bot's fault is a result, and never such an error.
type GameError struct {
	Pair Pair
	// Game is 0 or 1.
	Game int
	Err  error
}

func (e *GameError) Error() string { return fmt.Sprintf("seed %d: %v", e.Pair.Seed, e.Err) }
func (e *GameError) Unwrap() error { return e.Err }

// PlayWhole plays one pair, and returns its two replays or none.
func PlayWhole(ctx context.Context, executor Executor, pair Pair) ([2]*replays.Replay, error) {
	var games [2]*replays.Replay
	err := executor.Play(ctx, nil, pair, func(result Result) error {
		games[result.Game] = result.Replay
		return nil
	})
	if err != nil {
		return [2]*replays.Replay{}, err
	}
	return games, nil
}
