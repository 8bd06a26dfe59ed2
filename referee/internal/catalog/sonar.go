package catalog

import (
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/sonarboss"
	"github.com/periscope-referee/periscope/referee/internal/match"
	"github.com/periscope-referee/periscope/referee/internal/sonarview"
	"github.com/periscope-referee/periscope/replays"
)

func sonarGame() *Game {
	return &Game{
		Bosses: []string{"random", "sonar"},
		RunBoss: func(name string, _ game.Rules, input io.Reader, output io.Writer) error {
			if name == "random" {
				return sonarboss.PlayRandom(input, output)
			}
			return sonarboss.Play(input, output)
		},
		Starters: map[string]string{"go": "sonar/go/bot.go", "python": "sonar/python/bot.py"},
		Ratios:   map[string][2]string{"accuracy": {"hits", "shots"}},
		Ending:   sonarview.Ending,
		Board:    func(replay *replays.Replay, turn int) fmt.Stringer { return sonarview.BoardAt(replay, turn) },
		Scene:    sonarview.Stage,
		Person:   func(keyboard io.Reader, screen io.Writer) match.Person { return sonarview.NewConsole(keyboard, screen) },
	}
}
