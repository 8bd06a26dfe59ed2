package store

import (
	"context"
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

func resultRows() rowType[Result] {
	return rowType[Result]{
		name: "the results",
		selection: `
			SELECT id, league_id, final_id, entrant0, entrant1, version0, version1, score0, score1, thinking0, thinking1
			FROM matches`,
		fields: func(r *Result) []any {
			return []any{
				&r.ID, &r.League, &r.Final, &r.Entrants[0], &r.Entrants[1], &r.Versions[0], &r.Versions[1],
				&r.Scores[0], &r.Scores[1], &r.ThinkingMS[0], &r.ThinkingMS[1],
			}
		},
	}
}

// Results visits those whose ID is greater than after, in order.
func (s *Store) Results(ctx context.Context, after int64, visit func(Result)) error {
	return resultRows().each(ctx, s.reads, visit, "WHERE id > $1 ORDER BY id", after)
}

// FinishPair stores a task's two matches, if the task is still pending. In the second, the seats are swapped.
func (s *Store) FinishPair(ctx context.Context, task Task, pair [2]*replays.Replay) error {
	// Compressing takes a while, so it is done before the ladder is locked.
	var records []record.Record
	for _, replay := range pair {
		made, err := record.New(replay)
		if err != nil {
			return fmt.Errorf("make a match's record: %w", err)
		}
		records = append(records, made)
	}

	return s.finishTask(ctx, "store a pair of matches", task, func(tx *transaction) error {
		id, err := tx.nextID("matches")
		if err != nil {
			return err
		}
		seated := task.Versions
		for i, replay := range pair {
			if err := tx.addMatch(id, task, seated, replay); err != nil {
				return err
			}
			if err := tx.addRecord(id, records[i]); err != nil {
				return err
			}
			id++
			seated[0], seated[1] = seated[1], seated[0]
		}
		return nil
	})
}

// addMatch takes the two versions by seat.
func (tx *transaction) addMatch(id int64, task Task, seated [2]int64, replay *replays.Replay) error {
	result := replay.Result
	thinkingMS := ThinkingMS(replay)
	err := tx.exec(`
		INSERT INTO matches (
			id, league_id, final_id, version0, version1,
			entrant0, entrant1,
			score0, score1, cause, turns, seed, played_at, thinking0, thinking1
		) VALUES (
			$1, $2, $3, $4, $5,
			(SELECT entrant_id FROM versions WHERE id = $4), (SELECT entrant_id FROM versions WHERE id = $5),
			$6, $7, $8, $9, $10, $11, $12, $13
		)`,
		id, task.League, task.Final, seated[0], seated[1],
		result.Scores[0], result.Scores[1], string(result.Cause), result.Turn, replay.Seed, replay.PlayedAt.UnixMilli(),
		thinkingMS[0], thinkingMS[1])
	if err != nil {
		return fmt.Errorf("add the match: %w", err)
	}
	return nil
}

// ThinkingMS is how long each seat took for all its answers.
func ThinkingMS(replay *replays.Replay) [2]int64 {
	var sums [2]float64
	for _, turn := range replay.Turns {
		sums[turn.Seat] += turn.MS
	}
	return [2]int64{int64(sums[0]), int64(sums[1])}
}
