package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/player-kit/bosses"
	"github.com/periscope-referee/periscope/player-kit/sdk"
	"github.com/periscope-referee/periscope/referee/internal/oceanview"
	"github.com/periscope-referee/periscope/referee/internal/scene"
	"github.com/periscope-referee/periscope/replays"
)

type oceanGame struct{}

func (oceanGame) Bosses() []string { return bosses.Names() }

func (oceanGame) Starters() map[string]string {
	return map[string]string{
		"cpp": "cpp/bot.cpp", "go": "go/bot.go", "java": "java/Player.java",
		"javascript": "javascript/bot.js", "python": "python/bot.py", "rust": "rust/bot.rs",
	}
}

func (oceanGame) RunBoss(name string, rules game.Rules, input io.Reader, output io.Writer) error {
	boss := bosses.New(name)
	if boss == nil {
		return fmt.Errorf("there is no boss %q", name)
	}
	return sdk.Play(boss, rules.(*ocean.Rules), input, output)
}

func (oceanGame) Ratios() map[string][2]string {
	return map[string][2]string{"torpedo_accuracy": {"torpedo_hits", "torpedoes_fired"}}
}

func (oceanGame) Ending(replay *replays.Replay, name func(int) string) string {
	return oceanview.Ending(replay, name)
}

func (oceanGame) Board(replay *replays.Replay, turn int) fmt.Stringer {
	return oceanview.BoardAt(replay, turn)
}

func (oceanGame) Scene(replay *replays.Replay) (*scene.Scene, error) { return oceanview.Stage(replay) }
