package ocean

import (
	"embed"
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/bosses"
	"github.com/periscope-referee/periscope/player-kit/sdk"
	"github.com/periscope-referee/periscope/referee/internal/games/entry"
	"github.com/periscope-referee/periscope/referee/internal/games/ocean/book"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/referee/internal/stats"
	"github.com/periscope-referee/periscope/replays"
)

//go:embed painter.js painter.css painter/*.js
var painter embed.FS

// Entry returns the game as the registry lists it.
func Entry() *entry.Game {
	return &entry.Game{
		Name:          "ocean",
		DefaultLeague: "bronze",
		Painter:       painter,
		Shape: entry.Shape{
			MapDescription: "A dot is water and an x is land.",
			FewestRows:     maps.Size,
			MostRows:       maps.Size,
			RowPattern:     fmt.Sprintf("^[.x]{%d}$", maps.Size),
			MostPlayers:    seatCount,
			Endings:        []game.Cause{ocean.OrderLimit},
			Events:         eventShapes(),
			State:          &State{},
			Knowledge:      &Knowledge{},
		},
		Bosses:       bosses.Names(),
		BossRevision: 1,
		RunBoss:      runBoss,
		StarterDir:   ".",
		Ratios:       []stats.Ratio{{Name: "torpedo_accuracy", Numerator: "torpedo_hits", Denominator: "torpedoes_fired"}},
		FirstHit:     whoHitFirst,
		Track:        track,
		Ending:       Ending,
		Board:        func(replay *replays.Replay, turn int) termtext.Renderer { return BoardAt(replay, turn) },
		Positions:    positions,
		Sea:          seaOf,
		Scene:        Stage,
		Rulebook:     book.Write,
	}
}

func runBoss(name string, rules game.Rules, input io.Reader, output io.Writer) error {
	return sdk.Play(bosses.New(name), rules.(*ocean.Rules), input, output)
}
