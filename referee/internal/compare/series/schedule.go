package series

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// A schedule is a running series, as a [pairs.Schedule].
type schedule struct {
	options Options
	// players and code have an entry for each of the plan's Bots.
	players   []match.Player
	code      []*fingerprint.Fingerprint
	replayDir string

	// mutex guards the fields below.
	mutex sync.Mutex
	// folder is nil if the series has none.
	folder   *folder
	tally    *tally
	nextPair int
}

// gameNumber returns the number in the series of a pair's game 0 or game 1. A pair's ID counts the pairs before it.
func gameNumber(pair pairs.Pair, game int) int { return 2*pair.ID + game }

// Next returns the next pair that still lacks a game.
func (s *schedule) Next() (pairs.Pair, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.tally.isComplete() {
		return pairs.Pair{}, false
	}
	for 2*s.nextPair < s.tally.plannedGames() {
		pair := s.pair(s.nextPair)
		s.nextPair++
		if !pair.Skip[0] || !pair.Skip[1] {
			return pair, true
		}
	}
	return pairs.Pair{}, false
}

func (s *schedule) pair(id int) pairs.Pair {
	pair := pairs.Pair{ID: id, League: s.tally.plan.League}
	first := s.tally.fixture(gameNumber(pair, 0))
	pair.Seed = first.seed
	pair.Players = [2]match.Player{s.players[first.bots[0]], s.players[first.bots[1]]}
	for game := range pair.Skip {
		pair.Skip[game] = !s.tally.needs(gameNumber(pair, game))
	}
	return pair
}

// Take keeps a game's replay if that is wanted, and then stores and counts its result.
func (s *schedule) Take(result pairs.Result) error {
	number := gameNumber(result.Pair, result.Game)
	played := s.tally.fixture(number)
	if err := s.checkCode(played); err != nil {
		return err
	}
	game := newRecord(number, result.Replay)
	if err := s.tally.inquiry.observe(game, result.Replay); err != nil {
		return err
	}
	if s.wantsReplay(game, played) {
		// A file of this name can only be the same game, from a run that was killed before it stored the result.
		game.Replay = fmt.Sprintf("%06d-seed%d.json", number+1, played.seed)
		if err := result.Replay.Overwrite(filepath.Join(s.replayDir, game.Replay)); err != nil {
			return fmt.Errorf("keep the replay of game %d: %w", number+1, err)
		}
	}
	if s.options.Out == "" {
		return s.count(game, nil)
	}
	// Compressing takes a while, so it is done before the lock is taken.
	packed, err := pack(result.Replay)
	if err != nil {
		return fmt.Errorf("make the record of game %d: %w", number+1, err)
	}
	return s.count(game, packed)
}

func (s *schedule) checkCode(played fixture) error {
	for _, bot := range played.bots {
		if err := s.code[bot].CheckUnchanged(); err != nil {
			return err
		}
	}
	return nil
}

func (s *schedule) wantsReplay(game *record, played fixture) bool {
	if s.options.Keep == KeepAll || len(game.Result.Faults) > 0 {
		return true
	}
	seatOfFirstBot := slices.Index(played.bots[:], 0)
	firstBotLost := seatOfFirstBot >= 0 && game.halfPoints(seatOfFirstBot) == loss
	return s.options.Keep == KeepLosses && firstBotLost
}

func (s *schedule) count(game *record, packed *packedGame) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.folder != nil {
		if err := s.folder.store(game, packed); err != nil {
			return err
		}
	}
	s.tally.add(game)
	s.showProgress()
	if s.tally.isComplete() {
		return pairs.ErrEnough // games that are still running would not be counted
	}
	return nil
}

func (s *schedule) showProgress() {
	if s.options.Progress == nil {
		return
	}
	s.options.Progress(Progress{
		Games:    s.tally.countedGames(),
		Total:    s.tally.plannedGames(),
		Pairings: len(s.tally.pairings),
		Leading:  s.tally.firstOpenPairing,
	})
}
