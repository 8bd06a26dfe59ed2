package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/player-kit/bosses"
	"github.com/periscope-referee/periscope/player-kit/sdk"
	"github.com/periscope-referee/periscope/referee/internal/oceanview"
	"github.com/periscope-referee/periscope/replays"
)

func oceanGame() *Game {
	return &Game{
		Bosses: bosses.Names(),
		RunBoss: func(name string, rules game.Rules, input io.Reader, output io.Writer) error {
			return sdk.Play(bosses.New(name), rules.(*ocean.Rules), input, output)
		},
		Starters: map[string]string{
			"cpp": "cpp/bot.cpp", "go": "go/bot.go", "java": "java/Player.java",
			"javascript": "javascript/bot.js", "python": "python/bot.py", "rust": "rust/bot.rs",
		},
		Ratios: map[string][2]string{"torpedo_accuracy": {"torpedo_hits", "torpedoes_fired"}},
		Ending: oceanview.Ending,
		Board:  func(replay *replays.Replay, turn int) fmt.Stringer { return oceanview.BoardAt(replay, turn) },
		Scene:  oceanview.Stage,
	}
}
