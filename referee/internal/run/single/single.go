// Package single is what a match on its own needs, beyond package match: a map from a file, a launcher just for it,
// and a place for its replay.
package single

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
	"github.com/periscope-referee/periscope/replays"
	"github.com/periscope-referee/periscope/schemas"
)

// A Match is one game as the user asked for it.
type Match struct {
	players.Lineup
	Seed int64
	// MapFile holds a hand-made map. If it is empty, the seed gives the map.
	MapFile string
	// From, if set, is where the match starts. It then gives the seed and the map.
	From *rerun.Position
	// WillBeWritten has the replay schema compiled while the bots play, which saves time afterwards.
	WillBeWritten bool
}

// Play builds the bots, plays the match and ends the bots.
func Play(ctx context.Context, wanted Match) (*replays.Replay, error) {
	spec, err := wanted.spec(ctx)
	if err != nil {
		return nil, err
	}
	if wanted.WillBeWritten {
		go schemas.Replay().Compile()
	}
	launcher := bot.NewLauncher()
	defer launcher.Close()
	replay, err := match.Play(ctx, launcher, spec)
	if err != nil && ctx.Err() != nil {
		return nil, errors.New("interrupted; the match has no result")
	}
	return replay, err
}

// spec does the quick checks first, so that a mistake does not have to wait for a build.
func (m Match) spec(ctx context.Context) (match.Spec, error) {
	if m.From != nil {
		return m.specFromPosition(ctx)
	}
	if err := players.CheckSeats(m.League, len(m.Bots)); err != nil {
		return match.Spec{}, err
	}
	rows, err := readMap(m.MapFile, m.League, len(m.Bots))
	if err != nil {
		return match.Spec{}, err
	}
	seated, err := m.Players(ctx)
	if err != nil {
		return match.Spec{}, err
	}
	return match.Spec{League: m.League, Seed: m.Seed, Map: rows, Players: seated}, nil
}

func (m Match) specFromPosition(ctx context.Context) (match.Spec, error) {
	if err := m.From.CheckBots(len(m.Bots)); err != nil {
		return match.Spec{}, err
	}
	seated, err := m.Players(ctx)
	if err != nil {
		return match.Spec{}, err
	}
	return m.From.Spec(m.League, seated), nil
}

// Origin says where the played match took over from a recorded one. It is nil for a match of its own.
func (m Match) Origin(played *replays.Replay) *rerun.Origin {
	if m.From == nil {
		return nil
	}
	return m.From.Origin(played)
}

// readMap leaves it to the league's game to make sense of the lines. With no path, there is no map.
func readMap(path string, league *leagues.League, seats int) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	trial, err := league.Rules.NewGame(game.Setup{Seats: seats, Map: strings.Split(text, "\n")})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return trial.Map(), nil
}
