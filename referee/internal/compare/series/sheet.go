package series

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A sheet writes one CSV row for each game, as the game is counted. It writes the same rows to all of its files.
type sheet struct {
	files []*sheetWriter
	// names are those of the plan's Bots.
	names []string
	// hasHeading is set by the first game, which also decides the counters that get columns.
	hasHeading bool
	counters   []string
	data       dataColumns
}

func createSheet(paths, names []string) (*sheet, error) {
	s := &sheet{names: names}
	for _, path := range paths {
		file, err := createSheetWriter(path)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("create the CSV file: %w", err), s.close())
		}
		s.files = append(s.files, file)
	}
	return s, nil
}

func (s *sheet) add(game *record, played fixture) {
	if !s.hasHeading {
		s.counters = slices.Sorted(maps.Keys(game.Result.Counters[0]))
	}
	hasGrown := s.data.extend(game.Numbers)
	row := s.row(game, played)
	for _, file := range s.files {
		if hasGrown || !s.hasHeading {
			file.setHeading(s.heading())
		}
		file.write(row)
	}
	s.hasHeading = true
}

func (s *sheet) heading() []string {
	heading := strings.Fields("game seed bot_0 bot_1 score_0 score_1 winner cause turns fault replay")
	for _, counter := range s.counters {
		heading = append(heading, termtext.Cell(counter+"_0"), termtext.Cell(counter+"_1"))
	}
	return append(heading, s.data.heading()...)
}

func (s *sheet) row(game *record, played fixture) []string {
	result := game.Result
	winner := ""
	if result.Winner != nil {
		winner = s.names[played.bots[*result.Winner]]
	}
	var faults []string
	for _, fault := range result.Faults {
		faults = append(faults, fmt.Sprintf("seat %d: %s", fault.Seat, fault.Text))
	}

	row := []string{
		strconv.Itoa(game.Game + 1),
		strconv.FormatInt(game.Seed, 10),
		termtext.Cell(s.names[played.bots[0]]),
		termtext.Cell(s.names[played.bots[1]]),
		strconv.Itoa(result.Scores[0]),
		strconv.Itoa(result.Scores[1]),
		termtext.Cell(winner),
		termtext.Cell(string(result.Cause)),
		strconv.Itoa(result.Turn),
		strings.Join(faults, "; "),
		termtext.Cell(game.Replay),
	}
	for _, counter := range s.counters {
		row = append(row, strconv.Itoa(result.Counters[0][counter]), strconv.Itoa(result.Counters[1][counter]))
	}
	return append(row, s.data.cells(game.Numbers)...)
}

func (s *sheet) flush() {
	for _, file := range s.files {
		file.rows.Flush()
	}
}

func (s *sheet) close() error {
	var errs []error
	for _, file := range s.files {
		if !s.hasHeading {
			file.setHeading(s.heading())
		}
		errs = append(errs, file.close())
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("write the CSV file: %w", err)
	}
	return nil
}
