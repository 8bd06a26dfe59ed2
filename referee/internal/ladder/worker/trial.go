package worker

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/referee/internal/show/report"
	"github.com/periscope-referee/periscope/replays"
)

const (
	// Every trial game has the same seed and seat, so that an entrant can repeat it, and no luck decides a refusal.
	trialSeed = 1
	trialSeat = 0
	// A version is refused if it has a fault in one of its first turnsToSurvive turns.
	turnsToSurvive = 3
	// trialAllowance is how long a trial game may go on beyond the most that those turns can take. Other entrants'
	// builds may be waiting.
	trialAllowance = 30 * time.Second
)

// build compiles a version, and has it play its league's boss. An error is the worker's own failure, and says nothing
// about the source.
func (w *Worker) build(ctx context.Context, versionID int64) (store.Build, error) {
	version, league, err := w.versionAndLeague(ctx, versionID)
	if err != nil {
		return store.Build{}, err
	}
	player, err := w.player(ctx, league.Rules, versionID)
	if rejected, isRejected := errors.AsType[*toolchain.BuildError](err); isRejected {
		return store.Build{Refused: true, Log: rejected.Words}, nil
	}
	if err != nil {
		return store.Build{}, err
	}

	fixture := store.Fixture{
		Owner:    version.EntrantID,
		League:   league.ID,
		Version:  versionID,
		Opponent: league.BossVersion,
		Seat:     trialSeat,
		Seed:     trialSeed,
	}
	// The boss may have to be built too, and that is no part of the game's time.
	if _, err := w.player(ctx, league.Rules, league.BossVersion); err != nil {
		return store.Build{}, fmt.Errorf("prepare the boss for a trial game: %w", err)
	}
	trialCtx, cancel := context.WithTimeout(ctx, w.trialLimit(league.Rules))
	defer cancel()
	replay, err := w.playTrial(trialCtx, fixture)
	if err != nil && trialCtx.Err() != nil && ctx.Err() == nil {
		return store.Build{Verdict: "It was cut short and not kept, because it took too long."}, nil
	}
	if err != nil {
		return store.Build{}, err
	}
	build := store.Build{Trial: &store.Trial{Fixture: fixture, Replay: replay}, Verdict: report.Summarize(replay).Verdict}
	if fault, hasFault := trialFault(replay); hasFault {
		build.Refused = isAtOnce(replay, fault)
		// The entrant knows the file by its name, and not by its place in the worker's cache.
		stderr := strings.ReplaceAll(fault.Stderr, filepath.Dir(player.Run.Source)+string(filepath.Separator), "")
		build.Log = strings.TrimSpace(fmt.Sprintf("On turn %d: %s\n%s", fault.Turn, fault.Text, stderr))
	}
	return build, nil
}

// longestTrial has room for a second try, and for both bots to use all their time on a busy machine.
func longestTrial(league *leagues.League) time.Duration {
	const slack = 8
	openingMS := league.Time.FirstTurnMS + turnsToSurvive*league.Time.TurnMS
	return trialAllowance + slack*time.Duration(openingMS)*time.Millisecond
}

// versionAndLeague reads the setup afresh, since the server may have been started with other leagues than this worker.
func (w *Worker) versionAndLeague(ctx context.Context, versionID int64) (store.Version, store.League, error) {
	version, err := w.store.Version(ctx, versionID)
	if err != nil {
		return store.Version{}, store.League{}, fmt.Errorf("read version %d: %w", versionID, err)
	}
	entrant, err := w.store.Entrant(ctx, version.Entrant)
	if err != nil {
		return store.Version{}, store.League{}, err
	}
	setup, err := w.store.Setup(ctx)
	if err != nil {
		return store.Version{}, store.League{}, err
	}
	return version, setup.Leagues[store.LevelOf(setup.Leagues, entrant.League)], nil
}

// playTrial gives a version that times out at once a second try, since the machine may have been to blame.
func (w *Worker) playTrial(ctx context.Context, fixture store.Fixture) (*replays.Replay, error) {
	task := store.Task{League: fixture.League, Versions: fixture.Seated(), Seed: fixture.Seed}
	replay, err := w.playUnrated(ctx, task, w.player)
	if err != nil {
		return nil, err
	}
	fault, hasFault := trialFault(replay)
	if hasFault && fault.Kind == game.Timeout && isAtOnce(replay, fault) {
		return w.playUnrated(ctx, task, w.player)
	}
	return replay, nil
}

func trialFault(replay *replays.Replay) (game.Fault, bool) {
	faults := replay.Result.Faults
	i := slices.IndexFunc(faults, func(fault game.Fault) bool { return fault.Seat == trialSeat })
	if i < 0 {
		return game.Fault{}, false
	}
	return faults[i], true
}

// isAtOnce counts the bot's own turns, in each of which it may have sent several lines.
func isAtOnce(replay *replays.Replay, fault game.Fault) bool {
	survived := map[int]bool{}
	for _, turn := range replay.Turns {
		if turn.Seat == fault.Seat && turn.Turn < fault.Turn {
			survived[turn.Turn] = true
		}
	}
	return len(survived) < turnsToSurvive
}
