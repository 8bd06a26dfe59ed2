package keeper

import (
	"errors"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"
)

// refereeSocket is the keeper's standard input.
const refereeSocket = 0

// The keeper searches for a killed bot's surviving processes after a pause, which doubles each time.
const (
	firstSearchPause   = 2 * time.Millisecond
	longestSearchPause = 100 * time.Millisecond
)

// init takes over a process that was started as a keeper. Such a process never reaches main.
func init() {
	value, _ := syscall.Getenv(roleVariable)
	if value == "" {
		return
	}
	usualSlack, _ := strconv.Atoi(value) // If it is no number, 0 asks for the default.
	setTimerSlack(time.Duration(usualSlack))
	serve()
	syscall.Exit(0)
}

// serve answers the referee's requests until its socket closes.
//
// It stays on the main thread, because the kernel sends a bot its Pdeathsig when the thread that started it ends.
func serve() {
	if _, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL, setChildSubreaper, 1, 0); errno != 0 {
		return
	}
	var bot *processTree
	defer func() { bot.kill() }()
	for {
		request, files, err := receiveHeader(refereeSocket)
		if err != nil {
			return
		}
		if request.kind == requestKill {
			bot.kill()
			notify(noticeIdle, 0)
			continue
		}
		body := make([]byte, request.value)
		if _, err := receive(refereeSocket, body); err != nil {
			return
		}
		bot = startBot(decodeProgram(string(body)), files)
	}
}

// notify drops errors: if the referee is gone, the next receive says so.
func notify(kind messageKind, value uint32) {
	_ = send(refereeSocket, header{kind: kind, value: value}, "")
}

// A processTree is a running bot, with all its descendants.
type processTree struct {
	firstPID    int
	firstExited atomic.Bool
	// allExited is closed when no descendant is left.
	allExited chan struct{}
}

// startBot tells the referee whether the program started. If it did not, the tree is nil.
func startBot(program Program, files []int) *processTree {
	pid, err := forkExec(program, files)
	if err != nil {
		errno, _ := errors.AsType[syscall.Errno](err)
		notify(noticeFailed, uint32(errno))
		return nil
	}
	notify(noticeStarted, uint32(pid))
	tree := &processTree{firstPID: pid, allExited: make(chan struct{})}
	go tree.reap()
	return tree
}

// forkExec starts a program in a process group of its own, and closes the keeper's copies of its files.
func forkExec(program Program, files []int) (pid int, err error) {
	if program.WithOwnExecutable {
		// If this fails, the program finds no file 3 and says so itself.
		if file, err := syscall.Open(ownExecutable, syscall.O_RDONLY|syscall.O_CLOEXEC, 0); err == nil {
			files = append(files, file)
		}
	}
	defer closeAll(files)

	attributes := syscall.ProcAttr{
		Dir: program.Dir,
		Env: program.Env,
		Sys: &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL},
	}
	for _, file := range files {
		attributes.Files = append(attributes.Files, uintptr(file))
	}
	return syscall.ForkExec(program.Path, program.Args, &attributes)
}

func closeAll(files []int) {
	for _, file := range files {
		_ = syscall.Close(file)
	}
}

// reap waits for the keeper's children, adopted ones included, until it has none.
func (t *processTree) reap() {
	const anyChild = -1
	defer close(t.allExited)
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(anyChild, &status, syscall.WALL, nil)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if err != nil {
			return
		}
		if pid == t.firstPID {
			t.firstExited.Store(true)
			notify(noticeExited, uint32(status))
		}
	}
}

// kill returns once every process of the bot is dead. A nil tree has none.
func (t *processTree) kill() {
	if t == nil {
		return
	}
	// One signal to the group nearly always suffices. But once the first process has exited, the group's number may
	// have been given to another.
	if !t.firstExited.Load() {
		_ = syscall.Kill(-t.firstPID, syscall.SIGKILL)
	}
	pause := firstSearchPause
	for !t.exitsWithin(pause) {
		for _, pid := range Descendants(syscall.Getpid()) {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		pause = min(2*pause, longestSearchPause)
	}
}

func (t *processTree) exitsWithin(timeout time.Duration) bool {
	select {
	case <-t.allExited:
		return true
	case <-time.After(timeout):
		return false
	}
}
