package series

import (
	"math"
	"slices"
)

// A tally adds up games. It counts pairs in the order of their seeds, however they finish. So its totals do not depend
// on the number of jobs, and quick games cannot sway a test.
type tally struct {
	*sums
	// early holds, by number, the games that must wait for an earlier one before they are counted.
	early map[int]*record
	// selected has the games that match the inquiry's filter. It is nil if there is none.
	selected *sums
	inquiry  *inquiry
}

func newTally(plan *Plan) *tally {
	return &tally{sums: newSums(plan, plan.SPRT), early: map[int]*record{}, inquiry: &inquiry{names: plan.names()}}
}

// ask must come before any game is added.
func (t *tally) ask(inquiry *inquiry) {
	t.inquiry = inquiry
	if inquiry.filter != nil {
		t.selected = newSums(t.plan, nil)
		t.selected.where = inquiry.filter.String()
	}
}

// shown returns the games that the user asked for.
func (t *tally) shown() *sums {
	if t.selected != nil {
		return t.selected
	}
	return t.sums
}

func (t *tally) plannedGames() int { return t.plan.Games * len(t.pairings) }

func (t *tally) isOpen(d *duel) bool { return !d.isDecided() && d.games() < t.plan.Games }

// firstOpen returns the index of the first pairing that needs more games, or -1.
func (t *tally) firstOpen() int {
	return slices.IndexFunc(t.duels, func(d duel) bool { return t.isOpen(&d) })
}

func (t *tally) isComplete() bool { return t.firstOpen() < 0 }

// firstOpenRound is the earliest round that some pairing has yet to count.
func (t *tally) firstOpenRound() int {
	first := math.MaxInt
	for i := range t.duels {
		if d := &t.duels[i]; t.isOpen(d) {
			first = min(first, d.pairs)
		}
	}
	return first
}

// needs reports whether a game is still to be played.
func (t *tally) needs(number int) bool {
	wanted := t.fixture(number)
	d := &t.duels[wanted.pairing]
	isPlayed := wanted.round < d.pairs || t.early[number] != nil
	return number < t.plannedGames() && t.isOpen(d) && !isPlayed
}

// add takes a game, and counts every pair of its pairing that no longer has to wait.
func (t *tally) add(finished *record) {
	if !t.needs(finished.Game) {
		return
	}
	t.early[finished.Game] = finished

	pairing := t.fixture(finished.Game).pairing
	d := &t.duels[pairing]
	for t.isOpen(d) {
		first := 2 * (d.pairs*len(t.pairings) + pairing)
		if t.early[first] == nil || t.early[first+1] == nil {
			return
		}
		t.release(first)
	}
}

// release counts the game numbered first, and the one after it.
func (t *tally) release(first int) {
	games := [2]*record{t.early[first], t.early[first+1]}
	delete(t.early, first)
	delete(t.early, first+1)
	played := t.fixture(first)
	t.countPair(played, games)

	if t.selected != nil {
		for i, finished := range games {
			if !t.inquiry.matches(finished, t.fixture(finished.Game)) {
				games[i] = nil
			}
		}
		t.selected.countPair(played, games)
	}
	if t.plan.isGauntlet() {
		firstOpenRound := t.firstOpenRound()
		t.pool.closeBefore(firstOpenRound)
		t.shown().pool.closeBefore(firstOpenRound)
	}
}
