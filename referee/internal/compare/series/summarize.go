package series

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// report sums up all the games so far. Its paths of replays start with replayDir.
func (t *tally) report(replayDir string, ratios []stats.Ratio) *Report {
	report := t.summarize(replayDir, ratios)
	report.Complete = t.isComplete()
	return report
}

// firstOpenPairing falls back on the first of all, once the series is complete.
func (t *tally) firstOpenPairing() Pairing {
	return t.pairing(max(t.firstOpen(), 0), t.plan.names())
}

func (s *sums) summarize(replayDir string, ratios []stats.Ratio) *Report {
	report := &Report{
		League:      s.plan.League.Name,
		Seed:        s.plan.Seed,
		Games:       s.countedGames(),
		Faults:      s.listFaults(replayDir),
		Losses:      s.explainLosses(),
		GameData:    s.gameData.Summaries(),
		DataLeftOut: s.gameData.LeftOut,
	}
	names := s.plan.names()
	for i := range s.pairings {
		report.Pairings = append(report.Pairings, s.pairing(i, names))
	}
	for i, name := range names {
		report.Bots = append(report.Bots, s.bots[i].report(name, ratios))
	}
	if s.plan.RoundRobin {
		report.Ranking = rank(names, s.pairings, s.duels)
	}
	if s.plan.isGauntlet() {
		report.Pooled = s.pool.pooled(report.Pairings)
	}
	return report
}

func (s *sums) listFaults(replayDir string) []Fault {
	names := s.plan.names()
	faults := []Fault{}
	for _, faulty := range s.faults {
		played := s.fixture(faulty.number)
		fault := Fault{
			Bot:     names[played.bots[faulty.fault.Seat]],
			Fault:   faulty.fault,
			Game:    faulty.number + 1,
			Seed:    played.seed,
			Command: s.plan.playCommand(played),
		}
		if faulty.replay != "" {
			fault.Replay = filepath.Join(replayDir, faulty.replay)
		}
		faults = append(faults, fault)
	}
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.Game, b.Game) })
	return faults
}

// playCommand returns the command line that plays one game again.
func (p *Plan) playCommand(played fixture) string {
	words := []string{"referee", "play", p.Bots[played.bots[0]].Command, p.Bots[played.bots[1]].Command}
	words = append(words, p.PlayFlags...)
	words = append(words, "--seed", strconv.FormatInt(played.seed, 10))
	for i, word := range words {
		words[i] = bot.Quote(word)
	}
	return strings.Join(words, " ")
}

func (s *sums) pairing(index int, names []string) Pairing {
	d := &s.duels[index]
	pairing := Pairing{
		Bot:        names[s.pairings[index][0]],
		Opponent:   names[s.pairings[index][1]],
		Games:      d.bySeat[0].games() + d.bySeat[1].games(),
		Outcomes:   d.bySeat[0].plus(d.bySeat[1]),
		BySeat:     d.bySeat,
		Pairs:      d.outcomes,
		AlikePairs: d.alikePairs,
		Estimate:   d.outcomes.Estimate(),
		History:    append([]Point{}, d.history...),
	}
	pairing.Score = pairing.score()
	if d.pairs%d.stride != 0 {
		pairing.History = append(pairing.History, d.latestPoint())
	}
	if s.test != nil {
		pairing.SPRT = &Test{SPRT: *s.test, LLR: d.llr, Bound: stats.Bound, Accepted: d.accepted()}
	}
	pairing.Verdict = pairing.verdict()
	return pairing
}

// accepted returns the hypothesis that the SPRT has accepted, or "".
func (d *duel) accepted() string {
	switch {
	case !d.isDecided():
		return ""
	case d.llr > 0:
		return upperBound
	}
	return lowerBound
}

// fewestPairs is what a verdict needs. The interval rests on an approximation that does not hold for fewer.
const fewestPairs = 5

// WholePairs counts the pairs behind the Elo. Only under a filter can that be less than half of the games.
func (p Pairing) WholePairs() int {
	pairs := 0.0
	for _, count := range p.Pairs {
		pairs += count
	}
	return int(pairs)
}

// PairedGames counts the games of the whole pairs.
func (p Pairing) PairedGames() int { return 2 * p.WholePairs() }

func (p *Pairing) untiedPairs() int { return p.WholePairs() - int(p.Pairs[2*draw]) }

func (p *Pairing) hasEnoughPairs() bool { return p.untiedPairs() >= fewestPairs }

func (p *Pairing) verdict() string {
	if p.SPRT != nil {
		return p.testVerdict()
	}
	switch {
	case p.WholePairs() < fewestPairs && p.Games > p.PairedGames():
		return fmt.Sprintf("Too few whole pairs match to compare %s with %s.", p.Bot, p.Opponent)
	case p.WholePairs() < fewestPairs:
		return fmt.Sprintf("%d games are too few to compare %s with %s.", p.Games, p.Bot, p.Opponent)
	case p.untiedPairs() == 0:
		return p.tiedVerdict()
	case !p.hasEnoughPairs():
		return fmt.Sprintf("Too few pairs were anything but tied to tell %s and %s apart.", p.Bot, p.Opponent)
	case p.Low > 0:
		return fmt.Sprintf("%s is stronger than %s.", p.Bot, p.Opponent)
	case p.High < 0:
		return fmt.Sprintf("%s is weaker than %s.", p.Bot, p.Opponent)
	}
	return fmt.Sprintf("%d games do not tell %s and %s apart.", p.Games, p.Bot, p.Opponent)
}

// tiedVerdict is for a pairing whose pairs were all tied.
func (p *Pairing) tiedVerdict() string {
	pairs := p.WholePairs()
	if p.AlikePairs == pairs {
		return fmt.Sprintf("Every pair was tied, so %s and %s may be playing alike.", p.Bot, p.Opponent)
	}
	for seat, outcomes := range p.BySeat {
		if outcomes.Wins == pairs && p.Games == 2*pairs {
			return fmt.Sprintf("Seat %d won every game, so the games do not tell %s and %s apart.", seat, p.Bot, p.Opponent)
		}
	}
	return fmt.Sprintf("Every pair was tied, so the games do not tell %s and %s apart.", p.Bot, p.Opponent)
}

func (p *Pairing) testVerdict() string {
	switch p.SPRT.Accepted {
	case upperBound:
		return fmt.Sprintf("%s passed the test: its lead over %s is nearer %g Elo, or more, than %g.",
			p.Bot, p.Opponent, p.SPRT.Elo1, p.SPRT.Elo0)
	case lowerBound:
		return fmt.Sprintf("%s failed the test: its lead over %s is nearer %g Elo, or less, than %g.",
			p.Bot, p.Opponent, p.SPRT.Elo0, p.SPRT.Elo1)
	}
	return fmt.Sprintf("The test of %s against %s is undecided after %d games.", p.Bot, p.Opponent, p.Games)
}

func (b *botTotals) report(name string, ratios []stats.Ratio) BotReport {
	report := BotReport{
		Name:        name,
		Games:       b.games,
		Score:       mean(b.halfPoints, win*b.games),
		PerGame:     map[string]float64{"turns": mean(b.turns, b.games)},
		Ratios:      map[string]float64{},
		Faults:      b.faults,
		Data:        b.data.Summaries(),
		DataLeftOut: b.linesLeftOut + b.data.LeftOut,
		TurnMS: TurnTimes{
			Median: float64(b.microseconds.Quantile(0.5)) / microsecondsPerMS,
			P99:    float64(b.microseconds.Quantile(0.99)) / microsecondsPerMS,
			Max:    b.slowestMS,
		},
	}
	for counter, total := range b.counters {
		report.PerGame[counter] = mean(total, b.games)
	}
	for _, ratio := range ratios {
		if b.counters[ratio.Denominator] > 0 {
			report.Ratios[ratio.Name] = mean(b.counters[ratio.Numerator], b.counters[ratio.Denominator])
		}
	}
	return report
}

// mean is 0 if there is nothing to average.
func mean(total, count int) float64 { return float64(total) / float64(max(count, 1)) }
