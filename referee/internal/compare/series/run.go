package series

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/filter"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// The choices for [Options.Keep]. A game with a fault is kept under all of them.
const (
	KeepFaults = "faults"
	// KeepLosses adds the games that the first bot lost.
	KeepLosses = "losses"
	KeepAll    = "all"
)

// Options are how a series is run. None of them changes a game.
type Options struct {
	// Resuming, if set, is told how many games the folder holds already, unless it holds none.
	Resuming func(games int)
	// Executor plays the games.
	Executor pairs.Executor
	// Out is the series folder, or empty for none.
	Out string
	// These are false if the user left that choice open. A stored plan then decides it.
	SeedGiven  bool
	GamesGiven bool
	NamesGiven bool
	// Keep says which games' replays are written.
	Keep string
	// CSV, if set, is a file that gets one row for each game.
	CSV string
	// Ratios are the game's, for the report.
	Ratios []stats.Ratio
	// Observer is the game's too.
	Observer facts.Observer
	// Question shapes the report that is returned, and the CSV file.
	Question filter.Question
	// Drain, when closed, lets the running games finish and starts no more.
	Drain <-chan struct{}
	// Progress, if set, is called at the start and after each game, never twice at once.
	Progress func(Progress)
}

// Progress is how far a series has come.
type Progress struct {
	// Games is how many have been counted, out of at most Total.
	Games    int
	Total    int
	Pairings int
	// Leading works out the first pairing that is still open.
	Leading func() Pairing
}

// Run plays a plan, whose Engine and Bots it fills in. If an error ends the play, it still reports the games so far.
func Run(ctx context.Context, plan *Plan, players []match.Player, options Options) (*Report, error) {
	s := &schedule{options: options, players: slices.Clone(players), replayDir: unusedReplayDir()}
	if err := s.completePlan(plan); err != nil {
		return nil, err
	}
	if options.Out == "" {
		return s.play(ctx, plan)
	}

	var err error
	s.folder, err = openFolder(options.Out, plan, s.code, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", options.Out, err)
	}
	s.replayDir = filepath.Join(options.Out, ReplayDir)
	report, err := s.play(ctx, plan)
	if report != nil {
		// The folder's own report is of all games, whatever was asked.
		err = errors.Join(err, s.folder.writeJSON(reportFile, s.tally.report(s.replayDir, options.Ratios)))
	}
	return report, errors.Join(err, s.folder.close())
}

// unusedReplayDir names a place for the replays of a series that has no folder. It is made only if one is kept.
func unusedReplayDir() string {
	return filepath.Join("matches", fmt.Sprintf("series-%s-%d", time.Now().Format("20060102-150405"), os.Getpid()))
}

// completePlan notes the revision of the rules and the code of each bot, so that a resumed series can check them.
func (s *schedule) completePlan(plan *Plan) error {
	definition, err := leagues.FindGame(plan.League.Game)
	if err != nil {
		return err
	}
	plan.Engine = definition.Revision
	plan.Bots = nil
	for _, player := range s.players {
		code := player.Fingerprint()
		s.code = append(s.code, code)
		plan.Bots = append(plan.Bots, Bot{Player: player.Player, Stored: code.Stored})
	}
	return nil
}

func (s *schedule) play(ctx context.Context, plan *Plan) (*Report, error) {
	inquiry, err := newInquiry(s.options.Question, plan.League, s.options.Observer, plan.names())
	if err != nil {
		return nil, err
	}
	s.tally = newTally(plan)
	s.tally.ask(inquiry)
	for i := range s.players {
		s.players[i].Name = plan.Bots[i].Name
	}
	sheets, err := attachSheets(s.tally, s.options.Out, s.options.CSV)
	if err != nil {
		return nil, err
	}
	if s.folder != nil {
		if err := s.folder.resume(ctx, s.tally); err != nil {
			return nil, errors.Join(fmt.Errorf("%s: %w", s.options.Out, err), sheets.close())
		}
		// If this run is killed, the CSV files still have the games of the earlier ones.
		sheets.flush()
		if stored := s.tally.countedGames(); stored > 0 && s.options.Resuming != nil {
			s.options.Resuming(stored)
		}
	}

	s.showProgress()
	playErr := s.explain(pairs.Run(ctx, s.options.Drain, s.options.Executor, s))
	report, err := s.tally.answer(s.replayDir, s.options.Ratios)
	return report, errors.Join(playErr, err, sheets.close())
}

// explain adds to a failed game's error which game it was. If a bot's code has changed, that is the likelier cause.
func (s *schedule) explain(err error) error {
	failed, isGame := errors.AsType[*pairs.GameError](err)
	if !isGame {
		return err
	}
	number := gameNumber(failed.Pair, failed.Game)
	if err := s.checkCode(s.tally.fixture(number)); err != nil {
		return err
	}
	return fmt.Errorf("game %d, %w", number+1, failed)
}
