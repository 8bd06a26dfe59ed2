// Package textfile reads small text files the way that editors and shells really save them.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// maxSize is the limit on a file that people write by hand.
const maxSize = 1 << 20

// Read returns a file of at most 1 MiB as UTF-8, with LF line endings and no white space at the end of a line.
// Its errors name the file.
func Read(path string) (string, error) {
	data, err := ReadSource(path)
	if err == nil {
		if err = checkText([]byte(data)); err != nil {
			err = fmt.Errorf("%s: %w", path, err)
		}
	}
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(data)) {
		text.WriteString(strings.TrimRight(line, " \t\u00a0\n"))
		text.WriteByte('\n')
	}
	return text.String(), nil
}

// ReadSource is [Read] for a program's source, in which every space may matter: it only undoes UTF-16 and byte order marks.
func ReadSource(path string) (string, error) {
	data, err := read(path)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return string(data), nil
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", maxSize>>20)
	}
	return ToUTF8(data)
}

// ToUTF8 decodes UTF-16, with or without a byte order mark, and drops the mark of UTF-8. Other bytes pass unchanged.
func ToUTF8(data []byte) ([]byte, error) {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	var order unicode.Endianness
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return nil, errors.New("the file is UTF-32; save it as UTF-8")
	case starts("\xff\xfe"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		order = unicode.LittleEndian
	case starts("\xfe\xff"), len(data) > 1 && data[0] == 0 && data[1] != 0:
		order = unicode.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\xef\xbb\xbf")), nil
	}
	return unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
}

func checkText(data []byte) error {
	if bytes.IndexByte(data, 0) >= 0 {
		return errors.New("this is not a text file")
	}
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) {
			return fmt.Errorf("line %d is neither UTF-8 nor UTF-16; save the file as UTF-8", number)
		}
	}
	return nil
}
