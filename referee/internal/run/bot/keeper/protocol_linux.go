package keeper

import (
	"errors"
	"strconv"
	"strings"
	"syscall"
)

// roleVariable is set in a keeper's environment, and nowhere else. Its value is the timer slack for bots, in ns.
const roleVariable = "PERISCOPE_KEEPER"

// A messageKind says what a header means. Requests go from the referee to the keeper, and notices go back.
type messageKind byte

const (
	// requestStart comes with the bot's three standard files. Its value is the length of the program that follows.
	requestStart messageKind = iota
	// requestKill asks for the end of all of the bot's processes.
	requestKill
	// noticeStarted answers requestStart. Its value is the process ID.
	noticeStarted
	// noticeFailed answers requestStart. Its value is the errno.
	noticeFailed
	// noticeExited comes unasked, when the bot's first process exits. Its value is the wait status.
	noticeExited
	// noticeIdle answers requestKill, once no process is left.
	noticeIdle
)

const (
	// headerSize is one byte for the kind and four for the value.
	headerSize = 5
	// controlSize leaves room for the files that come with a request.
	controlSize = 64
)

var errClosed = errors.New("the process that watches over the bot has ended")

// A header is a whole notice from the keeper, or the start of a request to it.
type header struct {
	kind  messageKind
	value uint32
}

// encode gives the kind, and then the value with its lowest byte first.
func (h header) encode() [headerSize]byte {
	return [headerSize]byte{byte(h.kind), byte(h.value), byte(h.value >> 8), byte(h.value >> 16), byte(h.value >> 24)}
}

func decodeHeader(data [headerSize]byte) header {
	return header{
		kind:  messageKind(data[0]),
		value: uint32(data[1]) | uint32(data[2])<<8 | uint32(data[3])<<16 | uint32(data[4])<<24,
	}
}

// A Program is what to run.
type Program struct {
	Path string
	Args []string
	Env  []string
	// Dir is the program's current folder. If it is empty, that is the referee's.
	Dir string
	// WithOwnExecutable gives the program the running executable, opened as its file 3.
	WithOwnExecutable bool
}

// An encoded program is these words, then its arguments, then its environment.
const (
	wordPath = iota
	wordDir
	wordArgCount
	wordWithOwnExecutable
	fixedWords
)

// wordSeparator is NUL, which no path, argument or variable can hold.
const wordSeparator = "\x00"

// holdsSeparator finds a word that would be decoded as two, of which the second could be a variable for bubblewrap.
func (p Program) holdsSeparator() bool {
	text := p.Path + p.Dir + strings.Join(p.Args, "") + strings.Join(p.Env, "")
	return strings.Contains(text, wordSeparator)
}

func (p Program) encode() string {
	words := []string{
		wordPath:              p.Path,
		wordDir:               p.Dir,
		wordArgCount:          strconv.Itoa(len(p.Args)),
		wordWithOwnExecutable: strconv.FormatBool(p.WithOwnExecutable),
	}
	words = append(words, p.Args...)
	words = append(words, p.Env...)
	return strings.Join(words, wordSeparator)
}

// decodeProgram trusts its text, which comes from [Program.encode] in the same executable.
func decodeProgram(text string) Program {
	words := strings.Split(text, wordSeparator)
	argCount, _ := strconv.Atoi(words[wordArgCount])
	argsAndEnv := words[fixedWords:]
	return Program{
		Path:              words[wordPath],
		Dir:               words[wordDir],
		Args:              argsAndEnv[:argCount],
		Env:               argsAndEnv[argCount:],
		WithOwnExecutable: words[wordWithOwnExecutable] == "true",
	}
}

// send writes a header and a body, and passes open files along with them.
func send(socket int, head header, body string, files ...int) error {
	encoded := head.encode()
	data := append(encoded[:], body...)
	var control []byte
	if len(files) > 0 {
		control = syscall.UnixRights(files...)
	}
	for len(data) > 0 {
		sent, err := syscall.SendmsgN(socket, data, control, nil, syscall.MSG_NOSIGNAL)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if err != nil {
			return errClosed
		}
		data = data[sent:]
		control = nil // The files went with the first piece.
	}
	return nil
}

// receiveHeader returns the next header, and the files that came with it.
func receiveHeader(socket int) (header, []int, error) {
	var data [headerSize]byte
	files, err := receive(socket, data[:])
	if err != nil {
		return header{}, nil, err
	}
	return decodeHeader(data), files, nil
}

// receive fills data, and returns the files that came with it.
func receive(socket int, data []byte) ([]int, error) {
	var files []int
	var control [controlSize]byte
	for len(data) > 0 {
		received, controlReceived, _, _, err := syscall.Recvmsg(socket, data, control[:], syscall.MSG_CMSG_CLOEXEC)
		switch {
		case errors.Is(err, syscall.EINTR):
			continue
		case errors.Is(err, syscall.EAGAIN): // The socket blocks, so this means that its receive timeout has passed.
			return nil, syscall.ETIMEDOUT
		case err != nil || received == 0:
			return nil, errClosed
		}
		files = append(files, passedFiles(control[:controlReceived])...)
		data = data[received:]
	}
	return files, nil
}

// passedFiles returns the files in a message's control data, if there are any.
func passedFiles(control []byte) []int {
	messages, err := syscall.ParseSocketControlMessage(control)
	if err != nil || len(messages) == 0 {
		return nil
	}
	files, err := syscall.ParseUnixRights(&messages[0])
	if err != nil {
		return nil
	}
	return files
}
