// Package record keeps a game in few bytes, and derives its replay on request.
//
// A record holds only what the rules cannot work out again: the map, the bots' lines, their times and the result. The
// events come from playing the lines again. The bots' stderr is a separate log, since it is private and may be dropped.
//
// Both parts are gzipped JSON. Ladders have stored them, so every later release must be able to read this form.
package record

import (
	"fmt"
	"math"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/replays"
)

// A Record is one game as it is stored.
type Record struct {
	// Revision is that of the game's rules at the time.
	Revision int
	// Transcript has the map, the lines, their times and the result.
	Transcript []byte
	// StderrLog is empty if no bot wrote to stderr, or if the log has been dropped.
	StderrLog []byte
}

// A Header is what a replay needs beside its record. Whoever stores records keeps these facts in its own way.
type Header struct {
	League   *leagues.League
	Seed     int64
	Players  []replays.Player
	PlayedAt time.Time
	// CustomMap is set if the map was given, and not generated from the seed.
	CustomMap bool
}

// New makes the record of a finished game.
func New(replay *replays.Replay) (Record, error) { return newRecord(replay, compress, maxStderrBytes) }

// NewQuickly is [New] for a caller that would rather play on than save every byte. The form is the same.
func NewQuickly(replay *replays.Replay) (Record, error) {
	return newRecord(replay, compressQuickly, maxStderrBytes)
}

// NewWhole is [NewQuickly] with none of the stderr cut, for a game that is on its way to whoever asked for it.
func NewWhole(replay *replays.Replay) (Record, error) {
	return newRecord(replay, compressQuickly, math.MaxInt)
}

func newRecord(replay *replays.Replay, compress func(any) ([]byte, error), stderrBytes int) (Record, error) {
	definition, err := leagues.FindGame(replay.Game)
	if err != nil {
		return Record{}, err
	}
	record := Record{Revision: definition.Revision}
	record.Transcript, err = compress(transcriptOf(replay))
	if err != nil {
		return Record{}, fmt.Errorf("compress the transcript: %w", err)
	}

	log := stderrLogOf(replay, stderrBytes)
	if log.isEmpty() {
		return record, nil
	}
	record.StderrLog, err = compress(log)
	if err != nil {
		return Record{}, fmt.Errorf("compress the stderr log: %w", err)
	}
	return record, nil
}

// Replay plays the record again. The replay has the stderr of only those seats for which showStderr is true.
func (r Record) Replay(header Header, showStderr func(seat int) bool) (*replays.Replay, error) {
	var stored transcript
	if err := decompress(r.Transcript, &stored); err != nil {
		return nil, fmt.Errorf("read the transcript: %w", err)
	}
	replay, err := stored.replay(header)
	if err != nil {
		return nil, fmt.Errorf("play the transcript again: %w", err)
	}
	if len(r.StderrLog) == 0 {
		return replay, nil
	}

	var log stderrLog
	if err := decompress(r.StderrLog, &log); err != nil {
		return nil, fmt.Errorf("read the stderr log: %w", err)
	}
	log.addTo(replay, showStderr)
	return replay, nil
}
