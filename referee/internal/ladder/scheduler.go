package ladder

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/ladder/web"
)

const (
	// schedulerInterval is how often the scheduler looks at the database.
	schedulerInterval = 100 * time.Millisecond
	// After a refit, the next one waits refitRestFactor times as long as it took. So refits get at most a fifth of the
	// time.
	refitRestFactor = 4
)

// A scheduler feeds the board with what is new in the database, and stores the promotions and pairs that the board
// decides on. It holds nothing that a restart would lose.
type scheduler struct {
	store     *store.Store
	board     *board.Board
	historian *historian
	log       *slog.Logger
	// view is what the web pages show. It is the only field that other goroutines read.
	view atomic.Pointer[web.View]

	// handled is the state of the ladder that the last step dealt with in full.
	handled store.State

	// players and finals are the board's roster.
	players []board.Player
	finals  []board.Final

	// standings and ratings are from the last fit, and needsRefit is set if the board has changed since.
	ratings    board.Ratings
	standings  map[int64][]board.Standings
	needsRefit bool
	refitTook  time.Duration
	nextRefit  time.Time
}

func newScheduler(db *store.Store, setup store.Setup, policy board.Policy, log *slog.Logger) *scheduler {
	random := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	return &scheduler{
		store:     db,
		board:     board.New(policy, store.BoardLeagues(setup.Leagues), random),
		historian: &historian{store: db, leagues: setup.Leagues},
		log:       log,
	}
}

// step looks at the database once, and acts on whatever has changed.
func (s *scheduler) step(ctx context.Context) error {
	state, err := s.store.State(ctx)
	if err != nil {
		return err
	}
	if state == s.handled && !s.needsRefit {
		return nil
	}
	load, err := s.catchUp(ctx, state)
	if err != nil {
		return err
	}
	if s.needsRefit && time.Now().After(s.nextRefit) {
		s.refit()
	}
	s.publish(state, load)

	if err := s.act(ctx, state, load); err != nil {
		s.handled = store.State{} // The next step reads everything again.
		if errors.Is(err, store.ErrStale) {
			return nil
		}
		return err
	}
	s.handled = state
	return nil
}

// catchUp gives the board the roster and the results that it lacks, and returns the workload.
func (s *scheduler) catchUp(ctx context.Context, state store.State) (workload, error) {
	if state.Roster != s.handled.Roster {
		if err := s.readRoster(ctx); err != nil {
			return workload{}, err
		}
	}
	// The tasks are read before the results. A pair that ends in between is counted twice for a moment, but never missed.
	tasks, err := s.store.Tasks(ctx)
	if err != nil {
		return workload{}, err
	}
	workers, err := s.store.Workers(ctx)
	if err != nil {
		return workload{}, err
	}
	newResults, err := s.readResults(ctx)
	if err != nil {
		return workload{}, err
	}
	if s.standings == nil {
		// This is the first step. It has read the whole history, which says nothing about the workers' pace.
		newResults = 0
	}
	return workload{tasks: tasks, workers: workers, newResults: newResults}, nil
}

func (s *scheduler) readRoster(ctx context.Context) error {
	entrants, err := s.store.Entrants(ctx)
	if err != nil {
		return err
	}
	finals, err := s.store.Finals(ctx)
	if err != nil {
		return err
	}
	s.players = store.Players(entrants)
	s.finals = finals
	s.board.SetRoster(s.players, finals)
	s.needsRefit = true
	return nil
}

// readResults returns how many it has added to the board.
func (s *scheduler) readResults(ctx context.Context) (int, error) {
	count := 0
	err := s.store.Results(ctx, s.board.LastResult, func(result store.Result) {
		s.board.Add(result)
		s.needsRefit = true
		count++
	})
	if err != nil {
		return 0, err
	}
	return count, nil
}

func (s *scheduler) refit() {
	start := time.Now()
	s.board.Refit()
	s.standings = s.board.Standings()
	s.ratings = s.board.Ratings()
	s.needsRefit = false
	s.refitTook = time.Since(start)
	s.nextRefit = time.Now().Add(refitRestFactor * s.refitTook)
}

func (s *scheduler) publish(state store.State, load workload) {
	startedAt := map[int64]time.Time{}
	for _, final := range s.finals {
		startedAt[final.ID] = final.StartedAt
	}
	s.view.Store(&web.View{
		State:       state,
		Standings:   s.standings,
		Ratings:     s.ratings,
		FinalStarts: startedAt,
		Tasks:       load.tasks,
		Workers:     load.workers,
		Matches:     s.board.LastResult,
		RefitTook:   s.refitTook,
	})
}

// act stores whatever follows from the board.
func (s *scheduler) act(ctx context.Context, state store.State, load workload) error {
	if err := s.historian.record(ctx, s.players, s.ratings); err != nil {
		return err
	}
	switch {
	case state.Paused:
		return nil
	case state.Final != board.NoFinal:
		return s.scheduleFinal(ctx, state, load)
	default:
		return s.scheduleLeagues(ctx, state, load)
	}
}

func (s *scheduler) scheduleFinal(ctx context.Context, state store.State, load workload) error {
	if version, isFound := load.unbuildableFinalist(); isFound {
		s.log.Warn("no worker can build a bot any more, so it is left out of the final", "version_id", version)
		return s.store.LeaveOutOfFinal(ctx, version)
	}
	next := s.board.NextFixtures(state.Final, load.pairsWanted())
	if next.To == next.From {
		return nil
	}
	if err := s.store.AddPairs(ctx, state, store.PairTasks(next.Pairs), next.From, next.To); err != nil {
		return err
	}
	s.board.SetScheduled(state.Final, next.To)
	return nil
}

func (s *scheduler) scheduleLeagues(ctx context.Context, state store.State, load workload) error {
	promotions := s.board.Promotions()
	if err := s.promote(ctx, promotions); err != nil {
		return err
	}
	pairs := s.board.NextPairs(store.QueuedPairs(load.tasks), board.Room{Pairs: load.pairsWanted(), Jobs: load.jobs()})
	// After a promotion the board's roster is out of date, and so are its pairs. The next step chooses again.
	if len(promotions) > 0 || len(pairs) == 0 {
		return nil
	}
	return s.store.AddPairs(ctx, state, store.PairTasks(pairs), 0, 0)
}

func (s *scheduler) promote(ctx context.Context, promotions []board.Promotion) error {
	for _, promotion := range promotions {
		if err := s.historian.recordLast(ctx, promotion.Player, s.ratings); err != nil {
			return err
		}
		moved, err := s.store.Promote(ctx, promotion.Version, promotion.To)
		if err != nil {
			return err
		}
		if moved {
			s.log.Info("promoted", "entrant", promotion.Name, "to", promotion.To)
		}
	}
	return nil
}
