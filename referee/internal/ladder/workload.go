package ladder

import (
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

const (
	// pairsPerJob is how many pairs are kept queued for each match that a worker can play at once.
	pairsPerJob = 3
	// maxQueuedTasks bounds the queue, even when its tasks keep failing.
	maxQueuedTasks = 5000
)

// A workload is the pending work, and what is known of how fast it gets done.
type workload struct {
	tasks   []store.Task
	workers []store.Worker
	// newResults counts the matches that have ended since the last step.
	newResults int
}

// jobs is how many matches all workers can play at once.
func (w workload) jobs() int {
	jobs := 0
	for _, worker := range w.workers {
		jobs += worker.Jobs
	}
	return jobs
}

// pairsWanted is how many more pairs it takes to keep all workers busy until the next step. The queue is kept no longer
// than that, so that a new version never waits long.
func (w workload) pairsWanted() int {
	wanted := min(w.newResults+pairsPerJob*w.jobs(), maxQueuedTasks-len(w.tasks))
	for _, task := range w.tasks {
		if task.IsPair() && !task.IsStuck() {
			wanted--
		}
	}
	return wanted
}

// unbuildableFinalist finds a version that the final is waiting for, and that every worker's compiler rejects.
func (w workload) unbuildableFinalist() (int64, bool) {
	for _, task := range w.tasks {
		isWaiting := task.Final != 0 && task.Blamed != 0
		mayBuild := func(worker store.Worker) bool { return !slices.Contains(worker.Unbuildable, task.Blamed) }
		if isWaiting && len(w.workers) > 0 && !slices.ContainsFunc(w.workers, mayBuild) {
			return task.Blamed, true
		}
	}
	return 0, false
}
