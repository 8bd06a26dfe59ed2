package store

import (
	"context"
	"errors"

	"github.com/riverqueue/river"
)

// A Task is work that is owed: the build of its first version, or a seed for two versions to play from both seats.
//
// A job only carries a task to a worker, and may be lost or doubled. A result counts if it removes the task's row.
type Task struct {
	ID, Job int64
	// League is 0 for a build.
	League, Final int64
	Versions      [2]int64
	Seed          int64

	// Worker was the last to give a sign of life, and Beats counts those.
	Worker string
	Beats  int64
	// Failures are the workers' own. Blamed is the version that could not be started, if that is known.
	Failures int
	Blamed   int64
	Problem  string
}

const selectTasks = "SELECT id, job_id, league_id, final_id, version0, version1, seed, worker, beats, failures, blamed, problem FROM tasks "

func (t *Task) fields() []any {
	return []any{&t.ID, &t.Job, &t.League, &t.Final, &t.Versions[0], &t.Versions[1], &t.Seed, &t.Worker, &t.Beats, &t.Failures, &t.Blamed, &t.Problem}
}

// IsBuild tells a build from a pair of matches.
func (t Task) IsBuild() bool { return t.League == 0 }

func (s *Store) addTasks(w *write, tasks []Task) {
	last := w.number("UPDATE ladder SET last_task = last_task + $1 RETURNING last_task", len(tasks))
	for i := range tasks {
		tasks[i].ID = last - int64(len(tasks)-1-i)
	}
	for i, job := range s.addJobs(w, tasks) {
		t := tasks[i]
		w.exec("INSERT INTO tasks (id, job_id, league_id, final_id, version0, version1, seed) VALUES ($1, $2, $3, $4, $5, $6, $7)",
			t.ID, job, t.League, t.Final, t.Versions[0], t.Versions[1], t.Seed)
	}
}

func (s *Store) addJobs(w *write, tasks []Task) (ids []int64) {
	if w.err != nil || len(tasks) == 0 {
		return nil
	}
	var jobs []river.InsertManyParams
	for _, task := range tasks {
		jobs = append(jobs, river.InsertManyParams{Args: jobArgs{task.ID}, InsertOpts: &river.InsertOpts{Queue: queueOf(task.IsBuild())}})
	}
	inserted, err := s.queue.InsertManyTx(w.ctx, w.tx, jobs)
	w.err = err
	for _, result := range inserted {
		ids = append(ids, result.Job.ID)
	}
	return ids
}

// ErrStale means that pairs were chosen for a ladder that has changed since.
var ErrStale = errors.New("the ladder has changed")

// AddPairs queues matches that were chosen in a given state. In a final, they take its schedule from one fixture to another.
func (s *Store) AddPairs(ctx context.Context, seen State, pairs []Task, from, to int64) error {
	return s.write(ctx, func(w *write) error {
		if w.number("SELECT count(*) FROM ladder WHERE roster = $1 AND final_id = $2 AND paused = 0", seen.Roster, seen.Final) == 0 {
			return ErrStale
		}
		if seen.Final != 0 && w.exec("UPDATE finals SET scheduled = $1 WHERE id = $2 AND scheduled = $3", to, seen.Final, from) == 0 {
			return ErrStale
		}
		s.addTasks(w, pairs)
		return nil
	})
}

// settle reports whether a task was still owed. Its ID alone could mean another task after a restore.
func (w *write) settle(t Task) bool {
	return w.exec("DELETE FROM tasks WHERE id = $1 AND seed = $2 AND version0 = $3", t.ID, t.Seed, t.Versions[0]) > 0
}

// Tasks lists all that is owed, the oldest first.
func (s *Store) Tasks(ctx context.Context) ([]Task, error) {
	return all[Task](ctx, s.reads, selectTasks+"ORDER BY id")
}

// NoteFailure records that a worker could not do a task. It stays owed.
func (s *Store) NoteFailure(ctx context.Context, task Task, blamed int64, problem string) error {
	return s.write(ctx, func(w *write) error {
		w.exec("UPDATE tasks SET failures = failures + 1, worker = '', blamed = $1, problem = $2 WHERE id = $3", blamed, storable(problem), task.ID)
		return nil
	})
}

// Requeue gives tasks new jobs, and returns how many of them were still owed.
func (s *Store) Requeue(ctx context.Context, tasks []Task) (count int64, err error) {
	err = s.write(ctx, func(w *write) error {
		for i, job := range s.addJobs(w, tasks) {
			count += w.exec("UPDATE tasks SET job_id = $1, worker = '' WHERE id = $2", job, tasks[i].ID)
		}
		return nil
	})
	return count, err
}
