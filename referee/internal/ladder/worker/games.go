package worker

import (
	"context"
	"errors"
	"fmt"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/replays"
)

// A versionError is a failure to prepare or start one version. The ladder gives that version no other games until the
// task has succeeded.
type versionError struct {
	versionID int64
	err       error
}

func (e *versionError) Error() string { return e.err.Error() }
func (e *versionError) Unwrap() error { return e.err }

// A playerSource gets a version ready to be started.
type playerSource func(ctx context.Context, league *leagues.League, versionID int64) (match.Player, error)

// playPair returns the replays of a task's two games.
func (w *Worker) playPair(ctx context.Context, task store.Task) ([2]*replays.Replay, error) {
	pair, err := w.preparePair(ctx, task, w.playerSoon)
	if err != nil {
		return [2]*replays.Replay{}, err
	}
	return play(ctx, w.executor, task, pair)
}

// playUnrated plays one game beside the matches, with the task's versions in their order.
func (w *Worker) playUnrated(ctx context.Context, task store.Task, source playerSource) (*replays.Replay, error) {
	pair, err := w.preparePair(ctx, task, source)
	if err != nil {
		return nil, err
	}
	pair.Skip[1] = true
	games, err := play(ctx, w.sideExecutor, task, pair)
	return games[0], err
}

func play(ctx context.Context, executor pairs.Executor, task store.Task, pair pairs.Pair) ([2]*replays.Replay, error) {
	games, err := pairs.PlayWhole(ctx, executor, pair)
	if err != nil {
		return [2]*replays.Replay{}, blameVersion(task, err)
	}
	for _, player := range pair.Players {
		if player.HasLostItsFile() {
			return [2]*replays.Replay{}, fmt.Errorf("the files of %s were deleted during its game", player.Name)
		}
	}
	return games, nil
}

func (w *Worker) preparePair(ctx context.Context, task store.Task, source playerSource) (pairs.Pair, error) {
	league, err := w.league(ctx, task.League)
	if err != nil {
		return pairs.Pair{}, err
	}
	pair := pairs.Pair{League: league, Seed: task.Seed}
	for i, versionID := range task.Versions {
		player, err := source(ctx, league, versionID)
		if err != nil {
			return pairs.Pair{}, &versionError{versionID: versionID, err: err}
		}
		pair.Players[i] = player
	}
	return pair, nil
}

// league returns the rules that are stored under an ID. Those never change, so they are read only once.
func (w *Worker) league(ctx context.Context, id int64) (*leagues.League, error) {
	if league, found := w.rules.get(id); found {
		return league, nil
	}
	league, err := w.store.Rules(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("read league %d: %w", id, err)
	}
	w.rules.set(id, league)
	return league, nil
}

// blameVersion makes a [versionError] of a game that failed because a bot could not start. Other errors stay as they
// are.
func blameVersion(task store.Task, err error) error {
	failedGame, inGame := errors.AsType[*pairs.GameError](err)
	failedStart, atStart := errors.AsType[*bot.StartError](err)
	if !inGame || !atStart {
		return err
	}
	player := pairs.PlayerAt(failedGame.Game, failedStart.Seat)
	return &versionError{versionID: task.Versions[player], err: err}
}
