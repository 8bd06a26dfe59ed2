package replays

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/periscope-referee/periscope/leagues"
)

var (
	// ErrLogDisagrees marks an imported replay that did not end as its log did.
	ErrLogDisagrees = errors.New("the replay and the log disagree")
	// ErrNeedsImport is what [Read] says of a file that is for [Import].
	ErrNeedsImport = errors.New("not a Periscope replay, but a game from CodinGame; `referee replay import` makes one")
)

// ImportSDKLog makes a replay from a CodinGame SDK log, gzipped or not, by playing its seed and outputs again. Such a
// log names no league, and holds no times. If the error is [ErrLogDisagrees], the replay is returned as well.
func ImportSDKLog(source io.Reader, league *leagues.League) (*Replay, error) {
	log, err := readLog(source)
	if err != nil {
		return nil, err
	}
	return log.replayUnder(league)
}

// Import is like [ImportSDKLog], but works out the league. It also names the other leagues that fit the game as well.
// Both functions take a game from the CodinGame site too.
func Import(source io.Reader) (replay *Replay, alsoFitting []string, err error) {
	log, err := readLog(source)
	if err != nil {
		return nil, nil, err
	}
	var fitting []*Replay
	var furthest *Replay
	var furthestErr error
	for _, name := range log.likelyLeagues() {
		league, err := leagues.Load(name, leagues.Overrides{})
		if err != nil {
			return nil, nil, fmt.Errorf("load league %s: %w", name, err)
		}
		replay, err := log.replayUnder(league)
		if err == nil {
			fitting = append(fitting, replay)
		} else if furthest == nil || (replay != nil && len(replay.Turns) > len(furthest.Turns)) {
			furthest = replay
			furthestErr = err
		}
	}
	if len(fitting) == 0 {
		return furthest, nil, furthestErr
	}
	for _, other := range fitting[1:] {
		alsoFitting = append(alsoFitting, other.League.Name)
	}
	return fitting[0], alsoFitting, nil
}

// likelyLeagues lists CodinGame's leagues, the likeliest first. A league disqualifies the orders of those above it, so
// on the site the lowest that fits is the best guess. For an SDK log, the first release assumed the highest.
func (l *sdkLog) likelyLeagues() []string {
	var names []string
	for _, builtin := range leagues.Builtins() {
		if builtin.Level > 0 {
			names = append(names, builtin.Name)
		}
	}
	if !l.isFromSite {
		slices.Reverse(names)
	}
	return names
}

// logFields are those that tell the site's games and the SDK's logs from each other, and from other JSON.
type logFields struct {
	GameResult   json.RawMessage `json:"gameResult"`
	RefereeInput json.RawMessage `json:"refereeInput"`
	GameID       json.RawMessage `json:"gameId"`
	Outputs      json.RawMessage `json:"outputs"`
	Format       any             `json:"format"`
}

func (f logFields) areTheSites() bool {
	return f.GameResult != nil || f.RefereeInput != nil || f.GameID != nil
}

func isFromCodinGame(data []byte) bool {
	var fields logFields
	err := json.Unmarshal(data, &fields)
	return err == nil && (fields.areTheSites() || fields.Outputs != nil)
}

func readLog(source io.Reader) (*sdkLog, error) {
	data, err := readAll(source)
	if err != nil {
		return nil, err
	}
	if countValues(data) > maxValues {
		return nil, errTooManyValues
	}
	var fields logFields
	err = json.Unmarshal(data, &fields)
	if err := explainSyntax(data, err); err != nil {
		return nil, err
	}
	switch {
	case fields.Format == Format:
		return nil, errors.New("it is a Periscope replay already")
	case fields.GameResult != nil:
		return decodeSiteGame(fields.GameResult)
	case fields.areTheSites():
		return decodeSiteGame(data)
	}
	return decodeSDKLog(data)
}
