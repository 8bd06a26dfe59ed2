package series

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/replays"
)

// An inquiry answers a question about the games of one series.
type inquiry struct {
	// names are those of the plan's Bots.
	names    []string
	observer facts.Observer
	// filter is nil if all games are wanted.
	filter        *filter.Filter
	needsTracking bool
	needsMap      bool
	// err is the first that the filter gave.
	err error
}

func newInquiry(
	question filter.Question, league *leagues.League, observer facts.Observer, names []string,
) (*inquiry, error) {
	compiled, err := question.Compile(league, observer, names)
	if err != nil {
		return nil, err
	}
	return &inquiry{
		names:         names,
		observer:      observer,
		filter:        compiled,
		needsTracking: question.NeedsTracking(compiled),
		needsMap:      compiled != nil && compiled.Uses(facts.IsAboutMap),
	}, nil
}

// observe adds to a record what only its replay can tell. Goroutines may call it at once.
func (q *inquiry) observe(finished *record, replay *replays.Replay) error {
	if q.observer.FirstHit != nil {
		finished.FirstHit = new(q.observer.FirstHit(replay))
	}
	return q.track(finished, replay)
}

func (q *inquiry) track(finished *record, replay *replays.Replay) error {
	if !q.needsTracking {
		return nil
	}
	tracking, err := q.observer.Track(replay)
	if err != nil {
		return fmt.Errorf("track game %d: %w", finished.Game+1, err)
	}
	finished.tracking = &tracking
	return nil
}

// complete works out what the question needs of a stored game, and its record lacks.
func (q *inquiry) complete(ctx context.Context, dir fs.FS, plan *Plan, stored *record, played fixture) error {
	if q.needsMap && stored.Map == nil {
		unplayed, err := plan.League.Rules.NewGame(game.Setup{Seats: len(played.bots), Seed: stored.Seed})
		if err != nil {
			return fmt.Errorf("make the map of game %d: %w", stored.Game+1, err)
		}
		stored.Map = facts.MapOf(unplayed.Map())
	}
	if !q.needsTracking {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	replay, err := newStoredGame(dir, plan, q.names, stored, played).Replay()
	if errors.Is(err, ErrNoRecord) {
		return nil
	}
	if err != nil {
		return err
	}
	if replay.Game != plan.League.Game {
		return fmt.Errorf("the kept replay of game %d is of another game, %s", stored.Game+1, replay.Game)
	}
	return q.track(stored, replay)
}

// matches keeps its error for check, so that a bad filter cannot stop a series.
func (q *inquiry) matches(finished *record, played fixture) bool {
	if q.filter == nil {
		return true
	}
	matches, err := q.filter.Matches(finished.facts(q.names, played))
	if q.err == nil {
		q.err = err
	}
	return matches
}

// check says whether the filter made sense of the games that it has seen.
func (q *inquiry) check() error {
	if q.filter == nil {
		return nil
	}
	if err := errors.Join(q.err, q.filter.CheckLogged()); err != nil {
		return fmt.Errorf("--where: %w", err)
	}
	return nil
}
