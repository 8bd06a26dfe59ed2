package worker

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/farm/needs"
	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

const (
	// maxAnswerLength has room for a compiler's first errors.
	maxAnswerLength = 4000

	// While the database is away, the pause between tries doubles from the first to the longest.
	firstPause   = 50 * time.Millisecond
	longestPause = time.Second
)

// A service is a worker's work for one queue.
type service struct {
	worker *Worker
	queue  queue.Queue
	league *leagues.League
	// stop abandons the games, and takes no more.
	stop   context.CancelFunc
	played atomic.Int64

	// building guards prepared, which is keyed by the bots' IDs.
	building sync.Mutex
	prepared map[string]players.Prepared

	// mutex guards the fields below.
	mutex  sync.Mutex
	answer queue.Answer
	// held has the jobs in hand, whose leases the heartbeat renews.
	held map[int64]bool
}

// startService takes the queue's pairs if this machine has what they need. Otherwise the service only says why not.
func (w *Worker) startService(parent context.Context, offered queue.Queue) *service {
	ctx, stop := context.WithCancel(parent)
	s := &service{worker: w, queue: offered, stop: stop, prepared: map[string]players.Prepared{}, held: map[int64]bool{}}
	wanted, err := needs.Decode(offered.Needs)
	if err != nil {
		s.giveUp(err)
		return s
	}
	s.answer.Lacks = shorten(w.host().Lacks(wanted))
	if s.answer.Lacks != "" {
		w.Log.Info("a run needs what this worker lacks", "queue", offered.Name, "lacks", s.answer.Lacks)
		return s
	}
	s.league, err = wanted.Rules()
	if err != nil {
		s.giveUp(err)
		return s
	}

	w.Log.Info("playing for a run", "queue", offered.Name, "league", s.league.Name)
	w.serving.Go(func() {
		// A pair has two games, so with one pair for each job, a job that finishes a game finds another waiting.
		err := retry(ctx, func() error { return w.db.Serve(ctx, offered.Name, w.Jobs, s.work) })
		if err != nil && ctx.Err() == nil {
			s.giveUp(err)
		}
	})
	return s
}

// giveUp leaves the queue to other workers, and tells the run why.
func (s *service) giveUp(cause error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.answer.Failure == "" {
		s.answer.Failure = shorten(cause.Error())
		s.worker.Log.Warn("giving up on a run", "queue", s.queue.Name, "error", s.answer.Failure)
	}
	s.stop()
}

func shorten(text string) string { return fmt.Sprintf("%.*s", maxAnswerLength, text) }

func (s *service) currentAnswer() queue.Answer {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.answer
}

func (s *service) heldJobs() []int64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Collect(maps.Keys(s.held))
}

func (s *service) hold(job int64) (release func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.held[job] = true
	return func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.held, job)
	}
}

// work plays a job's pair, or else hands it back.
func (s *service) work(ctx context.Context, job int64) {
	release := s.hold(job)
	defer release()
	err := s.playJob(ctx, job)
	if err == nil {
		return
	}
	if ctx.Err() == nil {
		s.giveUp(err)
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTimeout)
	defer cancel()
	_ = s.worker.db.HandBack(ctx, job) // Otherwise the pair waits for its lease to run out.
}

func (s *service) playJob(ctx context.Context, job int64) (err error) {
	// River would swallow a panic, and the pair would come back for ever.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the referee has a bug: %v", cause)
		}
	}()
	taken, isOwed, err := s.take(ctx, job)
	if err != nil || !isOwed {
		return err
	}
	games, err := s.play(ctx, taken.Spec)
	if err != nil {
		// A pair's bots are deleted with it, and that is no failure of theirs.
		if _, isOwed, takeErr := s.take(ctx, job); takeErr == nil && !isOwed {
			return nil
		}
		return err
	}
	if err := retry(ctx, func() error { return s.worker.db.Finish(ctx, s.queue.Run, taken.ID, games) }); err != nil {
		return err
	}
	s.played.Add(1)
	return nil
}

func (s *service) take(ctx context.Context, job int64) (taken queue.Pair, isOwed bool, err error) {
	err = retry(ctx, func() (err error) {
		taken, isOwed, err = s.worker.db.Take(ctx, s.queue.Run, job)
		return err
	})
	return taken, isOwed, err
}

// retry repeats a request for as long as the database is away.
func retry(ctx context.Context, request func() error) error {
	attempt := func() (struct{}, error) {
		err := request()
		if queue.IsLasting(err) {
			return struct{}{}, backoff.Permanent(err)
		}
		return struct{}{}, err
	}
	const forEver = 0
	pauses := &backoff.ExponentialBackOff{InitialInterval: firstPause, Multiplier: 2, MaxInterval: longestPause}
	_, err := backoff.Retry(ctx, attempt, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(forEver))
	return err
}
