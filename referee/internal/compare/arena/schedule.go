package arena

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// fitShare is the most of a run's time that goes into fitting the ratings again.
const fitShare = 0.01

// A schedule is a running arena, as a [pairs.Schedule].
type schedule struct {
	// ctx is the run's, since a schedule's methods get none.
	ctx     context.Context
	arena   *Arena
	options RunOptions
	writer  *writer

	// These fields belong to the goroutine that asks for pairs.
	thawer   *players.Thawer
	prepared map[int64]match.Player
	// broken lists the versions that cannot be started on this machine.
	broken []int64
	// owed are the games that earlier runs have left out of their pairs.
	owed         []board.Pair
	begunGames   int
	rosterNumber int64
	rosterReadAt time.Time
	nextFitAt    time.Time
	err          error

	// mutex guards the fields below.
	mutex  sync.Mutex
	roster roster
	board  *board.Board
	// running has, by ID, the pairs that still lack a result.
	running map[int]*runningPair
}

type runningPair struct {
	board.Pair
	gamesLeft int
}

func newSchedule(ctx context.Context, arena *Arena, options RunOptions) (*schedule, error) {
	matchups, err := arena.Matchups(ctx)
	if err != nil {
		return nil, err
	}
	owed, err := arena.OwedGames(ctx)
	if err != nil {
		return nil, err
	}
	s := &schedule{
		ctx:          ctx,
		arena:        arena,
		options:      options,
		thawer:       players.NewThawer(arena.League.Rules),
		prepared:     map[int64]match.Player{},
		owed:         owed,
		rosterNumber: -1,
		board:        newBoard(arena.League.ID, matchups, rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))),
		running:      map[int]*runningPair{},
	}
	_, err = s.refreshRoster()
	return s, err
}

// refreshRoster takes up the bots that have been added, and drops those that have been removed.
func (s *schedule) refreshRoster() (hasChanged bool, err error) {
	s.rosterReadAt = time.Now()
	state, err := s.arena.State(s.ctx)
	if err != nil || state.Roster == s.rosterNumber {
		return false, err
	}
	latest, err := s.arena.roster(s.ctx)
	if err != nil {
		return false, err
	}
	for _, each := range latest.active {
		if s.rosterNumber >= 0 && !s.roster.has(each.ID) {
			s.options.Say(each.Name + " joins.")
		}
	}
	for _, each := range s.roster.active {
		if !latest.has(each.ID) {
			s.options.Say(each.Name + " has been removed.")
		}
	}
	s.rosterNumber = state.Roster
	s.setRoster(latest)
	return true, nil
}

func (s *schedule) setRoster(latest roster) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.roster = latest
	latest.seatOn(s.board, s.arena.League.ID, s.broken...)
	s.board.Refit()
}

func (s *schedule) canPlay(version int64) bool {
	return s.roster.has(version) && !slices.Contains(s.broken, version)
}

func (s *schedule) playableBots() int {
	count := 0
	for _, each := range s.roster.active {
		if s.canPlay(each.ID) {
			count++
		}
	}
	return count
}

func (s *schedule) hasPlayedEnough() bool {
	return s.options.Games > 0 && s.begunGames >= s.options.Games
}

// Next returns a game that is owed, or else the pair that tells most.
func (s *schedule) Next() (pairs.Pair, bool) {
	if s.err == nil && time.Since(s.rosterReadAt) > rosterInterval {
		_, s.err = s.refreshRoster()
	}
	for s.err == nil && s.ctx.Err() == nil && !s.hasPlayedEnough() {
		chosen, games := s.choose()
		if games == 0 {
			break
		}
		if s.prepare(chosen.Versions[0]) && s.prepare(chosen.Versions[1]) {
			return s.begin(chosen, games), true
		}
	}
	return pairs.Pair{}, false
}

// choose also says how many of the pair's games are to be played.
func (s *schedule) choose() (chosen board.Pair, games int) {
	for len(s.owed) > 0 {
		chosen = s.owed[0]
		s.owed = s.owed[1:]
		if s.canPlay(chosen.Versions[0]) && s.canPlay(chosen.Versions[1]) {
			chosen.League = s.arena.League.ID
			return chosen, 1
		}
	}

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if time.Now().After(s.nextFitAt) {
		s.refit()
	}
	next := s.askBoard()
	if len(next) == 0 {
		// Whether the bots are settled is decided on all results.
		s.refit()
		next = s.askBoard()
	}
	switch {
	case len(next) == 0:
		return board.Pair{}, 0
	case s.options.Games == s.begunGames+1:
		return next[0], 1
	}
	return next[0], 2
}

func (s *schedule) refit() {
	start := time.Now()
	s.board.Refit()
	s.nextFitAt = start.Add(time.Duration(float64(time.Since(start)) / fitShare))
}

func (s *schedule) askBoard() []board.Pair {
	var queue []board.QueuedPair
	for _, pair := range s.running {
		queue = append(queue, board.QueuedPair{Pair: pair.Pair})
	}
	mustFill := s.options.Games > 0 && !s.options.UntilSettled
	return s.board.NextPairs(queue, board.Room{Pairs: 1, Jobs: s.options.Executor.Capacity(), MustFill: mustFill})
}

// prepare builds a bot if need be. One that cannot be started is left out, so that the others can play on.
func (s *schedule) prepare(version int64) (isReady bool) {
	if _, isReady := s.prepared[version]; isReady {
		return true
	}
	wanted := s.roster.bot(version)
	player, err := s.thaw(wanted)
	if err == nil {
		s.prepared[version] = player
		return true
	}
	if s.ctx.Err() == nil {
		s.options.Say(fmt.Sprintf("%s is left out of this run, because it cannot start: %v", wanted.Name, err))
	}
	s.broken = append(s.broken, version)
	s.setRoster(s.roster)
	return false
}

func (s *schedule) thaw(wanted store.ArenaBot) (match.Player, error) {
	if wanted.BossRevision != 0 && wanted.BossRevision != games.Of(s.arena.League.Rules.Game).BossRevision {
		return match.Player{}, fmt.Errorf("this release's %s plays differently; add it again under a new name", wanted.Given)
	}
	stored, err := players.LoadFrozen(s.ctx, s.arena.Arena, wanted)
	if err != nil {
		return match.Player{}, err
	}
	player, err := s.thawer.Thaw(s.ctx, stored)
	player.Name = wanted.Name
	player.Snapshot = &match.Snapshot{
		ID:   fmt.Sprintf("version %d", wanted.ID),
		Load: func(ctx context.Context) ([]byte, error) { return s.arena.Packed(ctx, wanted) },
	}
	return player, err
}

func (s *schedule) begin(chosen board.Pair, games int) pairs.Pair {
	pair := pairs.Pair{ID: s.begunGames, League: s.arena.League.Rules, Seed: chosen.Seed}
	pair.Players = [2]match.Player{s.prepared[chosen.Versions[0]], s.prepared[chosen.Versions[1]]}
	pair.Skip[1] = games == 1
	s.begunGames += games

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.running[pair.ID] = &runningPair{Pair: chosen, gamesLeft: games}
	return pair
}

// Take counts a game for the pairing, and hands it to the writer.
func (s *schedule) Take(result pairs.Result) error {
	seated := s.count(result)
	finished, err := newStoredGame(seated, result.Replay, s.arena.observer())
	if err != nil {
		return err
	}
	s.writer.add(finished)
	return nil
}

// count returns the game's versions by seat.
func (s *schedule) count(result pairs.Result) [2]int64 {
	counted := board.Result{League: s.arena.League.ID, ThinkingMS: store.ThinkingMS(result.Replay)}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	pair := s.running[result.Pair.ID]
	for seat := range counted.Versions {
		counted.Versions[seat] = pair.Versions[pairs.PlayerAt(result.Game, seat)]
		counted.Scores[seat] = int64(result.Replay.Result.Scores[seat])
	}
	s.board.Add(counted)
	pair.gamesLeft--
	if pair.gamesLeft == 0 {
		delete(s.running, result.Pair.ID)
	}
	return counted.Versions
}

// describe names the bots that still need games, the newest first.
func (s *schedule) describe() string {
	const mostNamed = 4
	s.mutex.Lock()
	defer s.mutex.Unlock()
	stages := s.board.Stages()
	var unsettled []string
	for _, version := range slices.Backward(slices.Sorted(maps.Keys(stages))) {
		if stages[version] != board.Settled {
			unsettled = append(unsettled, s.roster.bot(version).Name)
		}
	}
	switch {
	case len(stages) == 0:
		return ""
	case len(unsettled) == 0:
		return "all bots are settled"
	case len(unsettled) > mostNamed:
		return fmt.Sprintf("not settled: %s and %d more", strings.Join(unsettled[:mostNamed], ", "), len(unsettled)-mostNamed)
	}
	return "not settled: " + strings.Join(unsettled, ", ")
}
