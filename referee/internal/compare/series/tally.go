package series

import (
	"math"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

const (
	// maxHistory bounds the points of a pairing's chart.
	maxHistory = 200
	// maxFaults bounds the faults that a report lists one by one.
	maxFaults = 1000
	// pairOutcomes is the number of totals that a pair of games can have: from 0 to 4 half points.
	pairOutcomes = 2*win + 1
)

// A tally adds up games. It counts pairs in the order of their seeds, however they finish. So its totals do not depend
// on the number of jobs, and quick games cannot sway a test.
type tally struct {
	plan     *Plan
	pairings [][2]int
	// duels has an entry for each pairing, and bots one for each of the plan's Bots.
	duels  []duel
	bots   []botTotals
	faults []faultyGame
	// gameData has the numbers that the bots logged about the games.
	gameData botdata.Totals
	// pool stays empty outside a gauntlet.
	pool pool
	// early holds, by number, the games that must wait for an earlier one before they are counted.
	early map[int]*record
	// onCount, if set, sees each game as it is counted.
	onCount func(*record, fixture)
}

// A duel is one pairing's totals, from the side of its first bot.
type duel struct {
	pairs int
	// outcomes counts the pairs by their half points.
	outcomes stats.Counts
	bySeat   [2]Outcomes
	// alikePairs counts those in which each bot gave the answers that the other gave in the same seat.
	alikePairs int
	// llr is the log-likelihood ratio of the SPRT. It stays 0 without one.
	llr float64
	// history has one point for every stride pairs.
	history []Point
	stride  int
}

type botTotals struct {
	games        int
	halfPoints   int
	turns        int
	counters     map[string]int
	faults       map[game.Cause]int
	microseconds stats.Histogram
	slowestMS    float64
	data         botdata.Totals
	linesLeftOut int
}

type faultyGame struct {
	fault  game.Fault
	number int
	replay string
}

func newTally(plan *Plan) *tally {
	t := &tally{plan: plan, pairings: plan.pairings(), early: map[int]*record{}}
	for range t.pairings {
		t.duels = append(t.duels, duel{outcomes: make(stats.Counts, pairOutcomes), stride: 1})
	}
	for range plan.Bots {
		t.bots = append(t.bots, botTotals{
			counters:     map[string]int{},
			faults:       map[game.Cause]int{},
			microseconds: stats.Histogram{},
		})
	}
	return t
}

// fixture reads only what never changes, so it needs no lock.
func (t *tally) fixture(number int) fixture { return t.plan.fixture(t.pairings, number) }

func (t *tally) plannedGames() int { return t.plan.Games * len(t.pairings) }

func (t *tally) countedGames() int {
	games := 0
	for i := range t.duels {
		games += t.duels[i].games()
	}
	return games
}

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
		t.countPair(d, first)
	}
}

// countPair counts the game numbered first, and the one after it.
func (t *tally) countPair(d *duel, first int) {
	if t.early[first].hasSameAnswers(t.early[first+1]) {
		d.alikePairs++
	}
	total := 0
	// The pairing's first bot has seat 0 in the first game, and seat 1 in the second.
	for seat := range d.bySeat {
		finished := t.early[first+seat]
		delete(t.early, finished.Game)
		t.countGame(finished)
		d.bySeat[seat].add(finished.halfPoints(seat))
		total += finished.halfPoints(seat)
	}
	if t.plan.isGauntlet() {
		t.pool.add(d.pairs, total)
		t.pool.closeBefore(t.firstOpenRound())
	}
	d.outcomes[total]++
	d.pairs++
	if t.plan.SPRT != nil {
		d.llr = t.plan.SPRT.LLR(d.outcomes)
	}
	d.extendHistory()
}

func (t *tally) countGame(finished *record) {
	played := t.fixture(finished.Game)
	for seat, bot := range played.bots {
		t.bots[bot].add(finished, seat)
	}
	t.gameData.Add(finished.AboutGame)
	for _, fault := range finished.Result.Faults {
		faultsByKind := t.bots[played.bots[fault.Seat]].faults
		faultsByKind[fault.Kind]++
		// Once the list is full, only a bot's first fault of a kind still gets in.
		if len(t.faults) < maxFaults || faultsByKind[fault.Kind] == 1 {
			t.faults = append(t.faults, faultyGame{fault: fault, number: finished.Game, replay: finished.Replay})
		}
	}
	if t.onCount != nil {
		t.onCount(finished, played)
	}
}

func (b *botTotals) add(finished *record, seat int) {
	b.games++
	b.halfPoints += finished.halfPoints(seat)
	b.turns += finished.Result.Turn
	for name, count := range finished.Result.Counters[seat] {
		b.counters[name] += count
	}
	b.data.Add(finished.Player(seat))
	b.linesLeftOut += finished.LinesLeftOut(seat)
	b.microseconds.Merge(finished.Microseconds[seat])
	b.slowestMS = max(b.slowestMS, finished.SlowestMS[seat])
}

func (d *duel) games() int { return 2 * d.pairs }

func (d *duel) isDecided() bool { return math.Abs(d.llr) >= stats.Bound }

func (d *duel) latestPoint() Point {
	estimate := d.outcomes.Estimate()
	return Point{Games: d.games(), Elo: estimate.Elo, Low: estimate.Low, High: estimate.High}
}

// extendHistory adds a point if one is due. When the history is full, it drops every second point.
func (d *duel) extendHistory() {
	if d.pairs%d.stride == 0 {
		d.history = append(d.history, d.latestPoint())
	}
	if len(d.history) == maxHistory {
		d.stride *= 2
		d.history = slices.DeleteFunc(d.history, func(point Point) bool {
			pairs := point.Games / 2
			return pairs%d.stride != 0
		})
	}
}
