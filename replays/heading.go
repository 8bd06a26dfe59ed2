package replays

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
)

// ReadHeading reads a replay without its turns, quickly enough for a list of thousands.
// It stops as early as it can, so a replay that it accepts may still fail in [Read].
func ReadHeading(source io.Reader) (*Replay, error) {
	var consumed bytes.Buffer
	if replay := peekHeading(io.TeeReader(source, &consumed)); replay != nil {
		return replay, nil
	}
	// Someone has reordered or broken the file: the long way reads it, or says what is wrong.
	replay, err := Read(io.MultiReader(&consumed, source))
	if err == nil {
		replay.Turns = nil
	}
	return replay, err
}

// peekHeading relies on the order in which the referee writes fields. It returns nil if that fails.
func peekHeading(source io.Reader) *Replay {
	const enough = 16 << 10
	var magic [2]byte
	_, err := io.ReadFull(source, magic[:])
	source = io.MultiReader(bytes.NewReader(magic[:]), source)
	if err == nil && string(magic[:]) == gzipMagic {
		source, err = gzip.NewReader(io.LimitReader(source, enough))
	}
	if err != nil {
		return nil
	}
	start := make([]byte, enough)
	n, _ := io.ReadFull(source, start)
	// Within a string these quotes would be escaped.
	heading, _, found := bytes.Cut(start[:n], []byte(`,"turns":[`))
	var replay Replay
	if !found || json.Unmarshal(append(heading, '}'), &replay) != nil {
		return nil
	}
	if replay.Format != Format || replay.Version > Version || len(replay.Players) == 0 || replay.checkSeats() != nil {
		return nil
	}
	replay.Turns = nil
	return &replay
}
