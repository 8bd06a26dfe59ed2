package bot

import (
	"fmt"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/periscope-referee/periscope/referee/internal/run/bot/keeper"
)

const (
	// noFile stands for a file that is not open.
	noFile = -1
	// enlargedPipeSize is given to a bot that fills its stderr pipe, so that it need not wait for the referee.
	enlargedPipeSize = 1 * mib
	// sandboxStartTimeout bounds a sandbox's start.
	sandboxStartTimeout = time.Minute
	// maxSandboxMessage is how much is quoted of why a sandbox did not start.
	maxSandboxMessage = 4 * kib
)

// A sandbox may run as another user, who needs these modes on the pipes to open /dev/stdin, /dev/stdout or /dev/stderr.
const (
	readableByOthers = 0o604
	writableByOthers = 0o602
)

// A polledBot is a process, with what the polled driver needs to reach it.
type polledBot struct {
	*process
	keeper *keeper.Keeper
	// These are the referee's ends of the bot's pipes. They never block.
	inputFile  int
	outputFile int
	stderrFile int

	stderrEnlarged bool
	// confined is nil for a bot outside a sandbox.
	confined *confinedGroup
	// owesFreeze is set if the bot should be frozen, but that has been put off.
	owesFreeze bool
}

func newPolledBot(process *process, botKeeper *keeper.Keeper) *polledBot {
	return &polledBot{
		process:    process,
		keeper:     botKeeper,
		inputFile:  noFile,
		outputFile: noFile,
		stderrFile: noFile,
	}
}

// start opens the bot's pipes, and has its keeper run it.
func (b *polledBot) start(command Command) error {
	stdin, err := openRawPipe()
	if err != nil {
		return err
	}
	defer unix.Close(stdin.reader)
	b.inputFile = stdin.writer

	stdout, err := openRawPipe()
	if err != nil {
		return err
	}
	defer unix.Close(stdout.writer)
	b.outputFile = stdout.reader

	stderr, err := openRawPipe()
	if err != nil {
		return err
	}
	defer unix.Close(stderr.writer)
	b.stderrFile = stderr.reader

	if err := setNonBlocking(b.inputFile, b.outputFile, b.stderrFile); err != nil {
		return err
	}
	isConfined := command.Confined != nil
	if isConfined {
		// Most bots never open these by name, so a failure is no reason to stop.
		_ = unix.Fchmod(stdin.reader, readableByOthers)
		_ = unix.Fchmod(stdout.writer, writableByOthers)
		_ = unix.Fchmod(stderr.writer, writableByOthers)
	}
	program := keeper.Program{
		Path:              command.Path,
		Args:              command.Args,
		Env:               command.environ(),
		Dir:               command.Dir,
		WithOwnExecutable: isConfined,
	}
	return b.keeper.Start(program, stdin.reader, stdout.writer, stderr.writer)
}

// waitForSandbox waits for the byte by which a sandbox says that its program is about to run.
func (b *polledBot) waitForSandbox() error {
	output := []unix.PollFd{{Fd: int32(b.outputFile), Events: unix.POLLIN}}
	if _, err := poll(output, sandboxStartTimeout, 0); err != nil {
		return fmt.Errorf("wait for the sandbox: %w", err)
	}
	var readyByte [1]byte
	if size, _ := unix.Read(b.outputFile, readyByte[:]); size == len(readyByte) {
		return nil
	}
	message := readAvailable(&b.stderrFile, make([]byte, maxSandboxMessage))
	return fmt.Errorf("the sandbox did not start: %s", strings.TrimSpace(string(message)))
}

// writeInput writes as much of the queued input as the pipe takes now.
func (b *polledBot) writeInput() {
	if len(b.input) == 0 {
		return
	}
	written, err := rawWrite(b.inputFile, b.input)
	if err == nil {
		b.input = dropFirst(b.input, written)
		return
	}
	if !isTemporary(err) {
		// The bot has closed its input, or died. That is no fault yet, since it may have printed its answers ahead.
		b.input = nil
		b.inputClosed = true
	}
}

func (b *polledBot) readOutput(buffer []byte) {
	chunk := readAvailable(&b.outputFile, buffer)
	b.output.write(chunk)
	b.outputClosed = b.outputFile == noFile
}

// drainStderr reads one full pipe at most, so that a flood cannot keep the referee from its clocks.
func (b *polledBot) drainStderr(buffer []byte) {
	for range enlargedPipeSize / readSize {
		chunk := readAvailable(&b.stderrFile, buffer)
		b.stderr.write(chunk)
		if !b.stderrEnlarged && len(chunk) >= readSize/2 {
			b.stderrEnlarged = true
			// A pipe that stays small only makes the bot wait a little.
			_, _ = unix.FcntlInt(uintptr(b.stderrFile), unix.F_SETPIPE_SZ, enlargedPipeSize)
		}
		if len(chunk) < readSize {
			return
		}
	}
}

// waitForExit records how the bot's first process ended.
func (b *polledBot) waitForExit() error {
	status, err := b.keeper.WaitForExit()
	if err != nil {
		return err
	}
	if b.confined == nil {
		b.exit = exitOf(status)
		return nil
	}
	b.confined.stopWatching()
	b.exit, err = b.confined.programExit(status)
	return err
}

// withoutSandbox takes the processes below a keeper, parents first, and leaves out those that are not the bot's own.
func (b *polledBot) withoutSandbox(processIDs []int) []int {
	if b.confined == nil {
		return processIDs
	}
	return processIDs[min(sandboxOwnProcesses, len(processIDs)):]
}

// soleThread returns the ID of the bot's only thread. It reports false if the bot has other threads or a child.
func (b *polledBot) soleThread() (id int, ok bool) {
	first := b.keeper.ProcessGroup()
	if first == 0 {
		return 0, false
	}
	processIDs := b.withoutSandbox(append([]int{first}, keeper.Descendants(first)...))
	if len(processIDs) != 1 || len(keeper.Threads(processIDs[0])) != 1 {
		return 0, false
	}
	return processIDs[0], true
}

// readAvailable returns what a pipe holds now. At the pipe's end, it closes the file.
func readAvailable(file *int, buffer []byte) []byte {
	size, err := rawRead(*file, buffer)
	if size == 0 && !isTemporary(err) {
		closeFile(file)
	}
	return buffer[:size]
}

// closeFile closes a file if it is open, and sets it to noFile.
func closeFile(file *int) {
	if *file != noFile {
		_ = unix.Close(*file)
		*file = noFile
	}
}
