package arena

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
)

// listedFaults is how many of a bot's latest faults its report has.
const listedFaults = 5

// A BotReport is about the games of one bot.
type BotReport struct {
	store.ArenaBot
	League string     `json:"league"`
	Where  *Selection `json:"where,omitempty"`
	board.Record
	// Opponents start with the one to which it has lost most.
	Opponents []Opponent `json:"opponents"`
	// Data and GameData are what it logged about itself, and what either bot logged about the games.
	Data     map[string]botdata.Summary `json:"pdata,omitempty"`
	GameData map[string]botdata.Summary `json:"tdata,omitempty"`
	// FaultCount counts all its faults, and Faults lists the latest.
	FaultCount int     `json:"faults"`
	Faults     []Fault `json:"latest_faults"`
	// Study is nil if it has lost no game.
	Study *losses.Study `json:"why_lost,omitempty"`
	// CanTrack is true if asking for tracking would add to the study.
	CanTrack bool `json:"-"`

	arena *Arena
}

// An Opponent is a bot's record against one other.
type Opponent struct {
	Name string `json:"name"`
	board.Record
	// Pairs counts those of which both games are in the report. In a tied one, each bot got one point.
	Pairs     int `json:"pairs"`
	TiedPairs int `json:"tied_pairs"`
}

// A Fault is one game that a bot lost by failing. Its Stderr is only the line that names the error.
type Fault struct {
	Game     int    `json:"game"`
	Opponent string `json:"opponent"`
	game.Fault
}

// Report reads all the games of a bot, and sees them from its side.
func (a *Arena) Report(ctx context.Context, name string, question filter.Question) (*BotReport, error) {
	if name == "" {
		return nil, fmt.Errorf("a bot's name is never empty: %w", store.ErrNotFound)
	}
	q, err := a.newInquiry(ctx, name, question)
	if err != nil {
		return nil, err
	}
	tally := botTally{opponents: map[string]*Opponent{}, halfPairs: map[pairKey]facts.Game{}}
	report := &BotReport{ArenaBot: *q.subject, League: a.League.Rules.Name, Faults: []Fault{}, arena: a}
	for selected, err := range q.games(ctx) {
		if err != nil {
			return nil, err
		}
		tally.add(selected.Game)
		report.noteFaults(selected.Game)
	}

	report.Record = tally.record
	report.Where = q.selection(report.Games)
	report.Opponents = tally.listOpponents()
	report.Data = tally.data.Summaries()
	report.GameData = tally.gameData.Summaries()
	report.CanTrack = a.observer().Track != nil && !q.needsTracking
	if report.Losses > 0 {
		report.Study = report.study(tally.analyse())
	}
	return report, nil
}

func (r *BotReport) noteFaults(played facts.Game) {
	for _, fault := range played.Result.Faults {
		if fault.Seat != played.Seat {
			continue
		}
		r.FaultCount++
		if len(r.Faults) < listedFaults {
			r.Faults = append(r.Faults, Fault{Game: played.Number, Opponent: played.Names[1-played.Seat], Fault: fault})
		}
	}
}

func (r *BotReport) study(analysed losses.Report) *losses.Study {
	study := &losses.Study{Bot: r.Name, Opponent: r.Opponents[0].Name, Report: analysed}
	if len(r.Opponents) > 1 {
		study.Opponent = fmt.Sprintf("its %d opponents", len(r.Opponents))
	}
	if r.Where != nil {
		study.Scope = "(" + r.Where.Expression + ")"
	}
	return study
}

// A botTally adds up games from the side of one bot.
type botTally struct {
	record    board.Record
	opponents map[string]*Opponent
	data      botdata.Totals
	gameData  botdata.Totals
	analysis  losses.Analysis
	// halfPairs has the games whose pair's other game has not come yet. The analysis takes both at once.
	halfPairs map[pairKey]facts.Game
}

type pairKey struct {
	opponent string
	seed     int64
}

// recordOf returns the record of one game, for one seat.
func recordOf(result game.Result, seat int) board.Record {
	switch {
	case result.Winner == nil:
		return board.Record{Games: 1, Draws: 1}
	case *result.Winner == seat:
		return board.Record{Games: 1, Wins: 1}
	}
	return board.Record{Games: 1, Losses: 1}
}

func (t *botTally) add(played facts.Game) {
	name := played.Names[1-played.Seat]
	if t.opponents[name] == nil {
		t.opponents[name] = &Opponent{Name: name}
	}
	opponent := t.opponents[name]
	outcome := recordOf(played.Result, played.Seat)
	t.record = t.record.Plus(outcome)
	opponent.Record = opponent.Plus(outcome)
	t.data.Add(played.Numbers.Player(played.Seat))
	t.gameData.Add(played.Numbers.AboutGame)

	key := pairKey{opponent: name, seed: played.Seed}
	other, isSecond := t.halfPairs[key]
	if !isSecond {
		t.halfPairs[key] = played
		return
	}
	delete(t.halfPairs, key)
	t.analysis.Add(other, played)
	opponent.Pairs++
	if outcome.Plus(recordOf(other.Result, other.Seat)).Points() == 1 {
		opponent.TiedPairs++
	}
}

// analyse first adds the games whose pair has no other.
func (t *botTally) analyse() losses.Report {
	byNumber := func(a, b facts.Game) int { return cmp.Compare(a.Number, b.Number) }
	for _, alone := range slices.SortedFunc(maps.Values(t.halfPairs), byNumber) {
		t.analysis.Add(alone)
	}
	return t.analysis.Report(1)
}

func (t *botTally) listOpponents() []Opponent {
	opponents := []Opponent{}
	for _, name := range slices.Sorted(maps.Keys(t.opponents)) {
		opponents = append(opponents, *t.opponents[name])
	}
	slices.SortStableFunc(opponents, func(a, b Opponent) int { return cmp.Compare(b.Losses, a.Losses) })
	return opponents
}
