// Package imported opens games that CodinGame's referee played, on the site or with its SDK.
package imported

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/replays"
)

// A Game is a replay that may have been made from another referee's log.
type Game struct {
	Replay *replays.Replay
	// IsImported is false for a replay of Periscope's own.
	IsImported bool
	// AlsoFitting names the other leagues under which the game would have gone the same way.
	AlsoFitting []string
	// Disagreement is set if the replay does not end as its log does.
	Disagreement error
}

// Doubt says in a sentence that the league is only a guess. It is empty if it is not.
func (g Game) Doubt() string {
	if len(g.AlsoFitting) == 0 {
		return ""
	}
	return fmt.Sprintf("The game is taken for one of league %s, but fits %s too. "+
		"To choose, give --league to `referee replay import`.",
		g.Replay.League.Name, strings.Join(g.AlsoFitting, " and "))
}

// Import reads a log. With no league, it works that out. A log holds no date, so the replay gets that of the file.
func Import(file *os.File, league *leagues.League) (Game, error) {
	info, err := file.Stat()
	if err != nil {
		return Game{}, err
	}
	game := Game{IsImported: true}
	if league == nil {
		game.Replay, game.AlsoFitting, err = replays.Import(file)
	} else {
		game.Replay, err = replays.ImportSDKLog(file, league)
	}
	if game.Replay == nil {
		return Game{}, err
	}
	game.Disagreement = err
	game.Replay.PlayedAt = info.ModTime().UTC().Truncate(time.Second)
	return game, nil
}

// Read gives a file to decode, and imports it if that finds it to be a log.
func Read(file *os.File, decode func(io.Reader) (*replays.Replay, error)) (Game, error) {
	replay, err := decode(file)
	if !errors.Is(err, replays.ErrNeedsImport) {
		return Game{Replay: replay}, err
	}
	if _, seekErr := file.Seek(0, io.SeekStart); seekErr != nil {
		return Game{}, err // A pipe cannot be read twice.
	}
	return Import(file, nil)
}

// Open reads the replay or the log at a path. Its errors wrap the cause once, to name the file.
func Open(path string) (Game, error) {
	return withFile(path, func(file *os.File) (Game, error) { return Read(file, replays.Read) })
}

// ImportFile is [Import] for a path. Its errors are like those of [Open].
func ImportFile(path string, league *leagues.League) (Game, error) {
	return withFile(path, func(file *os.File) (Game, error) { return Import(file, league) })
}

// ReadFile is like [Open], but refuses a log that disagrees with its replay.
func ReadFile(path string) (*replays.Replay, error) {
	game, err := Open(path)
	if game.Disagreement != nil {
		return nil, fmt.Errorf("%s: %w", path, game.Disagreement)
	}
	return game.Replay, err
}

func withFile(path string, read func(*os.File) (Game, error)) (Game, error) {
	var game Game
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		game, err = read(file)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // so that the path is named only once
	}
	if err != nil {
		return Game{}, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}
