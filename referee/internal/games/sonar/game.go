package sonar

import (
	"embed"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/sonarboss"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/games/sonar/book"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

//go:embed *.js *.css
var painter embed.FS

// Entry returns the game as the registry lists it.
func Entry() *entry.Game {
	return &entry.Game{
		Name:          "sonar",
		DefaultLeague: "sonar",
		Painter:       painter,
		Shape: entry.Shape{
			MapDescription: "All is water: a dot for each cell of the hexagonal sea.",
			FewestRows:     4,
			MostRows:       24,
			RowPattern:     "^[.]{8,48}$",
			MostPlayers:    4,
			Events:         eventShapes(),
			State:          &State{},
			Knowledge:      &Knowledge{},
		},
		Bosses:       []string{"random", "sonar"},
		BossRevision: 1,
		RunBoss:      runBoss,
		StarterDir:   "sonar",
		Ratios:       []stats.Ratio{{Name: "accuracy", Numerator: "hits", Denominator: "shots"}},
		FirstHit:     whoHitFirst,
		Ending:       Ending,
		Board:        func(replay *replays.Replay, turn int) termtext.Renderer { return BoardAt(replay, turn) },
		Positions:    positions,
		Sea:          seaOf,
		Scene:        Stage,
		Rulebook:     book.Write,
		Person:       func(keyboard io.Reader, screen io.Writer) match.Person { return NewConsole(keyboard, screen) },
	}
}

func runBoss(name string, _ game.Rules, input io.Reader, output io.Writer) error {
	if name == "random" {
		return sonarboss.PlayRandom(input, output)
	}
	return sonarboss.Play(input, output)
}
