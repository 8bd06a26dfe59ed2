package subsim

import (
	"embed"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/subsimboss"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/games/subsim/book"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

//go:embed *.js *.css
var painter embed.FS

// Entry returns the game as the registry lists it.
func Entry() *entry.Game {
	return &entry.Game{
		Name:          "subsim",
		DefaultLeague: "subsim",
		Painter:       painter,
		Shape: entry.Shape{
			MapDescription: "A dot is water and an x is an obstacle.",
			FewestRows:     10,
			MostRows:       200,
			RowPattern:     "^[.x]{10,200}$",
			MostPlayers:    100,
			Endings:        []game.Cause{game.Aborted},
			Events:         eventShapes(),
			State:          &State{},
			Knowledge:      &Knowledge{},
		},
		Bosses:       []string{"subsim"},
		BossRevision: 1,
		RunBoss: func(_ string, _ game.Rules, input io.Reader, output io.Writer) error {
			return subsimboss.Play(input, output)
		},
		StarterDir: "subsim",
		Ratios:     []stats.Ratio{{Name: "torpedo_accuracy", Numerator: "torpedo_hits", Denominator: "torpedoes_fired"}},
		FirstHit:   whoHitFirst,
		Ending:     Ending,
		Scoring:    scoring,
		Board:      func(replay *replays.Replay, turn int) termtext.Renderer { return BoardAt(replay, turn) },
		Positions:  positions,
		Sea:        seaOf,
		Scene:      Stage,
		Rulebook:   book.Write,
	}
}
