package store

import (
	"context"
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

func recordRows() rowType[record.Record] {
	return rowType[record.Record]{
		name:      "the match's record",
		selection: "SELECT r.engine, r.data, e.data FROM records r LEFT JOIN stderr e ON e.id = r.id",
		fields:    func(r *record.Record) []any { return []any{&r.Revision, &r.Transcript, &r.StderrLog} },
	}
}

// Replay rebuilds a match from its record. It has the stderr of only those seats for which showStderr is set.
func (s *Store) Replay(ctx context.Context, match Match, showStderr [2]bool) (*replays.Replay, error) {
	return s.rebuild(ctx, match.ID, match, showStderr)
}

func (s *Store) rebuild(ctx context.Context, recordID int64, match Match, showStderr [2]bool) (*replays.Replay, error) {
	league, err := s.Rules(ctx, match.LeagueID)
	if err != nil {
		return nil, err
	}
	stored, err := recordRows().one(ctx, s.reads, "WHERE r.id = $1", recordID)
	if err != nil {
		return nil, err
	}

	header := record.Header{League: league, Seed: match.Seed, PlayedAt: match.PlayedAt}
	for _, seat := range match.Seats {
		header.Players = append(header.Players, replays.Player{Name: seat.Label()})
	}
	replay, err := stored.Replay(header, func(seat int) bool { return showStderr[seat] })
	if err != nil {
		return nil, fmt.Errorf("rebuild match %d: %w", match.ID, err)
	}
	return replay, nil
}

func (tx *transaction) addRecord(match int64, stored record.Record) error {
	err := tx.exec("INSERT INTO records (id, engine, data) VALUES ($1, $2, $3)", match, stored.Revision, stored.Transcript)
	if err != nil {
		return fmt.Errorf("add the record: %w", err)
	}
	if len(stored.StderrLog) == 0 {
		return nil
	}
	return tx.addStderrLog(match, stored.StderrLog)
}

// addStderrLog notes where the log would begin if all logs ever stored were laid end to end. From that, trimming can
// tell which logs to drop without adding up their sizes.
func (tx *transaction) addStderrLog(match int64, log []byte) error {
	size := int64(len(log))
	end, err := tx.number("UPDATE ladder SET stderr_bytes = stderr_bytes + $1 RETURNING stderr_bytes", size)
	if err != nil {
		return fmt.Errorf("count the stderr log's bytes: %w", err)
	}
	if err := tx.exec("INSERT INTO stderr (id, begins, data) VALUES ($1, $2, $3)", match, end-size, log); err != nil {
		return fmt.Errorf("add the stderr log: %w", err)
	}
	return tx.trimStderrLogs()
}

// trimStderrLogs drops the oldest until the rest are within the limit.
func (tx *transaction) trimStderrLogs() error {
	if err := tx.exec("DELETE FROM stderr WHERE begins < (SELECT stderr_bytes - stderr_limit FROM ladder)"); err != nil {
		return fmt.Errorf("drop the oldest stderr logs: %w", err)
	}
	return nil
}
