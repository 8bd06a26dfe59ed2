package worker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

const (
	// defaultPatience is how long games wait for a build before they are handed back to the queue.
	defaultPatience = time.Second
	// A version counts as unbuildable once the compiler has rejected it rejectionsToGiveUp times in a row.
	rejectionsToGiveUp = 2
	// From then on, each further try waits restFactor times as long as the last one took.
	restFactor = 10
)

var errStillBuilding = errors.New("the bot is still being built")

// rebuilds builds the versions that a worker is to play, but that it has not built itself or has lost. They are built
// in the background, once each, so that a build that is slow or keeps failing takes no time from other bots' games.
type rebuilds struct {
	patience time.Duration
	// compiling holds one token for each build that is under way.
	compiling chan struct{}
	running   sync.WaitGroup

	mutex sync.Mutex
	// latest has, by version, the attempt that is under way or that failed last.
	latest map[int64]*attempt
}

// An attempt is one try at building a version. The mutex guards what it has come to until done is closed.
type attempt struct {
	startedAt time.Time
	cancel    context.CancelFunc
	done      chan struct{}

	player match.Player
	err    error
	// rejections counts the attempts in a row that the compiler has rejected, up to this one.
	rejections int
	retryAt    time.Time
}

type buildFunc func(context.Context) (match.Player, error)

func newRebuilds(atOnce int) *rebuilds {
	return &rebuilds{patience: defaultPatience, compiling: make(chan struct{}, atOnce), latest: map[int64]*attempt{}}
}

// await returns what a version's latest attempt has come to, or errStillBuilding. It starts an attempt if one is due.
func (r *rebuilds) await(ctx context.Context, versionID int64, build buildFunc) (match.Player, error) {
	current := r.attemptFor(ctx, versionID, build)
	select {
	case <-current.done:
	case <-time.After(r.patience - time.Since(current.startedAt)):
	case <-ctx.Done():
		return match.Player{}, ctx.Err()
	}
	select {
	case <-current.done:
		return current.player, current.err
	default:
		return match.Player{}, errStillBuilding
	}
}

func (r *rebuilds) attemptFor(ctx context.Context, versionID int64, build buildFunc) *attempt {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	last, hasTried := r.latest[versionID]
	if hasTried && (last.err == nil || time.Now().Before(last.retryAt)) {
		return last
	}

	// The build outlives the task that began it.
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	next := &attempt{startedAt: time.Now(), cancel: cancel, done: make(chan struct{})}
	if hasTried {
		next.rejections = last.rejections
	}
	r.latest[versionID] = next
	r.running.Go(func() {
		defer cancel()
		r.run(ctx, versionID, next, build)
	})
	return next
}

func (r *rebuilds) run(ctx context.Context, versionID int64, current *attempt, build buildFunc) {
	r.compiling <- struct{}{}
	start := time.Now()
	player, err := build(ctx)
	<-r.compiling

	r.mutex.Lock()
	defer r.mutex.Unlock()
	defer close(current.done)
	current.player = player
	current.err = err
	if err == nil {
		delete(r.latest, versionID)
		return
	}
	current.retryAt = time.Now().Add(restFactor * time.Since(start))
	if _, isRejected := errors.AsType[*toolchain.BuildError](err); !isRejected {
		current.rejections = 0
		return
	}
	current.rejections++
	if current.rejections < rejectionsToGiveUp {
		current.retryAt = time.Now()
	}
}

// unbuildable lists the versions that the compiler keeps rejecting.
func (r *rebuilds) unbuildable() []int64 {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	var versions []int64
	for versionID, last := range r.latest {
		if last.rejections >= rejectionsToGiveUp {
			versions = append(versions, versionID)
		}
	}
	slices.Sort(versions)
	return versions
}

// forgetFailures drops what is known of versions that are no longer in use.
func (r *rebuilds) forgetFailures(isInUse map[int64]bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for versionID, last := range r.latest {
		if last.err != nil && !isInUse[versionID] {
			delete(r.latest, versionID)
		}
	}
}

// stop ends the builds that are under way, and waits for them. No task may be in hand.
func (r *rebuilds) stop() {
	r.mutex.Lock()
	for _, last := range r.latest {
		last.cancel()
	}
	r.mutex.Unlock()
	r.running.Wait()
}
