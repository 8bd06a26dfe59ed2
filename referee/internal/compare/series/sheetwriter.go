package series

import (
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/periscope-referee/periscope/replays/atomicfile"
)

// A sheetWriter writes one CSV file, whose heading may grow. It keeps its first error for close.
type sheetWriter struct {
	file *os.File
	rows *csv.Writer
	// width is the number of columns in the heading, and 0 before there is one.
	width int
	err   error
}

func createSheetWriter(path string) (*sheetWriter, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	return &sheetWriter{file: file, rows: csv.NewWriter(file)}, nil
}

// setHeading writes the file again if it has rows already. A pipe cannot be, and so keeps its first columns.
func (w *sheetWriter) setHeading(heading []string) {
	if w.width == 0 {
		w.width = len(heading)
		w.write(heading)
		return
	}
	info, err := w.file.Stat()
	if w.err == nil && err == nil && info.Mode().IsRegular() {
		w.err = w.widen(heading)
	}
}

func (w *sheetWriter) write(row []string) {
	if w.err == nil {
		w.err = w.rows.Write(row[:w.width])
	}
}

func (w *sheetWriter) widen(heading []string) error {
	// Windows does not replace a file that is open.
	if err := w.close(); err != nil {
		return err
	}
	path, err := filepath.EvalSymlinks(w.file.Name())
	if err != nil {
		return err
	}
	if err := atomicfile.Build(path, func(draft string) error { return copyWidened(path, draft, heading) }); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	*w = sheetWriter{file: file, rows: csv.NewWriter(file), width: len(heading)}
	return nil
}

// copyWidened copies a CSV file under a longer heading, and leaves the new cells empty.
func copyWidened(from, to string, heading []string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	oldRows := csv.NewReader(source)
	if _, err := oldRows.Read(); err != nil {
		return err
	}
	target, err := createSheetWriter(to)
	if err != nil {
		return err
	}
	target.setHeading(heading)
	padding := make([]string, len(heading))
	for {
		row, err := oldRows.Read()
		if errors.Is(err, io.EOF) {
			return target.close()
		}
		if err != nil {
			return errors.Join(err, target.close())
		}
		target.write(append(row, padding...))
	}
}

func (w *sheetWriter) close() error {
	if w.err != nil {
		w.file.Close() // It may be closed already.
		return w.err
	}
	w.rows.Flush()
	return errors.Join(w.rows.Error(), w.file.Close())
}
