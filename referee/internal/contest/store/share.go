package store

import (
	"fmt"
	"slices"
)

// Builds and practice games are shared out by entrant. Only one of each kind has a job at a time, and the entrant's
// others are held back. So nobody waits behind more than one task of each other entrant.

// addOwnedTask stores a build or a practice game, and gives it a job if it is its owner's turn.
func (s *Store) addOwnedTask(tx *transaction, task Task) error {
	id, err := tx.numberTasks(1)
	if err != nil {
		return err
	}
	task.ID = id
	task.Held = true
	if err := tx.insertTask(task); err != nil {
		return err
	}
	return s.releaseNext(tx, task)
}

// releaseNext gives a job to the oldest held task that has the same owner and kind as another, unless one of those is
// under way. One that keeps failing does not count as under way.
func (s *Store) releaseNext(tx *transaction, like Task) error {
	if like.Owner == 0 {
		return nil
	}
	kind := isPractice
	if like.IsBuild() {
		kind = isBuild
	}
	tasks, err := taskRows().all(tx.ctx, tx.sqlTx, "WHERE owner_id = $1 AND "+kind+" ORDER BY id", like.Owner)
	if err != nil {
		return err
	}
	isUnderWay := func(task Task) bool { return !task.Held && task.Failures == 0 }
	next := slices.IndexFunc(tasks, func(task Task) bool { return task.Held })
	if next < 0 || slices.ContainsFunc(tasks, isUnderWay) {
		return nil
	}

	jobs, err := s.addJobs(tx, []Task{tasks[next]})
	if err != nil {
		return err
	}
	if err := tx.exec("UPDATE tasks SET held = 0, job_id = $1 WHERE id = $2", jobs[0], tasks[next].ID); err != nil {
		return fmt.Errorf("release the entrant's next task: %w", err)
	}
	return nil
}
