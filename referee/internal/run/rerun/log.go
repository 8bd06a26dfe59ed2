package rerun

import (
	"bytes"
	"fmt"
	"io"
	"sync"
)

// A log passes a bot's stderr on, with a heading for each turn that has any. It can end its last line, so that the
// report starts on a line of its own.
type log struct {
	// mutex is needed where a goroutine of its own reads the bot's stderr.
	mutex        sync.Mutex
	to           io.Writer
	isWithinLine bool
	// heading is still to be written, unless it is empty.
	heading string
}

func (l *log) beginTurn(number TurnNumber) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.heading = fmt.Sprintf("--- %s ---\n", number)
}

func (l *log) Write(text []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(text) == 0 {
		return 0, nil
	}
	if l.heading != "" && l.isWithinLine {
		fmt.Fprintln(l.to)
	}
	fmt.Fprint(l.to, l.heading)
	l.heading = ""
	l.isWithinLine = !bytes.HasSuffix(text, []byte("\n"))
	return l.to.Write(text)
}

func (l *log) endLine() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.isWithinLine {
		fmt.Fprintln(l.to)
		l.isWithinLine = false
	}
}
