package board

import (
	"math/rand/v2"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/ladder/store"
)

// DrawFinal makes a final of those who have a bot now, and their bosses.
func DrawFinal(leagues []store.League, entrants []store.Entrant, games int, seed int64) store.Final {
	final := store.Final{Games: games, Seed: seed}
	for i, members := range (&Board{leagues: leagues}).members(entrants) {
		league := leagues[i]
		group := store.Group{League: league.ID, Name: league.Rules.Name, Finalists: []store.Finalist{{Name: league.BossName, Version: league.BossVersion}}}
		for _, e := range members {
			group.Finalists = append(group.Finalists, store.Finalist{Entrant: e.ID, Name: e.Name, Version: e.Version, Number: e.Number})
		}
		final.Groups = append(final.Groups, group)
	}
	return final
}

func (b *Board) final(id int64) *store.Final {
	if i := slices.IndexFunc(b.finals, func(f store.Final) bool { return f.ID == id }); i >= 0 {
		return &b.finals[i]
	}
	return nil
}

// NextFixtures returns up to so many more pairs of a final, and how far they take its schedule.
func (b *Board) NextFixtures(id int64, most int) (pairs []store.Task, from, to int64) {
	final := b.final(id)
	for to = final.Scheduled; len(pairs) < most && to < final.Pairings()*int64(final.Games/2); to++ {
		pair := fixture(final, to)
		if out := b.table(tableKey{pair.League, id}).withdrawn; !out[pair.Versions[0]] && !out[pair.Versions[1]] {
			pairs = append(pairs, pair)
		}
	}
	return pairs, final.Scheduled, to
}

// Scheduled notes that a final's fixtures up to a number are queued.
func (b *Board) Scheduled(id, to int64) { b.final(id).Scheduled = to }

// fixture numbers the pairs so that all meet all on one seed before the next.
func fixture(final *store.Final, number int64) store.Task {
	round, rest, group := number/final.Pairings(), number%final.Pairings(), 0
	for ; rest >= final.Groups[group].Pairings(); group++ {
		rest -= final.Groups[group].Pairings()
	}
	// Everyone meets the next in a ring, then the next but one, so the counts stay level all along.
	ring := final.Groups[group].Finalists
	size := int64(len(ring))
	return store.Task{
		League: final.Groups[group].League, Final: final.ID, Seed: int64(rand.NewPCG(uint64(final.Seed), uint64(round)).Uint64() >> 24),
		Versions: [2]int64{ring[rest%size].Version, ring[(rest%size+1+rest/size)%size].Version},
	}
}
