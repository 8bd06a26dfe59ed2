package arena

import (
	"context"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/replays"
)

// A QuestionError is a filter that makes no sense, as against an arena that cannot be read.
type QuestionError struct{ error }

func (e QuestionError) Unwrap() error { return e.error }

// An inquiry goes through the games that a question asks for. Those of removed bots are never among them.
type inquiry struct {
	arena  *Arena
	roster roster
	// subject is the bot from whose side the games are seen. If it is nil, a game matches if it does from either side.
	subject *store.ArenaBot
	// filter is nil if all games are wanted.
	filter        *filter.Filter
	needsTracking bool
	// seen counts the games so far, matching or not.
	seen int
}

// A selectedGame is one that matches, from the side on which it does.
type selectedGame struct {
	facts.Game
	// versions are by seat.
	versions [2]int64
}

// newInquiry takes the name of the subject, or "" for none.
func (a *Arena) newInquiry(ctx context.Context, name string, question filter.Question) (*inquiry, error) {
	q := &inquiry{arena: a}
	if name != "" {
		found, err := a.Bot(ctx, name)
		if err != nil {
			return nil, err
		}
		q.subject = &found
	}
	var err error
	q.roster, err = a.roster(ctx)
	if err != nil {
		return nil, err
	}
	q.filter, err = question.Compile(a.League.Rules, a.observer(), q.roster.names())
	if err != nil {
		return nil, QuestionError{err}
	}
	q.needsTracking = question.NeedsTracking(q.filter)
	return q, nil
}

// games yields the newest first. An error is the last that it yields.
func (q *inquiry) games(ctx context.Context) iter.Seq2[selectedGame, error] {
	return func(yield func(selectedGame, error) bool) {
		err := q.each(ctx, func(selected selectedGame) bool { return yield(selected, nil) })
		if err != nil {
			yield(selectedGame{}, err)
		}
	}
}

// each stops early, with no error, once visit returns false.
func (q *inquiry) each(ctx context.Context, visit func(selectedGame) bool) error {
	var entrant int64
	if q.subject != nil {
		entrant = q.subject.EntrantID
	}
	for page, err := range q.arena.Facts(ctx, entrant) {
		if err != nil {
			return err
		}
		matches, err := q.decodeAll(ctx, page)
		if err != nil {
			return err
		}
		for i, match := range matches {
			if match == nil {
				continue
			}
			q.seen++
			selected, isSelected, err := q.test(match, page[i].Versions)
			if err != nil {
				return QuestionError{fmt.Errorf("--where: %w", err)}
			}
			if isSelected && !visit(selected) {
				return nil
			}
		}
	}
	if q.filter == nil {
		return nil
	}
	if err := q.filter.CheckLogged(); err != nil {
		return QuestionError{fmt.Errorf("--where: %w", err)}
	}
	return nil
}

// decodeAll shares the work among the cores. It returns nil in the place of a removed bot's game.
func (q *inquiry) decodeAll(ctx context.Context, page []store.GameFacts) ([]*facts.Match, error) {
	matches := make([]*facts.Match, len(page))
	decoders, ctx := errgroup.WithContext(ctx)
	count := runtime.GOMAXPROCS(0)
	for decoder := range count {
		decoders.Go(func() error {
			for i := decoder; i < len(page); i += count {
				if !q.roster.hasBoth(page[i].Versions) {
					continue
				}
				var err error
				matches[i], err = q.decode(ctx, page[i])
				if err != nil {
					return fmt.Errorf("read game %d: %w", page[i].ID, err)
				}
			}
			return nil
		})
	}
	return matches, decoders.Wait()
}

func (q *inquiry) decode(ctx context.Context, stored store.GameFacts) (*facts.Match, error) {
	match, err := q.roster.matchOf(stored)
	if err != nil || !q.needsTracking {
		return match, err
	}
	replay, err := q.arena.Game(ctx, stored.ID)
	if err != nil {
		return nil, err
	}
	tracking, err := q.arena.observer().Track(replay)
	if err != nil {
		return nil, err
	}
	match.Tracking = &tracking
	return match, nil
}

func (q *inquiry) test(match *facts.Match, versions [2]int64) (selected selectedGame, isSelected bool, err error) {
	seats := []int{0, 1}
	if q.subject != nil {
		seats = []int{slices.Index(versions[:], q.subject.ID)}
	}
	for _, seat := range seats {
		selected = selectedGame{Game: facts.Game{Match: match, Seat: seat}, versions: versions}
		if q.filter == nil {
			return selected, true, nil
		}
		if isSelected, err := q.filter.Matches(selected.Game); isSelected || err != nil {
			return selected, isSelected, err
		}
	}
	return selected, false, nil
}

// A Selection says which games a filtered report is about.
type Selection struct {
	Expression string `json:"expression"`
	// OfGames counts all that were looked at, matching or not.
	OfGames int `json:"of_games"`
	// DependsOnPlay is true if the matching games are no fair sample of the bots' strength.
	DependsOnPlay bool `json:"depends_on_play"`
	// Notes say in words what the filter does to the figures.
	Notes []string `json:"notes"`
}

// selection is for an inquiry that has been through all games. It is nil if there is no filter.
func (q *inquiry) selection(matching int) *Selection {
	if q.filter == nil {
		return nil
	}
	chosen := &Selection{Expression: q.filter.String(), OfGames: q.seen, DependsOnPlay: q.filter.DependsOnPlay()}
	chosen.Notes = []string{fmt.Sprintf("%d of %d games match: %s", matching, q.seen, chosen.Expression)}
	if chosen.DependsOnPlay {
		chosen.Notes = append(chosen.Notes, "The games were chosen by how they went, so their scores are biased.")
	}
	return chosen
}

// Game returns the replay of the game that has a number.
func (a *Arena) Game(ctx context.Context, number int64) (*replays.Replay, error) {
	return a.Replay(ctx, number, a.botOf)
}
