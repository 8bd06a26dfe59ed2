package worker

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// slots shares a worker's jobs among runs. A job that comes free goes to the run that holds the fewest, and among
// equals to whoever has waited longest. So a run of slow games cannot crowd out one of quick games.
type slots struct {
	mutex   sync.Mutex
	free    int
	heldBy  map[string]int
	waiting []*waiter
}

type waiter struct {
	run     string
	granted chan struct{}
}

func newSlots(jobs int) *slots { return &slots{free: jobs, heldBy: map[string]int{}} }

// acquire waits for a job, and fails only if the context ends first.
func (s *slots) acquire(ctx context.Context, run string) (release func(), err error) {
	asked := s.ask(run)
	select {
	case <-asked.granted:
		return func() { s.leave(asked) }, nil
	case <-ctx.Done():
		s.leave(asked)
		return nil, context.Cause(ctx)
	}
}

func (s *slots) ask(run string) *waiter {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	asked := &waiter{run: run, granted: make(chan struct{})}
	s.waiting = append(s.waiting, asked)
	s.grant()
	return asked
}

// leave gives up a place in the line, or else the job that was granted.
func (s *slots) leave(asked *waiter) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.dequeue(asked) {
		return
	}
	s.free++
	s.heldBy[asked.run]--
	if s.heldBy[asked.run] == 0 {
		delete(s.heldBy, asked.run)
	}
	s.grant()
}

func (s *slots) dequeue(asked *waiter) (wasWaiting bool) {
	place := slices.Index(s.waiting, asked)
	if place < 0 {
		return false
	}
	s.waiting = slices.Delete(s.waiting, place, place+1)
	return true
}

func (s *slots) grant() {
	for s.free > 0 && len(s.waiting) > 0 {
		next := slices.MinFunc(s.waiting, func(a, b *waiter) int { return cmp.Compare(s.heldBy[a.run], s.heldBy[b.run]) })
		s.dequeue(next)
		s.free--
		s.heldBy[next.run]++
		close(next.granted)
	}
}
