package store

import (
	"context"
	"fmt"
	"time"
)

// State is the ladder as a whole.
type State struct {
	// Revision grows with every write.
	Revision int64
	// Roster grows with every write that changes who plays where.
	Roster int64
	// Paused stops the pairing of new matches.
	Paused bool
	// Closed stops submissions. It is set from the Deadline on, if there is one.
	Closed   bool
	Deadline time.Time
	// Final is the ID of the current final, or 0. A final stays current after its last game, until the ladder is opened.
	Final int64
}

func stateRows() rowType[State] {
	return rowType[State]{
		name:      "the ladder's state",
		selection: "SELECT revision, roster, paused, closed = 1 OR deadline BETWEEN 1 AND $1, deadline, final_id FROM ladder",
		fields: func(s *State) []any {
			return []any{&s.Revision, &s.Roster, &s.Paused, &s.Closed, timeField(&s.Deadline), &s.Final}
		},
	}
}

// State reads a single row, and so is cheap enough to poll.
func (s *Store) State(ctx context.Context) (State, error) {
	return stateRows().one(ctx, s.reads, "", time.Now().UnixMilli())
}

// SetPaused stops or resumes the pairing of new matches.
func (s *Store) SetPaused(ctx context.Context, paused bool) error {
	return s.writeStatement(ctx, "pause or resume the ladder", "UPDATE ladder SET paused = $1", toInteger(paused))
}

// SetClosed refuses or accepts submissions. Opening also drops a deadline that has passed, and ends a final, whose
// results stay.
func (s *Store) SetClosed(ctx context.Context, closed bool) error {
	if closed {
		return s.writeStatement(ctx, "close the ladder", "UPDATE ladder SET closed = 1")
	}
	return s.write(ctx, "open the ladder", func(tx *transaction) error {
		if err := tx.exec("UPDATE ladder SET closed = 0, final_id = 0"); err != nil {
			return err
		}
		if err := tx.exec("UPDATE ladder SET deadline = 0 WHERE deadline <= $1", time.Now().UnixMilli()); err != nil {
			return err
		}
		return tx.exec("DELETE FROM tasks WHERE " + isPairOfFinal)
	})
}

// SetDeadline says when submissions will close. The zero time stands for never. It does not open a closed ladder.
func (s *Store) SetDeadline(ctx context.Context, deadline time.Time) error {
	var milliseconds int64
	if !deadline.IsZero() {
		milliseconds = deadline.UnixMilli()
	}
	return s.write(ctx, "set the deadline", func(tx *transaction) error {
		state, err := tx.state()
		if err != nil {
			return err
		}
		return tx.exec("UPDATE ladder SET deadline = $1, closed = $2", milliseconds, toInteger(state.Closed))
	})
}

// About returns the operator's own words on the contest, in Markdown.
func (s *Store) About(ctx context.Context) (string, error) {
	rows := rowType[string]{
		name:      "the contest's description",
		selection: "SELECT about FROM ladder",
		fields:    func(about *string) []any { return []any{about} },
	}
	return rows.one(ctx, s.reads, "")
}

// SetAbout replaces the operator's words on the contest.
func (s *Store) SetAbout(ctx context.Context, markdown string) error {
	return s.writeStatement(ctx, "store the contest's description", "UPDATE ladder SET about = $1", storable(markdown))
}

func (tx *transaction) state() (State, error) {
	return stateRows().one(tx.ctx, tx.sqlTx, "", time.Now().UnixMilli())
}

// noteRosterChange tells the scheduler to read the entrants and the finals again.
func (tx *transaction) noteRosterChange() error {
	if err := tx.exec("UPDATE ladder SET roster = roster + 1"); err != nil {
		return fmt.Errorf("note the change of the roster: %w", err)
	}
	return nil
}
