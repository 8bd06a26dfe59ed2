// Package board is a ladder's judgement: ratings, standings, promotions and who plays next. It does no I/O and has no clock.
package board

import (
	"math/rand/v2"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// A Policy says how much play a version needs in a league.
type Policy struct {
	// PlacementGames come before any promotion, and before other matches.
	PlacementGames int
	// A version is settled once its interval is within Margin Elo and clear of the boss, or after MaxGames.
	Margin, MaxGames int
}

// A Board holds every result, added up.
type Board struct {
	policy  Policy
	leagues []store.League
	random  *rand.Rand

	entrants []store.Entrant
	finals   []store.Final
	tables   map[tableKey]*table
	// LastResult is the ID of the last that was added.
	LastResult int64

	// picks counts the pairs chosen, and pickedAt has that count from when each version was last chosen for.
	picks    int64
	pickedAt map[int64]int64
}

// A tableKey names a league's running table, or with a final that final's.
type tableKey struct{ league, final int64 }

// New returns a board with no entrants or results. The leagues go from the first to the top.
func New(policy Policy, leagues []store.League, random *rand.Rand) *Board {
	return &Board{policy: policy, leagues: leagues, random: random, tables: map[tableKey]*table{}, pickedAt: map[int64]int64{}}
}

func (b *Board) table(key tableKey) *table {
	if b.tables[key] == nil {
		b.tables[key] = &table{duelOf: map[[2]int64]int{}, games: map[int64]int{}}
	}
	return b.tables[key]
}

// SetRoster says who plays where.
func (b *Board) SetRoster(entrants []store.Entrant, finals []store.Final) {
	b.entrants, b.finals = entrants, finals
	for _, final := range finals {
		for _, group := range final.Groups {
			t, withdrawn := b.table(tableKey{group.League, final.ID}), map[int64]bool{}
			for _, finalist := range group.Finalists {
				if finalist.Withdrawn {
					withdrawn[finalist.Version] = true
				}
			}
			t.withdrawn, t.stale = withdrawn, t.stale || len(withdrawn) != len(t.withdrawn)
		}
	}
}

// Add counts a result. A final's games count in the running table too.
func (b *Board) Add(r store.Result) {
	b.LastResult = r.ID
	if b.table(tableKey{r.League, 0}).add(r); r.Final != 0 {
		b.table(tableKey{r.League, r.Final}).add(r)
	}
}

// Refit rates every table that has changed.
func (b *Board) Refit() {
	for _, league := range b.leagues {
		t := b.table(tableKey{league.ID, 0})
		t.fit(league.BossVersion)
	}
	for _, final := range b.finals {
		for _, group := range final.Groups {
			b.table(tableKey{group.League, final.ID}).fit(group.Finalists[0].Version)
		}
	}
}

// leagueOf returns an entrant's index in the leagues. One whose league is no longer configured is in the first.
func (b *Board) leagueOf(e store.Entrant) int {
	return max(slices.IndexFunc(b.leagues, func(l store.League) bool { return l.Rules.Name == e.League }), 0)
}

// members lists each league's entrants who have a bot, without the boss.
func (b *Board) members(entrants []store.Entrant) [][]store.Entrant {
	members := make([][]store.Entrant, len(b.leagues))
	for _, e := range entrants {
		if e.Kind != store.Boss && e.Version != 0 && !e.Removed {
			members[b.leagueOf(e)] = append(members[b.leagueOf(e)], e)
		}
	}
	return members
}

// A Promotion is an entrant who has earned the next league.
type Promotion struct {
	store.Entrant
	To string
}

// Promotions lists those who have been placed, and whose whole interval lies above their boss.
func (b *Board) Promotions() (due []Promotion) {
	for i, members := range b.members(b.entrants)[:len(b.leagues)-1] {
		t := b.table(tableKey{b.leagues[i].ID, 0})
		for _, e := range members {
			if t.records[e.Version].Games >= b.policy.PlacementGames && t.ratingOf(e.Version).Low > 0 {
				due = append(due, Promotion{e, b.leagues[i+1].Rules.Name})
			}
		}
	}
	return due
}
