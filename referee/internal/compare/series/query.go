package series

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"iter"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// A Query is a question about a series folder, with what it takes to answer that.
type Query struct {
	filter.Question
	// RatiosOf and ObserverOf are asked about the game that the folder turns out to hold.
	RatiosOf   func(game string) []stats.Ratio
	ObserverOf func(game string) facts.Observer
	// ReplayDir is put before the names of replays. If it is empty, their paths are relative to the folder.
	ReplayDir string
	// CSV, if set, is a file that gets one row for each game that matches.
	CSV string
}

func (q Query) open(dir fs.FS) (*Plan, *inquiry, error) {
	plan, err := readPlan(dir)
	if err != nil {
		return nil, nil, err
	}
	inquiry, err := newInquiry(q.Question, plan.League, q.ObserverOf(plan.League.Game), plan.names())
	return plan, inquiry, err
}

// Load reports on a series folder, which a running series may be adding to.
func Load(ctx context.Context, dir fs.FS, query Query) (*Report, error) {
	plan, inquiry, err := query.open(dir)
	if err != nil {
		return nil, err
	}
	totals := newTally(plan)
	totals.ask(inquiry)
	sheets, err := attachSheets(totals, "", query.CSV)
	if err != nil {
		return nil, err
	}
	_, err = readResults(ctx, dir, totals)
	if err := errors.Join(err, sheets.close()); err != nil {
		return nil, err
	}
	report, err := totals.answer(cmp.Or(query.ReplayDir, ReplayDir), query.RatiosOf(plan.League.Game))
	if err != nil {
		return nil, err
	}
	return report, nil
}

// Select is [Games] for only those that match a query.
func Select(ctx context.Context, dir fs.FS, query Query) iter.Seq2[StoredGame, error] {
	return func(yield func(StoredGame, error) bool) {
		plan, inquiry, err := query.open(dir)
		if err != nil {
			yield(StoredGame{}, err)
			return
		}
		pairings := plan.pairings()
		for stored, err := range Games(dir) {
			if err != nil {
				yield(StoredGame{}, err)
				return
			}
			played := plan.fixture(pairings, stored.record.Game)
			if err := inquiry.complete(ctx, dir, plan, stored.record, played); err != nil {
				yield(StoredGame{}, err)
				return
			}
			if inquiry.matches(stored.record, played) && !yield(stored, nil) {
				return
			}
		}
		if err := inquiry.check(); err != nil {
			yield(StoredGame{}, err)
		}
	}
}
