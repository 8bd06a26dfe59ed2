package store

import "context"

// MaxFinalGames limits a final, over all its leagues.
const MaxFinalGames = 10_000_000

// A Final is a round robin in each league, among the versions that played when it began.
type Final struct {
	ID int64 `json:"-"`
	// Games is how many each two finalists play.
	Games  int     `json:"games"`
	Seed   int64   `json:"seed,string"`
	Groups []Group `json:"groups"`
	// Scheduled counts the fixtures that have become tasks.
	Scheduled int64 `json:"-"`
}

// A Group is one league's finalists, its boss first.
type Group struct {
	League    int64      `json:"league"`
	Name      string     `json:"name"`
	Finalists []Finalist `json:"finalists"`
}

// A Finalist is an entrant as it was when a final began.
type Finalist struct {
	Entrant int64  `json:"entrant"`
	Name    string `json:"name"`
	Version int64  `json:"version"`
	Number  int    `json:"number"`
	// Withdrawn is set if the entrant was removed before the ladder was opened again. It is never undone.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

func (f *Final) fields() []any { return []any{jsonInto{f}, &f.ID, &f.Scheduled} }

// Pairings counts those of one round.
func (g Group) Pairings() int64 { return int64(len(g.Finalists)) * int64(len(g.Finalists)-1) / 2 }

// Pairings counts those of one round, over all groups.
func (f Final) Pairings() (count int64) {
	for _, group := range f.Groups {
		count += group.Pairings()
	}
	return count
}

// StartFinal closes submissions and stores the final that draw makes of the entrants.
func (s *Store) StartFinal(ctx context.Context, draw func([]Entrant) Final) (final Final, err error) {
	err = s.write(ctx, func(w *write) error {
		entrants, err := all[Entrant](w.ctx, w.tx, selectEntrants+"ORDER BY e.id")
		final = draw(entrants)
		switch games := final.Pairings() * int64(final.Games); {
		case err != nil:
			return err
		case w.number("SELECT final_id FROM ladder") != 0:
			return refuse("there is a final already; opening the ladder ends it")
		case w.number("SELECT count(*) FROM tasks WHERE league_id = 0") > 0:
			return &Refusal{"submissions are still building; close submissions, and try again when they are done", true}
		case games == 0:
			return refuse("nobody has a bot to play a final with")
		case games > MaxFinalGames:
			return refuse("the final would have %d games, and the limit is %d", games, MaxFinalGames)
		}
		final.ID = w.nextID("finals")
		w.exec("INSERT INTO finals (id, plan) VALUES ($1, $2)", final.ID, w.json(final))
		w.exec("UPDATE ladder SET closed = 1, paused = 0, final_id = $1", final.ID)
		w.exec("DELETE FROM tasks")
		w.changeRoster()
		return nil
	})
	return final, err
}

// withdraw takes an entrant out of the current final, if there is one.
func (w *write) withdraw(entrant int64) error {
	current, err := all[Final](w.ctx, w.tx, "SELECT plan, id, scheduled FROM finals WHERE id = (SELECT final_id FROM ladder)")
	for _, final := range current {
		for _, group := range final.Groups {
			for i, finalist := range group.Finalists {
				group.Finalists[i].Withdrawn = finalist.Withdrawn || finalist.Entrant == entrant
			}
		}
		w.exec("UPDATE finals SET plan = $1 WHERE id = $2", w.json(final), final.ID)
	}
	return err
}

// Finals lists all, the first first.
func (s *Store) Finals(ctx context.Context) ([]Final, error) {
	return all[Final](ctx, s.reads, "SELECT plan, id, scheduled FROM finals ORDER BY id")
}
