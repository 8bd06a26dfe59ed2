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

// mostBuilding keeps one entrant's builds from filling the queue.
const mostBuilding = 3

// A Version is one submission, or one command.
type Version struct {
	ID        int64     `json:"id"`
	EntrantID int64     `json:"-"`
	Entrant   string    `json:"entrant"`
	Number    int       `json:"number"`
	State     string    `json:"state"`
	Language  string    `json:"language,omitempty"`
	CreatedAt time.Time `json:"created_at"`

	// These are for the owner and the operator alone. Log has the compiler's words.
	Filename string `json:"filename,omitempty"`
	Command  string `json:"command,omitempty"`
	Log      string `json:"log,omitempty"`
}

const selectVersions = `SELECT v.id, v.entrant_id, e.name, v.number, v.state, v.language, v.created_at, v.filename, v.command, v.log
	FROM versions v JOIN entrants e ON e.id = v.entrant_id `

func (v *Version) fields() []any {
	return []any{&v.ID, &v.EntrantID, &v.Entrant, &v.Number, &v.State, &v.Language, timeInto{&v.CreatedAt}, &v.Filename, &v.Command, &v.Log}
}

func (w *write) addVersion(entrant int64, v Version, source []byte) int64 {
	id, number := w.nextID("versions"), w.number("SELECT max(number) FROM versions WHERE entrant_id = $1", entrant)+1
	w.exec(`INSERT INTO versions (id, entrant_id, number, state, language, filename, command, created_at, source)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`, id, entrant, number, v.State, v.Language, v.Filename, v.Command, time.Now().UnixMilli(), source)
	return id
}

// field makes a version its entrant's player, unless a later one has built sooner.
func (w *write) field(version int64) {
	entrant := w.number("SELECT entrant_id FROM versions WHERE id = $1", version)
	if old := w.number("SELECT version_id FROM entrants WHERE id = $1", entrant); old < version {
		w.exec("UPDATE entrants SET version_id = $1 WHERE id = $2", version, entrant)
		w.exec("DELETE FROM tasks WHERE league_id <> 0 AND final_id = 0 AND $1 IN (version0, version1)", old)
		w.changeRoster()
	}
}

// A Submission is a source file that is offered.
type Submission struct {
	Entrant            int64
	Language, Filename string
	Source             []byte
}

// Submit stores a version together with the task of building it. An entrant may do so only so often an hour.
func (s *Store) Submit(ctx context.Context, sub Submission, perHour int) (id int64, err error) {
	err = s.write(ctx, func(w *write) error {
		const own = "SELECT count(*) FROM versions WHERE entrant_id = $1 AND "
		switch {
		case w.number("SELECT closed FROM ladder") != 0:
			return refuse("submissions are closed")
		case w.number("SELECT count(*) FROM entrants WHERE id = $1 AND kind = $2 AND removed = 0", sub.Entrant, Person) == 0:
			return refuse("this entrant takes no submissions")
		case w.number(own+"created_at > $2", sub.Entrant, time.Now().Add(-time.Hour).UnixMilli()) >= int64(perHour):
			return &Refusal{fmt.Sprintf("the limit is %d submissions an hour", perHour), true}
		case w.number(own+"state = $2", sub.Entrant, Building) >= mostBuilding:
			return &Refusal{fmt.Sprintf("%d earlier submissions are still building", mostBuilding), true}
		}
		id = w.addVersion(sub.Entrant, Version{State: Building, Language: sub.Language, Filename: sub.Filename}, sub.Source)
		s.addTasks(w, []Task{{Versions: [2]int64{id, 0}}})
		return nil
	})
	return id, err
}

// FinishBuild settles a build's task, if it is still owed. A build with a log has failed.
func (s *Store) FinishBuild(ctx context.Context, task Task, log string) error {
	return s.write(ctx, func(w *write) error {
		switch version := task.Versions[0]; {
		case !w.settle(task):
		case log != "":
			w.exec("UPDATE versions SET state = $1, log = $2 WHERE id = $3", Failed, storable(log), version)
		default:
			w.exec("UPDATE versions SET state = $1 WHERE id = $2", Ready, version)
			w.field(version)
		}
		return nil
	})
}

// Version returns one, with its private parts.
func (s *Store) Version(ctx context.Context, id int64) (Version, error) {
	return one[Version](ctx, s.reads, selectVersions+"WHERE v.id = $1", id)
}

// Versions lists an entrant's below an ID, the newest first.
func (s *Store) Versions(ctx context.Context, entrant, before int64, limit int) ([]Version, error) {
	return all[Version](ctx, s.reads, selectVersions+"WHERE v.entrant_id = $1 AND v.id < $2 ORDER BY v.number DESC LIMIT $3", entrant, before, limit)
}

type blob []byte

func (b *blob) fields() []any { return []any{(*[]byte)(b)} }

// Source returns a submission's file.
func (s *Store) Source(ctx context.Context, version int64) ([]byte, error) {
	return one[blob](ctx, s.reads, "SELECT source FROM versions WHERE id = $1 AND source IS NOT NULL", version)
}
