package replays

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/schemas"
)

// The limits on a replay, after decompression. The caps on a bot's output keep every match within them.
const (
	maxBytes  = 128 << 20
	maxValues = 1_000_000
)

var (
	errCutOff   = errors.New("the file is cut off: it ends in the middle of its JSON")
	errTooLarge = fmt.Errorf(
		"the JSON is larger than the limit of %d MiB, which also holds after decompression", maxBytes>>20)
	errTooManyValues = fmt.Errorf("it holds more than the limit of %d JSON values", maxValues)
)

// checkHeader tells broken JSON, other kinds of JSON and a newer release's replays apart. The schema would give much
// the same error for all three.
func checkHeader(data []byte) error {
	var header struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
		Game    string  `json:"game"`
	}
	// Only the syntax matters here. A field of the wrong type is left for the schema to report.
	decodeErr := json.Unmarshal(data, &header)
	if err := explainSyntax(data, decodeErr); err != nil {
		return err
	}
	if header.Format != Format && isFromCodinGame(data) {
		return ErrNeedsImport
	}
	if header.Format != Format {
		return fmt.Errorf(`not a Periscope replay: it lacks "format": %q`, Format)
	}
	if header.Version > Version {
		return fmt.Errorf("the replay has format version %v, and this referee reads up to version %d: upgrade it",
			header.Version, Version)
	}
	if _, err := leagues.FindGame(header.Game); err != nil && header.Game != "" {
		return fmt.Errorf("%w (a newer referee may know it)", err)
	}
	return nil
}

// explainSyntax explains an error from decoding data, if it is about the syntax. Otherwise it returns nil.
func explainSyntax(data []byte, decodeErr error) error {
	syntax, isSyntax := errors.AsType[*json.SyntaxError](decodeErr)
	if !isSyntax {
		return nil
	}
	if len(bytes.TrimSpace(data)) == 0 {
		return errors.New("the file is empty")
	}
	// Unlike Unmarshal, a Decoder has an error of its own for input that ends too soon.
	streamErr := json.NewDecoder(bytes.NewReader(data)).Decode(&struct{}{})
	if errors.Is(streamErr, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	line := 1 + bytes.Count(data[:syntax.Offset-1], []byte("\n"))
	return fmt.Errorf("not JSON: line %d: %w", line, syntax)
}

// validate applies the limits and the schema, alike before writing and after reading.
func validate(data []byte) error {
	if len(data) > maxBytes {
		return errTooLarge
	}
	if countValues(data) > maxValues {
		return errTooManyValues
	}
	if err := schemas.Replay().Validate(data); err != nil {
		return fmt.Errorf("not a valid replay: %w", err)
	}
	return nil
}

// countValues gives an upper bound on the number of JSON values, without decoding them. Their number needs a limit of
// its own, because a value of two bytes takes about a hundred in memory.
func countValues(data []byte) int {
	values := 1
	inString := false
	for i := 0; i < len(data); i++ {
		switch char := data[i]; {
		case char == '"':
			inString = !inString
		case inString && char == '\\':
			i++ // skip the escaped character
		case !inString && (char == ',' || char == '[' || char == '{'):
			values++
		}
	}
	return values
}

// checkSeats does what a schema cannot: it makes sure that every seat number in the replay is the index of a player.
// It first checks that the league has rules, and that they are for the replay's game.
func (r *Replay) checkSeats() error {
	seats := len(r.Players)
	if r.League.Rules == nil || r.League.Game != r.Game {
		return fmt.Errorf("league: it has no rules for the game %q", r.Game)
	}
	if len(r.Result.Scores) != seats || len(r.Result.Counters) != seats {
		return fmt.Errorf("result: it needs scores and counters for %d players", seats)
	}
	if winner := r.Result.Winner; winner != nil && !r.hasSeat(*winner) {
		return fmt.Errorf("result.winner: there is no seat %d", *winner)
	}
	for i, fault := range r.Result.Faults {
		if !r.hasSeat(fault.Seat) {
			return fmt.Errorf("result.faults[%d].seat: there is no seat %d", i, fault.Seat)
		}
	}
	for i, turn := range r.Turns {
		if !r.hasSeat(turn.Seat) {
			return fmt.Errorf("turns[%d].seat: there is no seat %d", i, turn.Seat)
		}
	}
	return nil
}

func (r *Replay) hasSeat(seat int) bool { return 0 <= seat && seat < len(r.Players) }
