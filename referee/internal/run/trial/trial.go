// Package trial judges the game against a boss that a new bot plays before a ladder or an arena takes it.
package trial

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// Every trial game has the same seed and seat, so that the bot's author can repeat it, and no luck decides a refusal.
const (
	Seed = 1
	Seat = 0
)

const (
	// A bot is refused if it has a fault in one of its first turnsToSurvive turns.
	turnsToSurvive = 3
	// allowance is how long a trial game may go on beyond the most that those turns can take. Others may be waiting.
	allowance = 30 * time.Second
)

// ErrTooLong marks a trial game that was cut short. The bot has passed, since it got through its first turns.
var ErrTooLong = errors.New("the trial game took too long")

// TimeLimit has room for a second try, and for both bots to use all their time on a busy machine.
func TimeLimit(league *leagues.League) time.Duration {
	const slack = 8
	openingMS := league.Time.FirstTurnMS + turnsToSurvive*league.Time.TurnMS
	return allowance + slack*time.Duration(openingMS)*time.Millisecond
}

// A Game plays the trial game once.
type Game func(context.Context) (*replays.Replay, error)

// Play gives a bot that times out at once a second try, since the machine may have been to blame.
func Play(parent context.Context, limit time.Duration, play Game) (*replays.Replay, error) {
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()
	replay, err := play(ctx)
	if err == nil && timedOutAtOnce(replay) {
		replay, err = play(ctx)
	}
	if err != nil && ctx.Err() != nil && parent.Err() == nil {
		return nil, ErrTooLong
	}
	return replay, err
}

func timedOutAtOnce(replay *replays.Replay) bool {
	fault, hasFault := Fault(replay)
	return hasFault && fault.Kind == game.Timeout && IsAtOnce(replay, fault)
}

// Fault returns the new bot's, if it had one.
func Fault(replay *replays.Replay) (game.Fault, bool) {
	faults := replay.Result.Faults
	i := slices.IndexFunc(faults, func(fault game.Fault) bool { return fault.Seat == Seat })
	if i < 0 {
		return game.Fault{}, false
	}
	return faults[i], true
}

// IsAtOnce reports whether a fault came so early that the bot is refused. It counts the bot's own turns, in each of
// which the bot may have sent several lines.
func IsAtOnce(replay *replays.Replay, fault game.Fault) bool {
	survived := map[int]bool{}
	for _, turn := range replay.Turns {
		if turn.Seat == fault.Seat && turn.Turn < fault.Turn {
			survived[turn.Turn] = true
		}
	}
	return len(survived) < turnsToSurvive
}
