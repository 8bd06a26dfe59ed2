package series

import (
	"errors"
	"path/filepath"
)

// sheets are the CSV files of one run.
type sheets []*sheet

// attachSheets has a tally write all games to the CSV file of the folder out, and those that were asked for to the file
// chosen. Either may be empty.
func attachSheets(totals *tally, out, chosen string) (sheets, error) {
	paths := map[*sums][]string{}
	own := filepath.Join(out, sheetFile)
	if out != "" {
		paths[totals.sums] = []string{own}
	}
	// A file that is named twice must be written once, or its two writers would replace it under each other.
	if chosen != "" && (out == "" || !isSamePath(own, chosen)) {
		paths[totals.shown()] = append(paths[totals.shown()], chosen)
	}

	var all sheets
	for games, files := range paths {
		created, err := createSheet(files, totals.plan.names())
		if err != nil {
			return nil, errors.Join(err, all.close())
		}
		games.onCount = created.add
		all = append(all, created)
	}
	return all, nil
}

func isSamePath(path, other string) bool {
	absolute, err := filepath.Abs(path)
	otherAbsolute, otherErr := filepath.Abs(other)
	return err == nil && otherErr == nil && absolute == otherAbsolute
}

func (s sheets) flush() {
	for _, one := range s {
		one.flush()
	}
}

func (s sheets) close() error {
	var errs []error
	for _, one := range s {
		errs = append(errs, one.close())
	}
	return errors.Join(errs...)
}
