package tune

import (
	"fmt"
	"path/filepath"
	"sync"

	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

// keptReplays is how many games with a fault one command keeps. A bad range can give thousands that are all alike.
const keptReplays = 20

// A schedule plays some trials, as a [pairs.Schedule].
type schedule struct {
	*run
	// propose returns the trial of a number, with no results yet.
	propose func(number int) trial

	// mutex guards the fields below, and the run.
	mutex      sync.Mutex
	nextNumber int
	trialsLeft int
	// waiting has the second pair of a trial against a panel.
	waiting []pairs.Pair
	// open has the trials that still lack a game, by their numbers.
	open map[int]*openTrial
}

type openTrial struct {
	trial
	gamesLeft int
	// answers are hashes. They are by setting and seat against a panel, and by the first setting's seat otherwise.
	answers [2][2]string
}

// pairID tells a trial's two pairs apart, so that a result leads back to its setting.
func pairID(number, setting int) int { return 2*number + setting }

// Next begins a trial only when both pairs of the last one have been handed out.
func (s *schedule) Next() (pairs.Pair, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.waiting) == 0 && s.trialsLeft > 0 {
		proposed := s.propose(s.nextNumber)
		s.open[proposed.Number] = &openTrial{trial: proposed, gamesLeft: s.plan.gamesPerTrial()}
		s.waiting = s.pairsOf(proposed)
		s.nextNumber++
		s.trialsLeft--
	}
	if len(s.waiting) == 0 {
		return pairs.Pair{}, false
	}
	next := s.waiting[0]
	s.waiting = s.waiting[1:]
	return next, true
}

func (s *schedule) pairsOf(proposed trial) []pairs.Pair {
	pair := pairs.Pair{ID: pairID(proposed.Number, 0), League: s.plan.League, Seed: s.plan.seedOf(proposed)}
	pair.Players = [2]match.Player{s.playerWith(proposed, 0), s.playerWith(proposed, 1)}
	if s.plan.opponents() == 0 {
		return []pairs.Pair{pair}
	}
	opponent := s.players[1+proposed.Number%s.plan.opponents()]
	other := pair
	other.ID = pairID(proposed.Number, 1)
	other.Players = [2]match.Player{pair.Players[1], opponent}
	pair.Players[1] = opponent
	return []pairs.Pair{pair, other}
}

// playerWith notes the values in the player's command too, so that a kept replay says what to rerun.
func (s *schedule) playerWith(proposed trial, setting int) match.Player {
	player := s.players[0]
	values := proposed.Values[setting]
	for i, parameter := range s.plan.Parameters {
		player.Parameters = append(player.Parameters, match.Parameter{Name: parameter.Name, Value: Format(values[i])})
	}
	player.Name += []string{" A", " B"}[setting]
	player.Command = s.plan.botWith(values)
	return player
}

// Take adds a game to its trial, and counts the trial once it is whole.
func (s *schedule) Take(result pairs.Result) error {
	if err := s.checkCode(); err != nil {
		return err
	}
	answers := pairs.HashAnswers(result.Replay)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	open := s.open[result.Pair.ID/2]
	firstSetting := result.Pair.ID % 2
	open.answers[firstSetting][result.Game] = answers
	for seat := range result.Replay.Players {
		player := pairs.PlayerAt(result.Game, seat)
		isOpponent := player == 1 && s.plan.opponents() > 0
		if isOpponent {
			continue
		}
		if err := s.addSeat(open, firstSetting+player, result, seat); err != nil {
			return err
		}
	}

	open.gamesLeft--
	if open.gamesLeft > 0 {
		return nil
	}
	delete(s.open, open.Number)
	open.IsAlike = open.answers[0] == open.answers[1]
	if s.plan.opponents() == 0 {
		open.IsAlike = open.answers[0][0] == open.answers[0][1]
	}
	return s.count(open.trial)
}

func (s *schedule) addSeat(open *openTrial, setting int, result pairs.Result, seat int) error {
	outcome := result.Replay.Result
	switch {
	case outcome.Winner == nil:
		open.HalfPoints[setting]++
	case *outcome.Winner == seat:
		open.HalfPoints[setting] += 2
	}
	for _, failure := range outcome.Faults {
		if failure.Seat != seat {
			continue
		}
		noted := fault{Setting: setting, Kind: failure.Kind, Turn: failure.Turn, Text: failure.Text}
		noted.Error, _ = crash.ErrorLine(failure.Stderr)
		if s.replaysKept < keptReplays {
			s.replaysKept++
			noted.Replay = fmt.Sprintf("seed%d-%c-seat%d.json", result.Pair.Seed, 'a'+setting, seat)
			if err := result.Replay.Overwrite(filepath.Join(s.folder.dir, ReplayDir, noted.Replay)); err != nil {
				return fmt.Errorf("keep the replay of a fault: %w", err)
			}
		}
		open.Faults = append(open.Faults, noted)
	}
	return nil
}
