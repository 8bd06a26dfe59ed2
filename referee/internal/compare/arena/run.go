package arena

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

const (
	// MaxGames is the most that one run can be asked for.
	MaxGames = 10_000_000
	// rosterInterval is how often a run looks whether bots have been added or removed.
	rosterInterval = 200 * time.Millisecond
)

// RunOptions say how long games are played, and who hears of them.
type RunOptions struct {
	Executor pairs.Executor
	// Games is how many are played, whether or not the bots are settled. With 0, there is no limit.
	Games int
	// UntilSettled ends the run once all bots are settled. Otherwise a run with no limit waits for the next bot.
	UntilSettled bool
	// Drain, when closed, lets the running games finish and starts no more.
	Drain <-chan struct{}
	// Progress is called whenever games have been stored, never twice at once.
	Progress func(games int, describe func() string)
	// Say gets what the user should know as it happens.
	Say func(message string)
}

// An Outcome says how a run has ended.
type Outcome struct {
	// Games counts those that it has stored.
	Games int
	// IsCutShort is set if a run that has an end of its own was interrupted.
	IsCutShort bool
}

func (o RunOptions) hasEnd() bool { return o.Games > 0 || o.UntilSettled }

// Run plays games. An interruption is no error.
func (a *Arena) Run(parent context.Context, options RunOptions) (Outcome, error) {
	release, err := a.ClaimPlay()
	if err != nil {
		return Outcome{}, err
	}
	defer release()
	ctx, fail := context.WithCancelCause(parent)
	defer fail(nil)

	s, err := newSchedule(ctx, a, options)
	if err != nil {
		return Outcome{}, err
	}
	s.writer = startWriter(ctx, a, fail, func(games int) { options.Progress(games, s.describe) })
	playErr := s.playUntilDone(ctx)
	stored, writeErr := s.writer.close()
	isComplete := options.Games > 0 && stored == options.Games
	outcome := Outcome{Games: stored, IsCutShort: options.hasEnd() && s.isInterrupted(ctx) && !isComplete}
	if ctx.Err() != nil {
		return outcome, writeErr
	}
	return outcome, errors.Join(playErr, writeErr)
}

func (s *schedule) playUntilDone(ctx context.Context) error {
	for {
		if err := errors.Join(pairs.Run(ctx, s.options.Drain, s.options.Executor, s), s.err); err != nil {
			return s.explain(err)
		}
		if s.isInterrupted(ctx) || s.hasPlayedEnough() {
			return nil
		}
		isShortOfBots := s.playableBots() < 2
		if s.options.hasEnd() && isShortOfBots {
			return fmt.Errorf("a game needs two bots, and the arena has %d that can play; %s adds one",
				s.playableBots(), s.arena.Command("add NAME BOT"))
		}
		if s.options.hasEnd() {
			return nil
		}
		if err := s.rest(ctx, isShortOfBots); err != nil {
			return err
		}
	}
}

// explain adds to a failed game's error who was playing.
func (s *schedule) explain(err error) error {
	failed, isGame := errors.AsType[*pairs.GameError](err)
	if !isGame {
		return err
	}
	return fmt.Errorf("%s against %s, %w", failed.Pair.Players[0].Name, failed.Pair.Players[1].Name, err)
}

func (s *schedule) isInterrupted(ctx context.Context) bool {
	select {
	case <-s.options.Drain:
		return true
	default:
		return ctx.Err() != nil
	}
}

// rest says how things stand, and waits until the bots change or the run is interrupted.
func (s *schedule) rest(ctx context.Context, isShortOfBots bool) error {
	s.writer.flush()
	message := "A game needs two bots."
	if !isShortOfBots {
		standings, err := s.arena.Standings(ctx, StandingsQuery{})
		if err != nil {
			return err
		}
		message = ""
		for _, verdict := range standings.Verdicts() {
			message += verdict.Text + "\n"
		}
		message += "All bots are settled."
	}
	s.options.Say(message + " Resting until a bot is added; Ctrl-C ends the run.")
	// After a long rest, the cache may have dropped their builds.
	clear(s.prepared)

	for {
		select {
		case <-time.After(rosterInterval):
		case <-s.options.Drain:
			return nil
		case <-ctx.Done():
			return nil
		}
		if hasChanged, err := s.refreshRoster(); hasChanged || err != nil {
			return err
		}
	}
}
