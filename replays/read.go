package replays

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/textfile"
	"github.com/periscope-referee/periscope/schemas"
)

// The limits on a replay, after decompression. The caps on a bot's output keep every match within them.
const (
	maxBytes  = 128 << 20
	maxValues = 1_000_000
)

const gzipMagic = "\x1f\x8b"

var errCutOff = errors.New("the file is cut off: it ends in the middle of its JSON")

// ReadFile reads and validates a replay. Its errors name the file.
func ReadFile(path string) (*Replay, error) {
	replay, err := readFile(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return replay, nil
}

func readFile(path string) (*Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Read reads a replay, gzipped or not, and validates it against the schema.
func Read(source io.Reader) (*Replay, error) {
	data, err := readAll(source)
	if err != nil {
		return nil, err
	}
	if err := checkHeader(data); err != nil {
		return nil, err
	}
	if err := validate(data); err != nil {
		return nil, err
	}
	var replay Replay
	err = json.Unmarshal(data, &replay)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%s: %s does not fit", strings.TrimPrefix(misfit.Field, "fields."), misfit.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("not a valid replay: %w", err)
	}
	if err := replay.checkSeats(); err != nil {
		return nil, fmt.Errorf("not a valid replay: %w", err)
	}
	return &replay, nil
}

func readAll(source io.Reader) ([]byte, error) {
	// Both sides are limited: an endless gzip stream need not yield a byte.
	outer := &io.LimitedReader{R: source, N: maxBytes + 1}
	buffered := bufio.NewReader(outer)
	source = buffered
	var err error
	if magic, _ := buffered.Peek(2); string(magic) == gzipMagic {
		source, err = gzip.NewReader(buffered)
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(source, maxBytes+1))
	}
	switch {
	case len(data) > maxBytes || outer.N == 0:
		return nil, errTooLarge()
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errCutOff
	case err != nil:
		return nil, err
	}
	return textfile.ToUTF8(data)
}

func errTooLarge() error {
	return fmt.Errorf("the JSON is larger than the limit of %d MiB, which also holds after decompression", maxBytes>>20)
}

func errTooManyValues() error {
	return fmt.Errorf("it holds more than the limit of %d JSON values", maxValues)
}

// checkHeader tells broken JSON, foreign JSON and replays from the future apart, which the schema would lump together.
func checkHeader(data []byte) error {
	var header struct {
		Format  string  `json:"format"`
		Version float64 `json:"version"`
		Game    string  `json:"game"`
	}
	// A field of the wrong type is left for the schema to report.
	if err := syntaxError(data, json.Unmarshal(data, &header)); err != nil {
		return err
	}
	if header.Format != Format {
		return fmt.Errorf(`not a Periscope replay: it lacks "format": %q`, Format)
	}
	if header.Version > Version {
		return fmt.Errorf("the replay has format version %v, and this referee reads up to version %d: upgrade it", header.Version, Version)
	}
	if _, err := leagues.FindGame(header.Game); err != nil && header.Game != "" {
		return fmt.Errorf("%w (a newer referee may know it)", err)
	}
	return nil
}

// syntaxError explains an error from decoding data, if it is about the syntax. Otherwise it returns nil.
func syntaxError(data []byte, err error) error {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	switch {
	case !ok:
		return nil
	case len(bytes.TrimSpace(data)) == 0:
		return errors.New("the file is empty")
	case errors.Is(json.NewDecoder(bytes.NewReader(data)).Decode(&struct{}{}), io.ErrUnexpectedEOF):
		return errCutOff
	}
	return fmt.Errorf("not JSON: line %d: %w", 1+bytes.Count(data[:syntax.Offset-1], []byte("\n")), syntax)
}

// validate applies the limits and the schema, alike before writing and after reading.
func validate(data []byte) error {
	if len(data) > maxBytes {
		return errTooLarge()
	}
	if countValues(data) > maxValues {
		return errTooManyValues()
	}
	if err := schemas.Replay().Validate(data); err != nil {
		return fmt.Errorf("not a valid replay: %w", err)
	}
	return nil
}

// countValues estimates from above, without decoding: a value of two bytes takes a hundred in memory.
func countValues(data []byte) int {
	values, inString := 1, false
	for i := 0; i < len(data); i++ {
		switch char := data[i]; {
		case char == '"':
			inString = !inString
		case inString && char == '\\':
			i++
		case !inString && (char == ',' || char == '[' || char == '{'):
			values++
		}
	}
	return values
}

// checkSeats does what a schema cannot: whoever reads a replay may index its players by any seat in it.
func (r *Replay) checkSeats() error {
	seats := len(r.Players)
	if r.League.Rules == nil || r.League.Game != r.Game {
		return fmt.Errorf("league: it has no rules for the game %q", r.Game)
	}
	if len(r.Result.Scores) != seats || len(r.Result.Counters) != seats {
		return fmt.Errorf("result: it needs scores and counters for %d players", seats)
	}
	var err error
	check := func(seat int, path string, index ...any) {
		if err == nil && (seat < 0 || seat >= seats) {
			err = fmt.Errorf("%s: there is no seat %d", fmt.Sprintf(path, index...), seat)
		}
	}
	if r.Result.Winner != nil {
		check(*r.Result.Winner, "result.winner")
	}
	for i, fault := range r.Result.Faults {
		check(fault.Seat, "result.faults[%d].seat", i)
	}
	for i, turn := range r.Turns {
		check(turn.Seat, "turns[%d].seat", i)
	}
	return err
}
