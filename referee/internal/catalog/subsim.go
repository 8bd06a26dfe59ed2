package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/subsimboss"
	"github.com/periscope-referee/periscope/referee/internal/subsimview"
	"github.com/periscope-referee/periscope/replays"
)

func subsimGame() *Game {
	return &Game{
		Bosses: []string{"subsim"},
		RunBoss: func(_ string, _ game.Rules, input io.Reader, output io.Writer) error {
			return subsimboss.Play(input, output)
		},
		Starters: map[string]string{"go": "subsim/go/bot.go", "python": "subsim/python/bot.py"},
		Ratios:   map[string][2]string{"torpedo_accuracy": {"torpedo_hits", "torpedoes_fired"}},
		Ending:   subsimview.Ending,
		Board:    func(replay *replays.Replay, turn int) fmt.Stringer { return subsimview.BoardAt(replay, turn) },
		Scene:    subsimview.Stage,
	}
}
