package series

import (
	"math"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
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

// sums are the totals of some games of a series: all of them, or those that match a filter.
type sums struct {
	plan     *Plan
	pairings [][2]int
	names    []string
	// where is the filter's expression, or empty.
	where string
	// test is nil if there is no SPRT, or if it does not run on these games.
	test *stats.SPRT
	// duels has an entry for each pairing, and bots one for each of the plan's Bots.
	duels  []duel
	bots   []botTotals
	faults []faultyGame
	// gameData has the numbers that the bots logged about the games.
	gameData botdata.Totals
	// pool stays empty outside a gauntlet.
	pool pool
	// analyses has an entry for each of the first bot's pairings, which come before any other.
	analyses []losses.Analysis
	// onCount, if set, sees each game as it is counted.
	onCount func(*record, fixture)
}

// A duel is one pairing's totals, from the side of its first bot.
type duel struct {
	// pairs counts the whole ones. Under a filter, bySeat also has games whose partners were left out.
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

func newSums(plan *Plan, test *stats.SPRT) *sums {
	s := &sums{plan: plan, pairings: plan.pairings(), names: plan.names(), test: test}
	s.analyses = make([]losses.Analysis, len(plan.Bots)-1)
	for range s.pairings {
		s.duels = append(s.duels, duel{outcomes: make(stats.Counts, pairOutcomes), stride: 1})
	}
	for range plan.Bots {
		s.bots = append(s.bots, botTotals{
			counters:     map[string]int{},
			faults:       map[game.Cause]int{},
			microseconds: stats.Histogram{},
		})
	}
	return s
}

// fixture reads only what never changes, so it needs no lock.
func (s *sums) fixture(number int) fixture { return s.plan.fixture(s.pairings, number) }

func (s *sums) countedGames() int {
	games := 0
	for i := range s.duels {
		games += s.duels[i].bySeat[0].games() + s.duels[i].bySeat[1].games()
	}
	return games
}

// countPair takes the games of a pair, with nil for one that is left out. Only a whole pair adds to the Elo.
func (s *sums) countPair(played fixture, games [2]*record) {
	d := &s.duels[played.pairing]
	total := 0
	// The pairing's first bot has seat 0 in the first game, and seat 1 in the second.
	for seat, finished := range games {
		if finished != nil {
			s.countGame(finished)
			d.bySeat[seat].add(finished.halfPoints(seat))
			total += finished.halfPoints(seat)
		}
	}
	s.studyPair(played.pairing, games)
	if games[0] == nil || games[1] == nil {
		return
	}

	if games[0].hasSameAnswers(games[1]) {
		d.alikePairs++
	}
	if s.plan.isGauntlet() {
		s.pool.add(played.round, total)
	}
	d.outcomes[total]++
	d.pairs++
	if s.test != nil {
		d.llr = s.test.LLR(d.outcomes)
	}
	d.extendHistory()
}

func (s *sums) countGame(finished *record) {
	played := s.fixture(finished.Game)
	for seat, bot := range played.bots {
		s.bots[bot].add(finished, seat)
	}
	s.gameData.Add(finished.AboutGame)
	for _, fault := range finished.Result.Faults {
		faultsByKind := s.bots[played.bots[fault.Seat]].faults
		faultsByKind[fault.Kind]++
		// Once the list is full, only a bot's first fault of a kind still gets in.
		if len(s.faults) < maxFaults || faultsByKind[fault.Kind] == 1 {
			s.faults = append(s.faults, faultyGame{fault: fault, number: finished.Game, replay: finished.Replay})
		}
	}
	if s.onCount != nil {
		s.onCount(finished, played)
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
