package web

import "github.com/periscope-referee/periscope/referee/internal/contest/store"

// These are the kinds of task.
const (
	buildTask    = "build"
	pairTask     = "pair"
	practiceTask = "practice"
)

// A Task is one line of the queue.
type Task struct {
	ID   int64  `json:"id"`
	Kind string `json:"kind"`
	// Entrants has one name for a build, and two for a pair or a practice game.
	Entrants []string `json:"entrants"`
	// Worker is empty while the task waits.
	Worker   string `json:"worker,omitempty"`
	Failures int    `json:"failures,omitempty"`
	// Problem is why the last try failed. Only the operator is told.
	Problem string `json:"problem,omitempty"`
}

func (s *server) queue(r *request) (Page[Task], error) {
	stored, err := pageOfSlice(r, s.View().Tasks)
	if err != nil {
		return Page[Task]{}, err
	}
	page := Page[Task]{Items: []Task{}, Next: stored.Next}
	for _, task := range stored.Items {
		described, err := s.describeTask(r, task)
		if err != nil {
			return Page[Task]{}, err
		}
		page.Items = append(page.Items, described)
	}
	return page, nil
}

func (s *server) describeTask(r *request, stored store.Task) (Task, error) {
	task := Task{ID: stored.ID, Kind: pairTask, Worker: stored.Worker, Failures: stored.Failures}
	versionIDs := stored.Versions[:]
	if stored.IsBuild() {
		task.Kind = buildTask
		versionIDs = versionIDs[:1]
	}
	if stored.IsPractice() {
		task.Kind = practiceTask
	}
	for _, id := range versionIDs {
		version, err := s.Store.Version(r.Context(), id)
		if err != nil {
			return Task{}, err
		}
		task.Entrants = append(task.Entrants, version.Entrant)
	}
	if r.isOperator() {
		task.Problem = stored.Problem
	}
	return task, nil
}

type queueContent struct {
	Status Status
	Queue  Page[Task]
}

func (s *server) queuePage(r *request) (page[queueContent], error) {
	status, err := s.status(r)
	if err != nil {
		return page[queueContent]{}, err
	}
	queue, err := s.queue(r)
	if err != nil {
		return page[queueContent]{}, err
	}
	content := queueContent{Status: status, Queue: queue}
	return page[queueContent]{template: "queue", Title: "Queue and workers", Content: content}, nil
}
