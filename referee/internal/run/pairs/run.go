package pairs

import (
	"context"
	"errors"
)

// A Schedule decides which pairs are played, and takes their results. Its methods are called from several goroutines.
type Schedule interface {
	// Next returns the next pair, or false if there is none for now. It is asked again whenever a pair ends, so a
	// schedule can wait for results before it decides.
	Next() (Pair, bool)
	// Take receives a finished game. An error ends the run.
	Take(Result) error
}

// ErrEnough is what [Schedule.Take] returns to end a run early without a failure. The running games are abandoned.
var ErrEnough = errors.New("no more games are needed")

// Run plays a schedule until it has no next pair and none is being played.
//
// Closing drain lets the running games finish, and starts no more. Cancelling the context abandons them. Neither is an
// error: the schedule knows how far it got. The first real error abandons the other games, and is returned.
func Run(parent context.Context, drain <-chan struct{}, executor Executor, schedule Schedule) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)

	ended := make(chan struct{})
	play := func(pair Pair) {
		if err := executor.Play(ctx, drain, pair, schedule.Take); err != nil {
			stop(err) // only the first cause is kept
		}
		ended <- struct{}{}
	}

	var grown <-chan struct{}
	if elastic, isElastic := executor.(Elastic); isElastic {
		grown = elastic.Grown()
	}

	playing := 0
	for {
		for playing < executor.Capacity() && ctx.Err() == nil && !isClosed(drain) {
			pair, found := schedule.Next()
			if !found {
				break
			}
			playing++
			go play(pair)
		}
		if playing == 0 {
			break
		}
		select {
		case <-ended:
			playing--
		case <-grown:
		}
	}

	cause := context.Cause(ctx)
	if errors.Is(cause, ErrEnough) || errors.Is(cause, context.Cause(parent)) {
		return nil
	}
	return cause
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}
