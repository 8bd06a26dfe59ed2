package series

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
)

// bytesInUse is how much of each file the stored games take up.
type bytesInUse struct {
	results int64
	archive int64
}

// readResults adds the stored games to a tally.
func readResults(ctx context.Context, dir fs.FS, totals *tally) (bytesInUse, error) {
	var used bytesInUse
	for line, err := range resultLines(dir, totals.plan) {
		if err != nil {
			return bytesInUse{}, err
		}
		used.results += int64(line.size)
		if line.record == nil {
			continue
		}
		if line.record.Archived != nil {
			used.archive = max(used.archive, line.record.Archived.end())
		}
		played := totals.fixture(line.record.Game)
		if err := totals.inquiry.complete(ctx, dir, totals.plan, line.record, played); err != nil {
			return bytesInUse{}, err
		}
		totals.add(line.record)
	}
	return used, nil
}

// A resultLine is one line of the results file. Its record is nil if it is blank.
type resultLine struct {
	record *record
	size   int
}

// resultLines leaves out anything after the last line ending, since that was cut off as it was being written.
func resultLines(dir fs.FS, plan *Plan) iter.Seq2[resultLine, error] {
	return func(yield func(resultLine, error) bool) {
		file, err := dir.Open(resultsFile)
		if errors.Is(err, fs.ErrNotExist) {
			return
		}
		if err != nil {
			yield(resultLine{}, err)
			return
		}
		defer func() { _ = file.Close() }()

		pairings := plan.pairings()
		lines := bufio.NewScanner(file)
		lines.Buffer(nil, maxEntryBytes)
		lines.Split(scanEndedLines)
		lineNumber := 1
		for lines.Scan() {
			stored, err := decodeResult(lines.Bytes(), plan, pairings)
			if err != nil {
				yield(resultLine{}, damagedLine(lineNumber, err))
				return
			}
			if !yield(resultLine{record: stored, size: len(lines.Bytes())}, nil) {
				return
			}
			lineNumber++
		}
		if err := lines.Err(); err != nil {
			yield(resultLine{}, damagedLine(lineNumber, err))
		}
	}
}

// scanEndedLines is a [bufio.SplitFunc] that keeps line endings, and drops a last line that has none.
func scanEndedLines(data []byte, _ bool) (advance int, line []byte, err error) {
	ending := bytes.IndexByte(data, '\n')
	if ending < 0 {
		return 0, nil, nil
	}
	return ending + 1, data[:ending+1], nil
}

func damagedLine(number int, cause error) error {
	return fmt.Errorf("%s: line %d is damaged (delete it to have its game played again): %w",
		resultsFile, number, cause)
}

// decodeResult returns nil for a blank line.
func decodeResult(line []byte, plan *Plan, pairings [][2]int) (*record, error) {
	if len(bytes.TrimSpace(line)) == 0 {
		return nil, nil
	}
	var stored record
	if err := json.Unmarshal(line, &stored); err != nil {
		return nil, err
	}
	switch {
	case stored.Game < 0 || stored.Seed != plan.fixture(pairings, stored.Game).seed:
		return nil, errors.New("it is no game of this series")
	case !facts.HasTwoSeats(stored.Result):
		return nil, errors.New("it is no result of two seats")
	case stored.Archived != nil && !stored.Archived.isPossible():
		return nil, fmt.Errorf("it points to no place in %s", archiveFile)
	}
	return &stored, stored.Check()
}
