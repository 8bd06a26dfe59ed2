package pairs_test

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/replays"
)

// TestMain lets the test executable be a bot that exits at once, which makes for the shortest real games.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "quit" {
		return
	}
	goleak.VerifyTestMain(m)
}

func newPair(t *testing.T, id int) pairs.Pair {
	noClock := leagues.Override{Key: "time.clock", Value: "none"}
	league, err := leagues.Load("wood2", leagues.Overrides{Set: []leagues.Override{noClock}})
	require.NoError(t, err)
	command, err := bot.Self("quit")
	require.NoError(t, err)
	command.Env = []string{"GORACE=atexit_sleep_ms=0"}
	return pairs.Pair{ID: id, League: league, Seed: int64(id), Players: [2]match.Player{
		{Player: replays.Player{Name: "first"}, Run: command},
		{Player: replays.Player{Name: "second"}, Run: command},
	}}
}

func newExecutor(t *testing.T, jobs int) pairs.Executor {
	executor := pairs.NewLocal(jobs)
	t.Cleanup(executor.Close)
	return executor
}

// A queue is a schedule that plays a list of pairs. Its onTake may add to the list.
type queue struct {
	mutex   sync.Mutex
	waiting []pairs.Pair
	taken   []pairs.Result
	onTake  func(q *queue) error
}

func (q *queue) Next() (pairs.Pair, bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if len(q.waiting) == 0 {
		return pairs.Pair{}, false
	}
	next := q.waiting[0]
	q.waiting = q.waiting[1:]
	return next, true
}

func (q *queue) Take(result pairs.Result) error {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.taken = append(q.taken, result)
	if q.onTake == nil {
		return nil
	}
	return q.onTake(q)
}

func TestTheSecondGameSwapsTheSeatsOnTheSameSeed(t *testing.T) {
	games, err := pairs.PlayWhole(t.Context(), newExecutor(t, 2), newPair(t, 7))
	require.NoError(t, err)
	assert.Equal(t, []replays.Player{{Name: "first"}, {Name: "second"}}, games[0].Players)
	assert.Equal(t, []replays.Player{{Name: "second"}, {Name: "first"}}, games[1].Players)
	assert.Equal(t, int64(7), games[0].Seed)
	assert.Equal(t, int64(7), games[1].Seed)
}

func TestASkippedGameIsNotPlayed(t *testing.T) {
	pair := newPair(t, 0)
	pair.Skip[0] = true
	schedule := &queue{waiting: []pairs.Pair{pair}}
	require.NoError(t, pairs.Run(t.Context(), nil, newExecutor(t, 2), schedule))
	require.Len(t, schedule.taken, 1)
	assert.Equal(t, 1, schedule.taken[0].Game)
}

func TestAScheduleCanWaitForResultsBeforeItDecides(t *testing.T) {
	later := newPair(t, 1)
	schedule := &queue{waiting: []pairs.Pair{newPair(t, 0)}, onTake: func(q *queue) error {
		if len(q.taken) == 2 {
			q.waiting = append(q.waiting, later)
		}
		return nil
	}}
	require.NoError(t, pairs.Run(t.Context(), nil, newExecutor(t, 3), schedule))
	assert.Len(t, schedule.taken, 4)
}

func TestEveryWayToStopStartsNoMoreGames(t *testing.T) {
	diskFull := errors.New("the disk is full")
	for _, way := range []string{"drain", "cancel", "enough", "error"} {
		t.Run(way, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			drain := make(chan struct{})
			schedule := &queue{waiting: []pairs.Pair{newPair(t, 0), newPair(t, 1)}, onTake: func(*queue) error {
				switch way {
				case "drain":
					close(drain)
				case "cancel":
					cancel()
				case "enough":
					return pairs.ErrEnough
				case "error":
					return diskFull
				}
				return nil
			}}

			err := pairs.Run(ctx, drain, newExecutor(t, 1), schedule)
			if way == "error" {
				assert.ErrorIs(t, err, diskFull)
			} else {
				assert.NoError(t, err)
			}
			assert.Len(t, schedule.taken, 1)
		})
	}
}

func TestABotThatCannotStartIsTracedToItsPlaceInThePair(t *testing.T) {
	pair := newPair(t, 0)
	pair.Skip[0] = true
	pair.Players[1].Run = bot.Command{Path: "/no/such/bot", Args: []string{"bot"}}
	err := pairs.Run(t.Context(), nil, newExecutor(t, 1), &queue{waiting: []pairs.Pair{pair}})

	var failedGame *pairs.GameError
	var failedStart *bot.StartError
	require.ErrorAs(t, err, &failedGame)
	require.ErrorAs(t, err, &failedStart)
	assert.Equal(t, 1, pairs.PlayerAt(failedGame.Game, failedStart.Seat))
}

// A growing executor holds its first pair until it has been given a second.
type growing struct {
	capacity atomic.Int64
	grown    chan struct{}
	second   chan struct{}
}

func (g *growing) Capacity() int          { return int(g.capacity.Load()) }
func (g *growing) Grown() <-chan struct{} { return g.grown }

func (g *growing) Play(_ context.Context, _ <-chan struct{}, pair pairs.Pair, take func(pairs.Result) error) error {
	if pair.ID == 0 {
		g.capacity.Store(2)
		g.grown <- struct{}{}
		<-g.second
	} else {
		defer close(g.second)
	}
	return take(pairs.Result{Pair: pair})
}

func TestNewCapacityIsUsedBeforeAnyPairEnds(t *testing.T) {
	executor := &growing{grown: make(chan struct{}, 1), second: make(chan struct{})}
	executor.capacity.Store(1)
	schedule := &queue{waiting: []pairs.Pair{{ID: 0}, {ID: 1}}}
	require.NoError(t, pairs.Run(t.Context(), nil, executor, schedule))
	require.Len(t, schedule.taken, 2)
	assert.Equal(t, 1, schedule.taken[0].Pair.ID)
}
