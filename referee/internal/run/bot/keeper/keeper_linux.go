package keeper

import (
	"errors"
	"runtime"
	"strconv"
	"syscall"
	"time"
	"unsafe"
)

const (
	// ownExecutable names the running executable, even after its file has been replaced.
	ownExecutable = "/proc/self/exe"
	// noticeTimeout bounds every wait for a keeper. A process that cannot be killed would otherwise block it for ever.
	noticeTimeout = 30 * time.Second
	// briefWait is long enough for most notices to arrive.
	briefWait = 3 * time.Millisecond
	// coarseTimerSlack is how late the kernel may fire the timers of a keeper's Go runtime.
	coarseTimerSlack = 10 * time.Millisecond
)

// These are the kernel's constants that package syscall lacks.
const (
	accessExists      = 0  // F_OK
	accessExecutable  = 1  // X_OK
	pollReadable      = 1  // POLLIN
	setChildSubreaper = 36 // PR_SET_CHILD_SUBREAPER
)

// A Keeper is the referee's handle on one keeper process.
type Keeper struct {
	pid    int
	socket int
	// botPID is 0 unless a bot's first process is known to be running.
	botPID int
	// broken is set when the keeper cannot be trusted to answer.
	broken bool
}

// Available reports whether keepers can run here. They need /proc.
func Available() bool {
	return syscall.Access(ownExecutable, accessExecutable) == nil
}

// New starts a keeper. It has its own process group, so that Ctrl-C reaches the referee alone.
func New() (*Keeper, error) {
	sockets, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	refereeEnd := sockets[0]
	keeperEnd := sockets[1]
	defer syscall.Close(keeperEnd)

	timeout := syscall.NsecToTimeval(noticeTimeout.Nanoseconds())
	if err := syscall.SetsockoptTimeval(refereeEnd, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &timeout); err != nil {
		_ = syscall.Close(refereeEnd)
		return nil, err
	}
	pid, err := spawn(keeperEnd)
	if err != nil {
		_ = syscall.Close(refereeEnd)
		return nil, err
	}
	return &Keeper{pid: pid, socket: refereeEnd}, nil
}

// spawn starts a keeper process with the socket as its standard input.
//
// The Go runtime has a monitor thread, which would wake a hundred times a match. To prevent that, the keeper inherits
// a coarse timer slack from this thread. It is told the usual slack, which it restores for its bots. It also gets
// enough processors that none of its goroutines has to wait for the slowed monitor to free one.
func spawn(socket int) (pid int, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	usualSlack := timerSlack()
	setTimerSlack(coarseTimerSlack)
	defer setTimerSlack(usualSlack)

	return syscall.ForkExec(ownExecutable, []string{"bot-keeper"}, &syscall.ProcAttr{
		Env:   []string{roleVariable + "=" + strconv.FormatInt(usualSlack.Nanoseconds(), 10), "GOMAXPROCS=4"},
		Files: []uintptr{uintptr(socket)},
		Sys:   &syscall.SysProcAttr{Setpgid: true},
	})
}

// timerSlack returns how late the kernel may fire the calling thread's timers.
func timerSlack() time.Duration {
	nanoseconds, _, _ := syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_GET_TIMERSLACK, 0, 0)
	return time.Duration(nanoseconds)
}

// setTimerSlack ignores failure, since the slack affects only speed.
func setTimerSlack(slack time.Duration) {
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(slack.Nanoseconds()), 0)
}

// Start runs a program on the given standard files. If it cannot be run, the error is a [syscall.Errno].
func (k *Keeper) Start(program Program, stdin, stdout, stderr int) error {
	if program.holdsSeparator() {
		return errors.New("its command holds a zero byte")
	}
	body := program.encode()
	request := header{kind: requestStart, value: uint32(len(body))}
	if err := send(k.socket, request, body, stdin, stdout, stderr); err != nil {
		k.broken = true
		return err
	}
	notice, err := k.nextNotice()
	if err != nil {
		return err
	}
	if notice.kind == noticeFailed {
		return syscall.Errno(notice.value)
	}
	return nil
}

// Socket returns a file that becomes readable when the bot's first process has exited.
func (k *Keeper) Socket() int { return k.socket }

// WaitForExit waits for the bot's first process to exit.
func (k *Keeper) WaitForExit() (syscall.WaitStatus, error) {
	notice, err := k.nextNotice()
	if err != nil {
		return 0, err
	}
	return syscall.WaitStatus(notice.value), nil
}

// Processes lists all that the bot is running, parents first.
func (k *Keeper) Processes() []int {
	// A keeper starts bots on its main thread, and the kernel gives orphans to that thread too.
	return descendantsOf(k.pid, childrenOfMainThread)
}

// ProcessGroup returns the process group that the bot started in.
func (k *Keeper) ProcessGroup() int { return k.botPID }

// KillBot starts to end all of the bot's processes. A call of [Keeper.WaitUntilIdle] must follow.
func (k *Keeper) KillBot() {
	if err := send(k.socket, header{kind: requestKill}, ""); err != nil {
		k.broken = true
	}
}

// WaitUntilIdle waits until the bot's processes are dead, and reports whether the keeper can take another bot.
func (k *Keeper) WaitUntilIdle() (reusable bool) {
	for !k.broken {
		notice, err := k.nextNotice()
		if err == nil && notice.kind == noticeIdle {
			return true
		}
	}
	// Without the keeper's help, the bot's process group is all that can be reached.
	if k.botPID != 0 {
		_ = syscall.Kill(-k.botPID, syscall.SIGKILL)
	}
	return false
}

// nextNotice waits for the keeper's next notice, and keeps botPID up to date with it.
func (k *Keeper) nextNotice() (header, error) {
	waitBriefly(k.socket)
	notice, _, err := receiveHeader(k.socket)
	if err != nil {
		k.broken = true
		return header{}, err
	}
	switch notice.kind {
	case noticeStarted:
		k.botPID = int(notice.value)
	case noticeExited:
		k.botPID = 0
	}
	return notice, nil
}

// A pollEntry is the kernel's struct pollfd.
type pollEntry struct {
	file   int32
	events int16
	_      int16 // The kernel writes the events that happened here.
}

// waitBriefly waits a moment for a file to become readable, without telling Go's scheduler. A wait that the scheduler
// sees sets its monitor thread polling for a millisecond, which costs more than the wait itself.
func waitBriefly(file int) {
	entry := pollEntry{file: int32(file), events: pollReadable}
	timeout := syscall.NsecToTimespec(briefWait.Nanoseconds())
	_, _, _ = syscall.RawSyscall6(syscall.SYS_PPOLL,
		uintptr(unsafe.Pointer(&entry)), 1, uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
}

// Close ends keepers that have no bot, and waits for them.
func Close(keepers ...*Keeper) {
	// All are signalled first, so that they die side by side.
	for _, keeper := range keepers {
		_ = syscall.Kill(keeper.pid, syscall.SIGKILL)
		_ = syscall.Close(keeper.socket)
	}
	for _, keeper := range keepers {
		waitForChild(keeper.pid)
	}
}

func waitForChild(pid int) {
	for {
		_, err := syscall.Wait4(pid, nil, 0, nil)
		if !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}
