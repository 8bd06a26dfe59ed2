package worker

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// player returns one of the run's bots, which it fetches and builds if need be.
func (s *service) player(ctx context.Context, id string) (match.Player, error) {
	s.building.Lock()
	defer s.building.Unlock()
	if prepared, isKnown := s.prepared[id]; isKnown && prepared.IsReady() {
		return prepared.Player, nil
	}
	// A build takes a job as a game does, so that many runs cannot start many compilers at once.
	release, err := s.worker.slots.acquire(ctx, s.queue.Run)
	if err != nil {
		return match.Player{}, err
	}
	defer release()
	stored, err := s.fetch(ctx, id)
	if err != nil {
		return match.Player{}, err
	}
	player, err := s.thaw(ctx, stored.Abroad())
	if err != nil {
		return match.Player{}, err
	}
	maps.DeleteFunc(s.prepared, func(_ string, old players.Prepared) bool { return old.HasExpired() })
	s.prepared[id] = players.Prepared{Player: player, At: time.Now()}
	return player, nil
}

func (s *service) fetch(ctx context.Context, id string) (*frozen.Bot, error) {
	var archive []byte
	err := retry(ctx, func() (err error) {
		archive, err = s.worker.db.Bot(ctx, s.queue.Run, id)
		return err
	})
	if err != nil {
		return nil, err
	}
	if archive == nil {
		return nil, fmt.Errorf("it is not in the database, or is beyond the limit of %d MiB", queue.MaxBotMiB)
	}
	return frozen.Unpack(archive)
}

// thaw goes by the bot itself, and not by what its queue says that it needs.
func (s *service) thaw(ctx context.Context, stored *frozen.Bot) (match.Player, error) {
	thawer := players.NewThawer(s.league)
	if s.worker.Trusted && !stored.IsSandboxed {
		return thawer.Thaw(ctx, stored)
	}
	if s.worker.Sandbox == nil {
		return match.Player{}, errors.New("it needs a sandbox, and this worker has none")
	}
	return thawer.ThawStranger(ctx, stored, s.worker.Sandbox)
}
