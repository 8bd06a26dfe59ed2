package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
)

// The kinds of entrant.
const (
	// A Person has a token, and submits source files.
	Person = "person"
	// Local is an operator's command.
	Local = "local"
	// A Boss is the bot to beat in a league.
	Boss = "boss"
)

// An Entrant is one place in the standings.
type Entrant struct {
	ID   int64  `json:"-"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// League is empty until the entrant leaves the lowest.
	League string `json:"league"`
	// Version is the ID of the version that plays, or 0. Number is its place among the entrant's versions.
	Version   int64     `json:"version_id,omitempty"`
	Number    int       `json:"version,omitempty"`
	Removed   bool      `json:"removed,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}

const (
	entrantColumns = "e.id, e.name, e.kind, e.league, e.version_id, coalesce(v.number, 0), e.removed, e.created_at"
	entrantTables  = "entrants e LEFT JOIN versions v ON v.id = e.version_id"
)

func entrantRows() rowType[Entrant] {
	return rowType[Entrant]{
		name:      "the entrants",
		selection: "SELECT " + entrantColumns + " FROM " + entrantTables,
		fields: func(e *Entrant) []any {
			return []any{&e.ID, &e.Name, &e.Kind, &e.League, &e.Version, &e.Number, &e.Removed, timeField(&e.CreatedAt)}
		},
	}
}

// Entrants lists all, the earliest first.
func (s *Store) Entrants(ctx context.Context) ([]Entrant, error) {
	return entrantRows().all(ctx, s.reads, "ORDER BY e.id")
}

// Entrant finds a name, in any letter case.
func (s *Store) Entrant(ctx context.Context, name string) (Entrant, error) {
	entrant, err := entrantRows().one(ctx, s.reads, "WHERE e.name_key IN ($1, $2)", NameKey(name), bossKey(storable(name)))
	if err != nil {
		return Entrant{}, fmt.Errorf("entrant %q: %w", game.Excerpt(name), err)
	}
	return entrant, nil
}

// Invite enrols a person, and returns their token.
func (s *Store) Invite(ctx context.Context, name string) (string, error) {
	return writeAndReturn(ctx, s, "invite an entrant", func(tx *transaction) (string, error) {
		entrant, err := tx.enrol(name, Person)
		if err != nil {
			return "", err
		}
		hasToken, err := tx.hasToken(entrant)
		if err != nil {
			return "", err
		}
		if hasToken {
			return "", refuse("%s has a token already; revoke it first to give them a new one", name)
		}
		return tx.replaceToken(entrant)
	})
}

// AddCommand makes a command the newest version of a local entrant.
func (s *Store) AddCommand(ctx context.Context, name, command string) error {
	return s.write(ctx, "add a command", func(tx *transaction) error {
		entrant, err := tx.enrol(name, Local)
		if err != nil {
			return err
		}
		version, err := tx.addVersion(Version{EntrantID: entrant, State: Ready, Command: storable(command)}, nil)
		if err != nil {
			return err
		}
		return tx.activate(entrant, version)
	})
}

// Remove takes an entrant out of the standings, and revokes its token. Its history stays.
func (s *Store) Remove(ctx context.Context, entrant Entrant) error {
	if entrant.Kind == Boss {
		return refuse("a boss is changed in the ladder's settings")
	}
	return s.write(ctx, "remove an entrant", func(tx *transaction) error {
		if err := tx.exec("UPDATE entrants SET removed = 1 WHERE id = $1", entrant.ID); err != nil {
			return err
		}
		if err := tx.revoke(entrant.ID); err != nil {
			return err
		}
		if err := tx.cancelTasksOf(entrant.ID); err != nil {
			return err
		}
		if err := tx.changeCurrentFinal(func(final *Final) { final.Withdraw(entrant.ID) }); err != nil {
			return err
		}
		return tx.noteRosterChange()
	})
}

// enrol returns the ID of the entrant who has a name. It adds one who is new, and brings back one who was removed.
func (tx *transaction) enrol(name, kind string) (int64, error) {
	name = strings.TrimSpace(name)
	if err := CheckName(name); err != nil {
		return 0, err
	}
	id, err := tx.findOrAddEntrant(name, NameKey(name), kind)
	if err != nil {
		return 0, err
	}
	isOfKind, err := tx.changesRow("UPDATE entrants SET removed = 0 WHERE id = $1 AND kind = $2", id, kind)
	if err != nil {
		return 0, fmt.Errorf("enrol the entrant: %w", err)
	}
	if !isOfKind {
		return 0, refuse("the name %q is taken by another kind of entrant", name)
	}
	if err := tx.noteRosterChange(); err != nil {
		return 0, err
	}
	return id, nil
}

// findOrAddEntrant returns the ID of the entrant who has a key. The name and the kind are used only for a new one.
func (tx *transaction) findOrAddEntrant(name, key, kind string) (int64, error) {
	id, err := tx.number("SELECT id FROM entrants WHERE name_key = $1", key)
	if err != nil {
		return 0, fmt.Errorf("look up the name: %w", err)
	}
	if id != 0 {
		return id, nil
	}

	id, err = tx.nextID("entrants")
	if err != nil {
		return 0, err
	}
	err = tx.exec("INSERT INTO entrants (id, name, name_key, kind, created_at) VALUES ($1, $2, $3, $4, $5)",
		id, name, key, kind, time.Now().UnixMilli())
	if err != nil {
		return 0, fmt.Errorf("add the entrant: %w", err)
	}
	return id, nil
}

func (tx *transaction) isEnrolledPerson(entrant int64) (bool, error) {
	people, err := tx.number("SELECT count(*) FROM entrants WHERE id = $1 AND kind = $2 AND removed = 0", entrant, Person)
	if err != nil {
		return false, fmt.Errorf("look up the entrant: %w", err)
	}
	return people > 0, nil
}

// cancelTasksOf drops the tasks of an entrant who is being removed. Others' practice games against them are played.
func (tx *transaction) cancelTasksOf(entrant int64) error {
	err := tx.exec(`
		DELETE FROM tasks
		WHERE owner_id = $1
		OR (owner_id = 0 AND $1 IN (SELECT entrant_id FROM versions WHERE id IN (version0, version1)))`,
		entrant)
	if err != nil {
		return fmt.Errorf("drop the tasks: %w", err)
	}
	if err := tx.exec("DELETE FROM unrated_games WHERE owner_id = $1 AND cause = ''", entrant); err != nil {
		return fmt.Errorf("drop the unplayed practice games: %w", err)
	}
	err = tx.exec("UPDATE versions SET state = $1, log = $2 WHERE entrant_id = $3 AND state = $4",
		Failed, "The entrant was removed.", entrant, Building)
	if err != nil {
		return fmt.Errorf("mark the unfinished builds as failed: %w", err)
	}
	return nil
}
