package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/program"
)

const (
	// readSize is all that a pipe holds by default.
	readSize = 64 * kib
	// stderrMarker is written into a bot's stderr, to learn when all before it has been read. UTF-8 never holds this
	// byte.
	stderrMarker = 0xff
	// maxUpdatesPerBot is how many updates can be outstanding at once: a read, a write and an exit.
	maxUpdatesPerBot = 3
)

// A portableDriver works on every system. It has a goroutine for each pipe, since Windows has no deadlines on pipes.
//
// Only the caller's goroutine touches a process, except for its stderr log, which has a lock. The other goroutines
// post updates for the caller's to apply.
type portableDriver struct {
	bots []*portableBot
	// updates has room for all that can be outstanding, so posting never blocks.
	updates chan func()
	stopped chan struct{}
	workers sync.WaitGroup
}

// A portableBot is a process, with what the portable driver needs to reach it.
type portableBot struct {
	*process
	// tree is nil until the bot has started.
	tree *processTree
	// files holds both ends of every pipe, to be closed at the end.
	files []*os.File

	// reading is set from a request on readRequests until its update is applied.
	reading      bool
	readRequests chan struct{}
	// writing is the same for writeRequests.
	writing       bool
	writeRequests chan []byte

	// stderrWriter is the bot's own end of its stderr, for writing the marker.
	stderrWriter *os.File
	markerWanted atomic.Bool
	markerSeen   chan struct{}
}

type pipe struct {
	reader *os.File
	writer *os.File
}

func startPortable(commands []Command, processes []*process) (driver, error) {
	d := &portableDriver{
		updates: make(chan func(), maxUpdatesPerBot*len(processes)),
		stopped: make(chan struct{}),
	}
	for seat, process := range processes {
		bot := &portableBot{
			process:       process,
			readRequests:  make(chan struct{}, 1),
			writeRequests: make(chan []byte, 1),
			markerSeen:    make(chan struct{}, 1),
		}
		d.bots = append(d.bots, bot)
		if err := d.start(bot, commands[seat]); err != nil {
			d.stop()
			return nil, newStartError(seat, commands[seat], withoutPath(err))
		}
	}
	return d, nil
}

// withoutPath strips the path from an error, since a start error names the program itself.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// start runs a bot, and the goroutines that serve it.
func (d *portableDriver) start(bot *portableBot, command Command) error {
	stdin, err := bot.openPipe()
	if err != nil {
		return err
	}
	stdout, err := bot.openPipe()
	if err != nil {
		return err
	}
	stderr, err := bot.openPipe()
	if err != nil {
		return err
	}
	// The driver ends the bot itself, with all that it has started.
	cmd := program.Command(context.Background(), command.Path, command.Args)
	cmd.Env = command.environ()
	cmd.Dir = command.Dir
	cmd.Stdin = stdin.reader
	cmd.Stdout = stdout.writer
	cmd.Stderr = stderr.writer
	bot.tree, err = startTree(cmd)
	if err != nil {
		return err
	}
	// The referee would never see these pipes end while it held the bot's ends open.
	_ = stdin.reader.Close()
	_ = stdout.writer.Close()
	bot.stderrWriter = stderr.writer

	d.workers.Go(func() { d.writeInput(bot, stdin.writer) })
	d.workers.Go(func() { d.readOutput(bot, stdout.reader) })
	d.workers.Go(func() { bot.readStderr(stderr.reader) })
	d.workers.Go(func() { d.waitForExit(bot) })
	return nil
}

func (b *portableBot) openPipe() (pipe, error) {
	reader, writer, err := newPipe()
	if err != nil {
		return pipe{}, fmt.Errorf("open a pipe: %w", err)
	}
	b.files = append(b.files, reader, writer)
	return pipe{reader: reader, writer: writer}, nil
}

func (d *portableDriver) writeInput(bot *portableBot, stdin *os.File) {
	for {
		select {
		case <-d.stopped:
			return
		case input := <-bot.writeRequests:
			_, err := stdin.Write(input)
			d.updates <- func() {
				bot.writing = false
				if err != nil {
					bot.inputClosed = true
				}
				d.flush(bot.process) // More may have been queued meanwhile.
			}
		}
	}
}

func (d *portableDriver) readOutput(bot *portableBot, stdout *os.File) {
	buffer := make([]byte, readSize)
	for {
		select {
		case <-d.stopped:
			return
		case <-bot.readRequests:
			size, err := readPipe(stdout, buffer)
			d.updates <- func() {
				bot.output.write(buffer[:size])
				bot.reading = false
				bot.outputClosed = err != nil
			}
		}
	}
}

func (b *portableBot) readStderr(stderr *os.File) {
	buffer := make([]byte, readSize)
	for {
		size, err := readPipe(stderr, buffer)
		if err != nil {
			return
		}
		b.logStderr(buffer[:size])
	}
}

// logStderr logs a chunk. If it holds the awaited marker, that is left out, and its writer is told.
func (b *portableBot) logStderr(chunk []byte) {
	before, after, hasMarker := bytes.Cut(chunk, []byte{stderrMarker})
	if !hasMarker {
		b.stderr.write(chunk)
		return
	}
	wasWanted := b.markerWanted.Swap(false)
	if !wasWanted {
		b.stderr.write(chunk) // The bot wrote that byte itself.
		return
	}
	b.stderr.write(before)
	b.markerSeen <- struct{}{}
	b.stderr.write(after)
}

func (d *portableDriver) waitForExit(bot *portableBot) {
	exit := bot.tree.wait()
	d.updates <- func() { bot.exit = exit }
}

func (d *portableDriver) syncStderr(process *process) {
	bot := d.bots[process.seat]
	bot.markerWanted.Store(true)
	if _, err := bot.stderrWriter.Write([]byte{stderrMarker}); err != nil {
		// The write can fail if the bot made its end non-blocking. Its stderr may then land in its next turn.
		stillWanted := bot.markerWanted.Swap(false)
		if stillWanted {
			return
		}
		// The reader has taken a byte of the bot's for the marker, and is reporting it.
	}
	<-bot.markerSeen
}

func (d *portableDriver) flush(process *process) {
	bot := d.bots[process.seat]
	if len(bot.input) == 0 || bot.writing {
		return
	}
	bot.writeRequests <- bot.input
	bot.writing = true
	bot.input = nil
}

func (d *portableDriver) pump(timeout time.Duration) error {
	for _, bot := range d.bots {
		if bot.wantsOutput() && !bot.reading {
			bot.reading = true
			bot.readRequests <- struct{}{}
		}
	}
	if timeout > 0 {
		select {
		case update := <-d.updates:
			update()
		case <-time.After(timeout):
		}
	}
	for len(d.updates) > 0 {
		update := <-d.updates
		update()
	}
	return nil
}

// setFrozen does nothing, since only the polled driver runs sandboxes.
func (d *portableDriver) setFrozen(*process, bool) {}

// noteAnswerTime does nothing, since only the polled driver pins bots to a core.
func (d *portableDriver) noteAnswerTime(time.Duration) {}

func (d *portableDriver) processIDs(process *process) []int {
	return d.bots[process.seat].tree.processIDs()
}

func (d *portableDriver) stop() {
	for _, bot := range d.bots {
		if bot.tree != nil {
			bot.tree.kill()
			d.syncStderr(bot.process)
			_ = bot.stderrWriter.Close() // Its reader then comes to the end of the pipe.
		}
	}
	close(d.stopped)
	var pipes []*os.File
	for _, bot := range d.bots {
		pipes = append(pipes, bot.files...)
	}
	closePipes(pipes, &d.workers)
}
