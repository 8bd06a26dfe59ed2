package viewer

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"strings"
)

// replayEnding closes a replay as the referee writes it, which has no other line ending.
const replayEnding = "]}\n"

// endsAsWritten is a quick sign that a replay is not cut off. It leaves the file's offset as it is.
func endsAsWritten(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last tail
	if isGzipName(file.Name()) {
		err = decompress(&last, io.NewSectionReader(file, 0, info.Size()))
	} else {
		_, err = io.Copy(&last, io.NewSectionReader(file, info.Size()-int64(len(replayEnding)), info.Size()))
	}
	return err == nil && bytes.Equal(last, []byte(replayEnding))
}

func isGzipName(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".gz") }

func decompress(target io.Writer, source io.Reader) error {
	// Beyond this, reading the replay in full decides.
	const mostBytes = 16 << 20
	decompressed, err := gzip.NewReader(source)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, io.LimitReader(decompressed, mostBytes))
	return err
}

// A tail keeps the last bytes that were written to it, as many as replayEnding has.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	*t = append(*t, data[max(len(data)-len(replayEnding), 0):]...)
	*t = (*t)[max(len(*t)-len(replayEnding), 0):]
	return len(data), nil
}
