package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// MaxFinalGames limits a final, over all its leagues.
const MaxFinalGames = 10_000_000

func finalRows() rowType[Final] {
	return rowType[Final]{
		name:      "the finals",
		selection: "SELECT plan, id, scheduled, started_at FROM finals",
		fields:    func(f *Final) []any { return []any{jsonField(f), &f.ID, &f.Scheduled, timeField(&f.StartedAt)} },
	}
}

// Finals lists all, the earliest first.
func (s *Store) Finals(ctx context.Context) ([]Final, error) {
	return finalRows().all(ctx, s.reads, "ORDER BY id")
}

// StartFinal closes submissions, drops the queued pairs, and stores the final that draw makes of the entrants.
func (s *Store) StartFinal(ctx context.Context, draw func([]Entrant) Final) (Final, error) {
	return writeAndReturn(ctx, s, "start a final", func(tx *transaction) (Final, error) {
		if err := tx.checkReadyForFinal(); err != nil {
			return Final{}, err
		}
		entrants, err := entrantRows().all(tx.ctx, tx.sqlTx, "ORDER BY e.id")
		if err != nil {
			return Final{}, err
		}
		final := draw(entrants)
		if err := checkFinalSize(final); err != nil {
			return Final{}, err
		}
		final.ID, err = tx.nextID("finals")
		if err != nil {
			return Final{}, err
		}
		if err := tx.beginFinal(final); err != nil {
			return Final{}, err
		}
		return final, nil
	})
}

func (tx *transaction) checkReadyForFinal() error {
	state, err := tx.state()
	if err != nil {
		return err
	}
	if state.Final != 0 {
		return refuse("there is a final already; opening the ladder ends it")
	}
	builds, err := tx.number("SELECT count(*) FROM tasks WHERE " + isBuild)
	if err != nil {
		return fmt.Errorf("count the unfinished builds: %w", err)
	}
	if builds > 0 {
		return refuseForNow("submissions are still building; close submissions, and try again when they are done")
	}
	return nil
}

func checkFinalSize(final Final) error {
	games := final.Pairings() * int64(final.Games)
	if games == 0 {
		return refuse("nobody has a bot to play a final with")
	}
	if games > MaxFinalGames {
		return refuse("the final would have %d games, and the limit is %d", games, MaxFinalGames)
	}
	return nil
}

// beginFinal stores a final, and makes it the current one.
func (tx *transaction) beginFinal(final Final) error {
	plan, err := toJSON(final)
	if err != nil {
		return err
	}
	err = tx.exec("INSERT INTO finals (id, plan, started_at) VALUES ($1, $2, $3)", final.ID, plan, time.Now().UnixMilli())
	if err != nil {
		return fmt.Errorf("add the final: %w", err)
	}
	if err := tx.exec("UPDATE ladder SET closed = 1, paused = 0, final_id = $1", final.ID); err != nil {
		return fmt.Errorf("close the ladder: %w", err)
	}
	if err := tx.exec("DELETE FROM tasks WHERE " + isOrdinaryPair); err != nil {
		return fmt.Errorf("drop the queued pairs: %w", err)
	}
	return tx.noteRosterChange()
}

// advanceFinal moves a final's count of scheduled fixtures on. It returns ErrStale if the count has changed.
func (tx *transaction) advanceFinal(final, from, to int64) error {
	advanced, err := tx.changesRow("UPDATE finals SET scheduled = $1 WHERE id = $2 AND scheduled = $3", to, final, from)
	if err != nil {
		return fmt.Errorf("advance the final's schedule: %w", err)
	}
	if !advanced {
		return ErrStale
	}
	return nil
}

// LeaveOutOfFinal takes a version that no worker can build out of the current final, so that the others can finish it.
func (s *Store) LeaveOutOfFinal(ctx context.Context, version int64) error {
	return s.write(ctx, "leave a bot out of the final", func(tx *transaction) error {
		if err := tx.exec("DELETE FROM tasks WHERE "+isPairOfFinal+" AND $1 IN (version0, version1)", version); err != nil {
			return fmt.Errorf("drop its pairs: %w", err)
		}
		if err := tx.changeCurrentFinal(func(final *Final) { final.LeaveOut(version) }); err != nil {
			return err
		}
		return tx.noteRosterChange()
	})
}

// changeCurrentFinal does nothing if there is no final.
func (tx *transaction) changeCurrentFinal(change func(*Final)) error {
	final, err := finalRows().one(tx.ctx, tx.sqlTx, "WHERE id = (SELECT final_id FROM ladder)")
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	change(&final)
	plan, err := toJSON(final)
	if err != nil {
		return err
	}
	if err := tx.exec("UPDATE finals SET plan = $1 WHERE id = $2", plan, final.ID); err != nil {
		return fmt.Errorf("store the changed final: %w", err)
	}
	return nil
}
