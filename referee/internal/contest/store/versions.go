package store

import (
	"context"
	"fmt"
	"time"
)

// The states of a version.
const (
	Building = "building"
	Ready    = "ready"
	Failed   = "failed"
)

// A Version is one submission, or one command.
type Version struct {
	ID        int64  `json:"id"`
	EntrantID int64  `json:"-"`
	Entrant   string `json:"entrant"`
	// Number is its place among the entrant's versions, from 1.
	Number    int       `json:"number"`
	State     string    `json:"state"`
	Language  string    `json:"language,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	// PracticeOnly is set if it was submitted not to replace the version that plays.
	PracticeOnly bool `json:"practice_only,omitempty"`

	// These are for the owner and the operator alone. Log says why it failed to build, or what ended its
	// trial game early.
	Filename string `json:"filename,omitempty"`
	Command  string `json:"command,omitempty"`
	Log      string `json:"log,omitempty"`
	// TrialID is that of its trial game, or 0. TrialVerdict says in a sentence how that ended.
	TrialID      int64  `json:"trial_id,omitempty"`
	TrialVerdict string `json:"trial_verdict,omitempty"`
}

func versionRows() rowType[Version] {
	return rowType[Version]{
		name: "the versions",
		selection: `
			SELECT v.id, v.entrant_id, e.name, v.number, v.state, v.language, v.created_at, v.practice_only,
				v.filename, v.command, v.log, v.trial_id, v.trial_verdict
			FROM versions v JOIN entrants e ON e.id = v.entrant_id`,
		fields: func(v *Version) []any {
			return []any{
				&v.ID, &v.EntrantID, &v.Entrant, &v.Number, &v.State, &v.Language, timeField(&v.CreatedAt), &v.PracticeOnly,
				&v.Filename, &v.Command, &v.Log, &v.TrialID, &v.TrialVerdict,
			}
		},
	}
}

func sourceRows() rowType[[]byte] {
	return rowType[[]byte]{
		name:      "the source",
		selection: "SELECT source FROM versions",
		fields:    func(source *[]byte) []any { return []any{source} },
	}
}

// Version returns one, with its private fields.
func (s *Store) Version(ctx context.Context, id int64) (Version, error) {
	return versionRows().one(ctx, s.reads, "WHERE v.id = $1", id)
}

// VersionNumbered returns an entrant's version by its number.
func (s *Store) VersionNumbered(ctx context.Context, entrant, number int64) (Version, error) {
	version, err := versionRows().one(ctx, s.reads, "WHERE v.entrant_id = $1 AND v.number = $2", entrant, number)
	if err != nil {
		return Version{}, fmt.Errorf("version %d: %w", number, err)
	}
	return version, nil
}

// VersionsInUse returns the IDs of those that play, that are in the queue, or that are their entrant's newest.
func (s *Store) VersionsInUse(ctx context.Context) ([]int64, error) {
	rows := rowType[int64]{
		name: "the versions in use",
		selection: `
			SELECT version_id FROM entrants WHERE removed = 0
			UNION SELECT version0 FROM tasks
			UNION SELECT version1 FROM tasks
			UNION SELECT max(v.id) FROM versions v JOIN entrants e ON e.id = v.entrant_id
				WHERE e.removed = 0 GROUP BY e.id`,
		fields: func(id *int64) []any { return []any{id} },
	}
	return rows.all(ctx, s.reads, "")
}

// Versions lists those of an entrant whose ID is less than before, the newest first.
func (s *Store) Versions(ctx context.Context, entrant, before int64, limit int) ([]Version, error) {
	return versionRows().all(ctx, s.reads,
		"WHERE v.entrant_id = $1 AND v.id < $2 ORDER BY v.number DESC LIMIT $3", entrant, before, limit)
}

// Source returns a submission's file, or [ErrNotFound] for a command.
func (s *Store) Source(ctx context.Context, version int64) ([]byte, error) {
	return sourceRows().one(ctx, s.reads, "WHERE id = $1 AND source IS NOT NULL", version)
}

// addVersion stores a version with the next ID and its entrant's next number, and returns the ID.
func (tx *transaction) addVersion(version Version, source []byte) (int64, error) {
	id, err := tx.nextID("versions")
	if err != nil {
		return 0, err
	}
	lastNumber, err := tx.number("SELECT max(number) FROM versions WHERE entrant_id = $1", version.EntrantID)
	if err != nil {
		return 0, fmt.Errorf("number the version: %w", err)
	}
	err = tx.exec(`
		INSERT INTO versions (id, entrant_id, number, state, language, filename, command, created_at, source, practice_only)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
		id, version.EntrantID, lastNumber+1, version.State, version.Language, version.Filename, version.Command,
		time.Now().UnixMilli(), source, toInteger(version.PracticeOnly))
	if err != nil {
		return 0, fmt.Errorf("add the version: %w", err)
	}
	return id, nil
}

// Activate makes a version the one that its entrant plays with. It keeps the games that it has played in their league.
func (s *Store) Activate(ctx context.Context, version Version) error {
	if version.State != Ready {
		return refuse("version %d is %s, and only one that is ready can play", version.Number, version.State)
	}
	return s.write(ctx, "choose the version that plays", func(tx *transaction) error {
		const mayBeLate = false
		if err := tx.checkMaySubmit(version.EntrantID, mayBeLate); err != nil {
			return err
		}
		return tx.activate(version.EntrantID, version.ID)
	})
}

func (tx *transaction) activeVersion(entrant int64) (int64, error) {
	active, err := tx.number("SELECT version_id FROM entrants WHERE id = $1", entrant)
	if err != nil {
		return 0, fmt.Errorf("find the version that plays: %w", err)
	}
	return active, nil
}

func (tx *transaction) activate(entrant, version int64) error {
	active, err := tx.activeVersion(entrant)
	if err != nil || active == version {
		return err
	}
	if err := tx.exec("UPDATE entrants SET version_id = $1 WHERE id = $2", version, entrant); err != nil {
		return fmt.Errorf("replace the version that plays: %w", err)
	}
	if err := tx.exec("DELETE FROM tasks WHERE "+isOrdinaryPair+" AND $1 IN (version0, version1)", active); err != nil {
		return fmt.Errorf("drop the old version's pairs: %w", err)
	}
	return tx.noteRosterChange()
}
