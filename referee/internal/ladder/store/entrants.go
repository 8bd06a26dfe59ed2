package store

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/periscope-referee/periscope/leagues/game"
)

// The kinds of entrant.
const (
	Person = "person"
	// Local is an operator's command.
	Local = "local"
	Boss  = "boss"
)

// An Entrant is one place in the standings.
type Entrant struct {
	ID   int64  `json:"-"`
	Name string `json:"name"`
	Kind string `json:"kind"`
	// League is empty until the entrant leaves the first.
	League string `json:"league"`
	// Version is the one that plays, or 0, and Number its place among the entrant's own.
	Version   int64     `json:"version_id,omitempty"`
	Number    int       `json:"version,omitempty"`
	Removed   bool      `json:"removed,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}

const selectEntrants = `SELECT e.id, e.name, e.kind, e.league, e.version_id, coalesce(v.number, 0), e.removed, e.created_at
	FROM entrants e LEFT JOIN versions v ON v.id = e.version_id `

func (e *Entrant) fields() []any {
	return []any{&e.ID, &e.Name, &e.Kind, &e.League, &e.Version, &e.Number, &e.Removed, timeInto{&e.CreatedAt}}
}

// keyOf makes names that look alike equal.
func keyOf(name string) string {
	return strings.ToLower(norm.NFKC.String(storable(strings.TrimSpace(name))))
}

func checkName(name string) error {
	if !regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.'-]{0,39}$`).MatchString(name) || strings.HasPrefix(keyOf(name), "boss of ") {
		return refuse("%q is no name: use up to 40 letters, digits, spaces and _.'- with a letter or digit first", game.Excerpt(name))
	}
	return nil
}

func (w *write) addEntrant(name, key, kind string) int64 {
	id := w.nextID("entrants")
	w.exec("INSERT INTO entrants (id, name, name_key, kind, created_at) VALUES ($1, $2, $3, $4, $5)", id, name, key, kind, time.Now().UnixMilli())
	w.changeRoster()
	return id
}

// enrol returns the entrant of a name, who is made if new, and comes back if removed.
func (w *write) enrol(name, kind string) (id int64, err error) {
	name = strings.TrimSpace(name)
	if err := checkName(name); err != nil {
		return 0, err
	}
	if id = w.number("SELECT id FROM entrants WHERE name_key = $1", keyOf(name)); id == 0 {
		return w.addEntrant(name, keyOf(name), kind), nil
	}
	if w.exec("UPDATE entrants SET removed = 0 WHERE id = $1 AND kind = $2", id, kind) == 0 {
		return 0, refuse("the name %q is taken by another kind of entrant", name)
	}
	w.changeRoster()
	return id, nil
}

// Invite enrols a person, and returns their token.
func (s *Store) Invite(ctx context.Context, name string) (token string, err error) {
	err = s.write(ctx, func(w *write) error {
		id, err := w.enrol(name, Person)
		if err == nil && w.number("SELECT count(*) FROM tokens WHERE entrant_id = $1", id) > 0 {
			err = refuse("%s has a token already; revoke it first to give them a new one", name)
		}
		token = w.newToken(id)
		return err
	})
	return token, err
}

// AddCommand makes a command the newest version of a local entrant.
func (s *Store) AddCommand(ctx context.Context, name, command string) error {
	return s.write(ctx, func(w *write) error {
		id, err := w.enrol(name, Local)
		w.field(w.addVersion(id, Version{State: Ready, Command: storable(command)}, nil))
		return err
	})
}

// Remove takes an entrant out of the standings, and revokes its token. Its history stays.
func (s *Store) Remove(ctx context.Context, entrant Entrant) error {
	if entrant.Kind == Boss {
		return refuse("a boss is changed in the ladder's settings")
	}
	return s.write(ctx, func(w *write) error {
		const own = "(SELECT id FROM versions WHERE entrant_id = $1)"
		w.exec("UPDATE entrants SET removed = 1 WHERE id = $1", entrant.ID)
		w.exec("DELETE FROM tokens WHERE entrant_id = $1", entrant.ID)
		w.exec("DELETE FROM tasks WHERE version0 IN "+own+" OR version1 IN "+own, entrant.ID)
		w.exec("UPDATE versions SET state = $2, log = 'The entrant was removed.' WHERE entrant_id = $1 AND state = $3", entrant.ID, Failed, Building)
		w.changeRoster()
		return w.withdraw(entrant.ID)
	})
}

// Promote moves an entrant to a league, unless its version has changed or a final has begun.
func (s *Store) Promote(ctx context.Context, version int64, league string) (moved bool, err error) {
	err = s.write(ctx, func(w *write) error {
		moved = w.exec("UPDATE entrants SET league = $1 WHERE version_id = $2 AND (SELECT final_id FROM ladder) = 0", league, version) > 0
		w.changeRoster()
		return nil
	})
	return moved, err
}

// Entrants lists all, the earliest first.
func (s *Store) Entrants(ctx context.Context) ([]Entrant, error) {
	return all[Entrant](ctx, s.reads, selectEntrants+"ORDER BY e.id")
}

// Entrant finds a name, in any letter case.
func (s *Store) Entrant(ctx context.Context, name string) (Entrant, error) {
	entrant, err := one[Entrant](ctx, s.reads, selectEntrants+"WHERE e.name_key IN ($1, $2)", keyOf(name), "boss:"+storable(name))
	if err != nil {
		err = fmt.Errorf("entrant %q: %w", game.Excerpt(name), err)
	}
	return entrant, err
}
