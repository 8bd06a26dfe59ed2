package bot

import (
	"bytes"
	"fmt"
	"strings"
)

// These are sizes in bytes.
const (
	kib = 1 << 10
	mib = 1 << 20
)

// These limit what a bot answers. Real lines stay under 100 bytes.
const (
	MaxLineBytes    = 64 * kib
	MaxBytesPerGame = 2 * mib
)

// A lineBuffer cuts a bot's stdout into lines, which may end in LF, CR or both. It is fed only while it has no whole
// line, which bounds its size.
type lineBuffer struct {
	data []byte
	// afterCR is set if the last line ended in CR, so that an LF may still belong to it.
	afterCR bool
	// takenBytes is the size of all the lines so far.
	takenBytes int
}

func (l *lineBuffer) write(chunk []byte) {
	l.data = append(l.data, chunk...)
	l.dropLFAfterCR()
}

func (l *lineBuffer) dropLFAfterCR() {
	if !l.afterCR || len(l.data) == 0 {
		return
	}
	l.afterCR = false
	if l.data[0] == '\n' {
		l.data = l.data[1:]
	}
}

// ready reports whether next has a line or an error to give.
func (l *lineBuffer) ready() bool { return l.lineEnd() >= 0 || len(l.data) > MaxLineBytes }

// lineEnd returns the index of the first line ending, or -1.
func (l *lineBuffer) lineEnd() int {
	for i, char := range l.data {
		if char == '\n' || char == '\r' {
			return i
		}
	}
	return -1
}

// next takes the first line, without its ending. The line is made valid UTF-8 before the game sees it, so that a
// replay can hold exactly what was played.
func (l *lineBuffer) next() (string, error) {
	const advice = "expected one short line a turn"
	end := l.lineEnd()
	if end < 0 || end > MaxLineBytes {
		return "", fmt.Errorf("printed a line of more than %d KiB; %s", MaxLineBytes/kib, advice)
	}
	l.takenBytes += end
	if l.takenBytes > MaxBytesPerGame {
		return "", fmt.Errorf("printed more than %d MiB of answers in one game; %s", MaxBytesPerGame/mib, advice)
	}

	line := validText(l.data[:end])
	l.afterCR = l.data[end] == '\r'
	l.discard(end + 1)
	l.dropLFAfterCR()
	return line, nil
}

// discard drops bytes from the front. If none is left, the whole capacity is kept, so that a turn allocates no buffer.
func (l *lineBuffer) discard(count int) {
	if count == len(l.data) {
		l.data = l.data[:0]
		return
	}
	l.data = l.data[count:]
}

// unfinished returns what was printed and not yet taken.
func (l *lineBuffer) unfinished() string { return validText(bytes.TrimSpace(l.data)) }

// validText replaces whatever is not UTF-8.
func validText(data []byte) string { return strings.ToValidUTF8(string(data), "\uFFFD") }
