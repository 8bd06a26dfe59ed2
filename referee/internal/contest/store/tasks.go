package store

import (
	"context"
	"errors"
	"fmt"
)

// A Task is pending work. A build compiles its first version, and gives that a trial game. A pair is a seed for its two
// versions to play from both seats. A practice game has them in the seats that they have here.
//
// A River job only carries a task to a worker, and may be lost or doubled. A result counts only in the transaction that
// deletes the task's row, and so it counts once.
type Task struct {
	ID  int64
	Job int64
	// League is 0 for a build.
	League int64
	// Final is 0 unless the task is one of a final's pairs.
	Final    int64
	Versions [2]int64
	Seed     int64
	// Game is the ID of a practice game, or 0.
	Game int64
	// Owner is the entrant who asked for a build or a practice game. Held is set while it waits for their earlier one.
	Owner int64
	Held  bool

	// Worker was the last to send a heartbeat for the task, and Beats counts all such heartbeats.
	Worker string
	Beats  int64
	// Failures counts the times that a worker could not do the task. A bot's fault in a game is not one of them.
	Failures int
	// Blamed is the version that could not be started, or that is still being built. Problem is the last failure.
	Blamed  int64
	Problem string
}

// These are SQL conditions for the kinds of task.
const (
	isBuild        = "league_id = 0"
	isOrdinaryPair = "league_id <> 0 AND final_id = 0 AND game_id = 0"
	isPractice     = "game_id <> 0"
	isPairOfFinal  = "final_id <> 0"
)

// IsBuild reports whether the task is a build and its trial game.
func (t Task) IsBuild() bool {
	return t.League == 0
}

// IsPractice reports whether the task is one unrated game.
func (t Task) IsPractice() bool {
	return t.Game != 0
}

// IsPair reports whether the task is two rated games.
func (t Task) IsPair() bool {
	return !t.IsBuild() && !t.IsPractice()
}

// IsStuck reports whether a worker has put the task back. Such a task keeps no worker busy.
func (t Task) IsStuck() bool {
	return t.Failures > 0 || t.Blamed != 0
}

func taskRows() rowType[Task] {
	return rowType[Task]{
		name: "the tasks",
		selection: `
			SELECT id, job_id, league_id, final_id, version0, version1, seed, game_id, owner_id, held,
				worker, beats, failures, blamed, problem
			FROM tasks`,
		fields: func(t *Task) []any {
			return []any{
				&t.ID, &t.Job, &t.League, &t.Final, &t.Versions[0], &t.Versions[1], &t.Seed, &t.Game, &t.Owner, &t.Held,
				&t.Worker, &t.Beats, &t.Failures, &t.Blamed, &t.Problem,
			}
		},
	}
}

// Tasks lists all that are pending, the oldest first.
func (s *Store) Tasks(ctx context.Context) ([]Task, error) {
	return taskRows().all(ctx, s.reads, "ORDER BY id")
}

// ErrStale means that pairs were chosen for a ladder that has changed since.
var ErrStale = errors.New("the ladder has changed")

// AddPairs queues pairs that were chosen when the ladder was in the state seen, or returns [ErrStale]. In a final, from
// and to are the count of scheduled fixtures before these pairs and after them. Otherwise they are ignored.
func (s *Store) AddPairs(ctx context.Context, seen State, pairs []Task, from, to int64) error {
	return s.write(ctx, "queue pairs", func(tx *transaction) error {
		now, err := tx.state()
		if err != nil {
			return err
		}
		if now.Paused || now.Roster != seen.Roster || now.Final != seen.Final {
			return ErrStale
		}
		if seen.Final != 0 {
			if err := tx.advanceFinal(seen.Final, from, to); err != nil {
				return err
			}
		}
		return s.addTasks(tx, pairs)
	})
}

// NoteFailure records that a worker could not do a task. The task stays pending.
func (s *Store) NoteFailure(ctx context.Context, task Task, blamed int64, problem string) error {
	return s.write(ctx, "record a task's failure", func(tx *transaction) error {
		err := tx.exec("UPDATE tasks SET failures = failures + 1, worker = '', blamed = $1, problem = $2 WHERE id = $3",
			blamed, storable(problem), task.ID)
		if err != nil {
			return err
		}
		return s.releaseNext(tx, task)
	})
}

// NoteWaiting records that a task waits for a worker to build one of its versions.
func (s *Store) NoteWaiting(ctx context.Context, task Task, version int64) error {
	return s.writeStatement(ctx, "record what a task waits for",
		"UPDATE tasks SET worker = '', blamed = $1 WHERE id = $2", version, task.ID)
}

// Requeue gives tasks new jobs, and returns how many of them were still pending.
func (s *Store) Requeue(ctx context.Context, tasks []Task) (int64, error) {
	return writeAndReturn(ctx, s, "queue tasks again", func(tx *transaction) (int64, error) {
		jobs, err := s.addJobs(tx, tasks)
		if err != nil {
			return 0, err
		}
		var count int64
		for i, task := range tasks {
			isPending, err := tx.changesRow("UPDATE tasks SET job_id = $1, worker = '' WHERE id = $2", jobs[i], task.ID)
			if err != nil {
				return 0, fmt.Errorf("task %d: %w", task.ID, err)
			}
			if isPending {
				count++
			}
		}
		return count, nil
	})
}

// addTasks sets the IDs of new tasks, and stores each with a job.
func (s *Store) addTasks(tx *transaction, tasks []Task) error {
	firstID, err := tx.numberTasks(len(tasks))
	if err != nil {
		return err
	}
	for i := range tasks {
		tasks[i].ID = firstID + int64(i)
	}

	jobs, err := s.addJobs(tx, tasks)
	if err != nil {
		return err
	}
	for i, task := range tasks {
		task.Job = jobs[i]
		if err := tx.insertTask(task); err != nil {
			return err
		}
	}
	return nil
}

// numberTasks reserves IDs, and returns the first.
func (tx *transaction) numberTasks(count int) (int64, error) {
	// The highest ID in the table would not do, since the rows of finished tasks are deleted.
	lastID, err := tx.number("UPDATE ladder SET last_task = last_task + $1 RETURNING last_task", count)
	if err != nil {
		return 0, fmt.Errorf("number the tasks: %w", err)
	}
	return lastID - int64(count) + 1, nil
}

func (tx *transaction) insertTask(task Task) error {
	err := tx.exec(`
		INSERT INTO tasks (id, job_id, league_id, final_id, version0, version1, seed, game_id, owner_id, held)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		task.ID, task.Job, task.League, task.Final, task.Versions[0], task.Versions[1], task.Seed,
		task.Game, task.Owner, toInteger(task.Held))
	if err != nil {
		return fmt.Errorf("add a task: %w", err)
	}
	return nil
}

// finishTask deletes a task and has storeOutcome run, in one write. It does nothing if the task is no longer pending.
func (s *Store) finishTask(ctx context.Context, action string, task Task, storeOutcome func(*transaction) error) error {
	return s.write(ctx, action, func(tx *transaction) error {
		// After a restore, the ID alone could belong to another task.
		wasPending, err := tx.changesRow("DELETE FROM tasks WHERE id = $1 AND seed = $2 AND version0 = $3",
			task.ID, task.Seed, task.Versions[0])
		if err != nil {
			return fmt.Errorf("delete the task: %w", err)
		}
		if !wasPending {
			return nil
		}
		if err := s.releaseNext(tx, task); err != nil {
			return err
		}
		return storeOutcome(tx)
	})
}
