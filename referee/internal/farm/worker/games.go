package worker

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/periscope-referee/periscope/referee/internal/farm/queue"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/referee/internal/run/record"
)

// play returns the encoded games of an encoded pair.
func (s *service) play(parent context.Context, encoded string) ([]byte, error) {
	spec, err := queue.DecodeSpec(encoded)
	if err != nil {
		return nil, err
	}
	pair := pairs.Pair{League: s.league, Seed: spec.Seed}
	for i, wanted := range spec.Players {
		player, err := s.player(parent, wanted.Bot)
		if err != nil {
			return nil, fmt.Errorf("the bot %s cannot start: %w", bot.Quote(wanted.Name), err)
		}
		player.Name = wanted.Name
		player.Parameters = wanted.Parameters
		pair.Players[i] = player
	}

	var games queue.Games
	group, ctx := errgroup.WithContext(parent)
	for game, skip := range spec.Skip {
		if skip {
			continue
		}
		group.Go(func() (err error) {
			games[game], err = s.playGame(ctx, pair, game)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return games.Encode()
}

// playGame waits for the run's turn at one of the worker's jobs.
func (s *service) playGame(ctx context.Context, pair pairs.Pair, game int) (*queue.Game, error) {
	release, err := s.worker.slots.acquire(ctx, s.queue.Run)
	if err != nil {
		return nil, err
	}
	defer release()
	pair.Skip[1-game] = true
	played, err := pairs.PlayWhole(ctx, s.worker.executor, pair)
	if err != nil {
		return nil, err
	}
	for _, player := range pair.Players {
		if player.HasLostItsFile() {
			return nil, fmt.Errorf("the files of %s were deleted during its game", bot.Quote(player.Name))
		}
	}
	// All of stderr goes back, since bots log their own numbers there.
	compact, err := record.NewWhole(played[game])
	if err != nil {
		return nil, fmt.Errorf("make the record of a game: %w", err)
	}
	return &queue.Game{PlayedAt: played[game].PlayedAt, Record: compact}, nil
}
