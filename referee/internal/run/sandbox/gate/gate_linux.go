package gate

import (
	"errors"
	"strconv"
	"strings"
	"syscall"
	"unsafe"
)

const (
	// firstUserID starts a range of IDs that distributions leave unused.
	firstUserID = 0x7000_0000
	// userIDCount is the size of that range.
	userIDCount = 1 << 24
	// umask lets others read what a build writes, since its bot runs as another user.
	umask = 0o022
	// chunkSize is how much of a file or folder in /proc is read at a time.
	chunkSize = 4096
)

// These are the kernel's constants that package syscall lacks.
const (
	accessExecutable  = 1 // X_OK
	seccompModeFilter = 2 // SECCOMP_MODE_FILTER
)

// init takes over a process that was started as a gate. Such a process never reaches main.
//
// Go runs it on the main thread. The user and the filter are set for that thread alone, which is enough, because it
// is the only one that survives the change of program.
func init() {
	value, _ := syscall.Getenv(Variable)
	if value == "" {
		return
	}
	err := enter(decode(value))
	_, _ = syscall.Write(syscall.Stderr, []byte(err.Error()+"\n"))
	syscall.Exit(1)
}

// enter confines this process and becomes the program. It returns only if it fails.
func enter(settings Settings) error {
	if err := keepStandardFilesOnly(); err != nil {
		return failedTo("list open files", err)
	}
	syscall.Umask(umask)
	args, err := programArgs()
	if err != nil {
		return failedTo("read the command line", err)
	}
	if settings.OwnUser {
		if err := becomeOwnUser(); err != nil {
			return failedTo("give up root", err)
		}
	}
	if err := syscall.Access(settings.Path, accessExecutable); err != nil {
		return failedTo("run "+settings.Path, err)
	}
	if err := setLimits(settings.Limits); err != nil {
		return failedTo("set limits", err)
	}
	if err := installFilter(settings.Filter); err != nil {
		return failedTo("filter system calls", err)
	}
	// Until this byte, the referee blames a failure on the sandbox. After it, the program is blamed.
	if _, err := syscall.Write(syscall.Stdout, []byte{0}); err != nil {
		return failedTo("report", err)
	}
	err = syscall.Exec(settings.Path, args, programEnviron())
	return failedTo("run "+settings.Path, err)
}

// failedTo adds context to an error without package fmt.
func failedTo(step string, cause error) error { return errors.New(step + ": " + cause.Error()) }

// keepStandardFilesOnly has every other file closed when the program starts, even those that the referee inherited.
func keepStandardFilesOnly() error {
	entries, err := readAll("/proc/self/fd", syscall.ReadDirent)
	if err != nil {
		return err
	}
	const noLimit = -1
	_, _, names := syscall.ParseDirent(entries, noLimit, nil)
	for _, name := range names {
		file, err := strconv.Atoi(name)
		if err == nil && file > syscall.Stderr {
			syscall.CloseOnExec(file)
		}
	}
	return nil
}

// programArgs returns the gate's own arguments, without package os.
func programArgs() ([]string, error) {
	text, err := readAll("/proc/self/cmdline", syscall.Read)
	if err != nil {
		return nil, err
	}
	// Every word ends in NUL. The first is the gate's own name.
	words := strings.Split(strings.TrimSuffix(string(text), "\x00"), "\x00")
	return words[1:], nil
}

// programEnviron returns the variables that are meant for the program, and the PWD that bubblewrap has set.
func programEnviron() []string {
	var environ []string
	for _, entry := range syscall.Environ() {
		variable, isMeant := strings.CutPrefix(entry, EnvPrefix)
		if isMeant && !strings.HasPrefix(variable, "PWD=") {
			environ = append(environ, variable)
		}
	}
	if dir, isSet := syscall.Getenv("PWD"); isSet {
		environ = append(environ, "PWD="+dir)
	}
	return environ
}

// readAll reads a file or a folder to its end, with the system call that suits it.
func readAll(path string, read func(file int, buffer []byte) (int, error)) ([]byte, error) {
	file, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(file)

	var all []byte
	buffer := make([]byte, chunkSize)
	for {
		size, err := read(file, buffer)
		if err != nil {
			return nil, err
		}
		if size == 0 {
			return all, nil
		}
		all = append(all, buffer[:size]...)
	}
}

// becomeOwnUser gives the sandbox a user of its own, since the kernel counts processes against a limit by user. The
// user's ID comes from the number of the sandbox's process namespace, which no other running sandbox has.
func becomeOwnUser() error {
	var namespace syscall.Stat_t
	if err := syscall.Stat("/proc/self/ns/pid", &namespace); err != nil {
		return err
	}
	id := uintptr(firstUserID + namespace.Ino%userIDCount)

	const noGroups = 0
	if _, _, errno := syscall.RawSyscall(syscall.SYS_SETGROUPS, noGroups, 0, 0); errno != 0 {
		return errno
	}
	if _, _, errno := syscall.RawSyscall(syscall.SYS_SETGID, id, 0, 0); errno != 0 {
		return errno
	}
	if _, _, errno := syscall.RawSyscall(syscall.SYS_SETUID, id, 0, 0); errno != 0 {
		return errno
	}
	if syscall.Getuid() != int(id) {
		return errors.New("the user did not change")
	}
	return nil
}

// setLimits sets both the soft and the hard limit of each resource. A hard limit that is already lower stays.
func setLimits(limits map[int]uint64) error {
	for resource, wanted := range limits {
		var current syscall.Rlimit
		if err := syscall.Getrlimit(resource, &current); err != nil {
			return err
		}
		limit := min(wanted, current.Max)
		if err := syscall.Setrlimit(resource, &syscall.Rlimit{Cur: limit, Max: limit}); err != nil {
			return err
		}
	}
	return nil
}

func installFilter(filter []syscall.SockFilter) error {
	program := syscall.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, errno := syscall.RawSyscall(syscall.SYS_PRCTL,
		syscall.PR_SET_SECCOMP, seccompModeFilter, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
