package farm

import (
	"cmp"
	"maps"
	"slices"
	"sync"
)

// A ticket is a pair that the run is owed.
type ticket struct {
	order
	id    int64
	drain <-chan struct{}
	done  chan outcome
	// isSent belongs to the courier.
	isSent bool
}

// An outcome is empty for a pair that was left out.
type outcome struct {
	games []byte
	err   error
}

func (t *ticket) isDraining() bool {
	select {
	case <-t.drain:
		return true
	default:
		return false
	}
}

// tickets is where the callers of Play meet the courier.
type tickets struct {
	// opened receives when there is a new ticket.
	opened chan struct{}

	mutex  sync.Mutex
	lastID int64
	owed   map[int64]*ticket
	// settled has the pairs whose rows may still be in the database.
	settled []int64
}

func newTickets() *tickets {
	return &tickets{opened: make(chan struct{}, 1), owed: map[int64]*ticket{}}
}

func (t *tickets) open(wanted order, drain <-chan struct{}) *ticket {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.lastID++
	opened := &ticket{order: wanted, id: t.lastID, drain: drain, done: make(chan outcome, 1)}
	t.owed[opened.id] = opened
	signal(t.opened)
	return opened
}

// settle gives a pair its one outcome. Any later one is dropped, which is why no game counts twice.
func (t *tickets) settle(id int64, result outcome) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.settled = append(t.settled, id)
	if owed, isOwed := t.owed[id]; isOwed {
		delete(t.owed, id)
		owed.done <- result
	}
}

// list returns those that are owed, the oldest first.
func (t *tickets) list() []*ticket {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return slices.SortedFunc(maps.Values(t.owed), func(a, b *ticket) int { return cmp.Compare(a.id, b.id) })
}

func (t *tickets) takeSettled() []int64 {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	settled := t.settled
	t.settled = nil
	return settled
}
