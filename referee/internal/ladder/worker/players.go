package worker

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
)

// readyPlayer returns a version only if it can be started at once.
func (w *Worker) readyPlayer(versionID int64) (match.Player, bool) {
	prepared, found := w.players.get(versionID)
	return prepared.Player, found && prepared.IsReady()
}

// player returns a version that is ready to be started, and builds it if need be, however long that takes.
func (w *Worker) player(ctx context.Context, league *leagues.League, versionID int64) (match.Player, error) {
	if player, isReady := w.readyPlayer(versionID); isReady {
		return player, nil
	}
	version, err := w.store.Version(ctx, versionID)
	if err != nil {
		return match.Player{}, fmt.Errorf("read version %d: %w", versionID, err)
	}
	player, err := w.prepare(ctx, league, version)
	if err != nil {
		return match.Player{}, err
	}
	player.Name = version.Entrant

	w.players.deleteIf(players.Prepared.HasExpired)
	w.players.set(versionID, players.Prepared{Player: player, At: time.Now()})
	return player, nil
}

// playerSoon is player for a game that must not keep others waiting. It returns errStillBuilding if the build is slow.
func (w *Worker) playerSoon(ctx context.Context, league *leagues.League, versionID int64) (match.Player, error) {
	if player, isReady := w.readyPlayer(versionID); isReady {
		return player, nil
	}
	return w.rebuilds.await(ctx, versionID, func(ctx context.Context) (match.Player, error) {
		return w.player(ctx, league, versionID)
	})
}

func (w *Worker) prepare(ctx context.Context, league *leagues.League, version store.Version) (match.Player, error) {
	if version.Command != "" {
		// Only the operator can enter a command, so it runs outside the sandbox.
		player, err := players.Resolve(ctx, league, version.Command, nil)
		if err != nil {
			// The cause is not wrapped. A command's source is the operator's to mend, so it never counts as unbuildable.
			return match.Player{}, errors.New(err.Error())
		}
		return player, nil
	}
	return w.prepareSubmission(ctx, version)
}

func (w *Worker) prepareSubmission(ctx context.Context, version store.Version) (match.Player, error) {
	if !w.runsSubmissions() {
		return match.Player{}, errors.New("this worker has no sandbox to run submissions in")
	}
	source, err := w.store.Source(ctx, version.ID)
	if err != nil {
		return match.Player{}, fmt.Errorf("read the source of version %d: %w", version.ID, err)
	}
	submission := toolchain.Submission{
		Language: version.Language,
		Name:     version.Filename,
		Source:   source,
		Label:    w.labelOf(version.ID),
	}
	command, err := toolchain.PrepareSubmission(ctx, submission, w.Sandbox)
	if err != nil {
		return match.Player{}, err
	}
	command.Guest = true
	return match.Player{Run: command}, nil
}
