//go:build amd64 || arm64

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox/gate"
)

const (
	bytesPerMiB = 1 << 20
	// stackMiB is Linux's usual size for a program's stack, and for each thread's.
	stackMiB = 8
	// nobody is the customary ID of the user, and the group, that own nothing.
	nobody = "65534"
)

const requirements = "It needs Linux on amd64 or arm64, bubblewrap 0.8 or later (apt install bubblewrap), " +
	"and user namespaces (see docs/sandbox.md)"

// setUp finds bubblewrap, and a way to run it that works here.
func (s *Sandbox) setUp(ctx context.Context) error {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return errors.New("bwrap is not on the PATH")
	}
	s.bwrap = bwrap
	if err := checkStackLimit(); err != nil {
		return err
	}

	if os.Geteuid() == 0 {
		s.ownUser = true
		if err := s.runTrial(ctx); err == nil {
			return nil
		}
		// Root in a container may have no other users to become. It is then no real root either, and is held to limits.
		s.ownUser = false
	}
	return s.runTrial(ctx)
}

// checkStackLimit refuses to give bots less stack than they get elsewhere. No sandbox can raise a hard limit.
func checkStackLimit() error {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_STACK, &limit); err != nil {
		return fmt.Errorf("read the limit on the stack: %w", err)
	}
	if limit.Max < stackMiB*bytesPerMiB {
		const bytesPerKiB = 1 << 10
		return fmt.Errorf("`ulimit -Hs` is %d KiB, and a bot is owed %d MiB of stack", limit.Max/bytesPerKiB, stackMiB)
	}
	return nil
}

// confine wraps a command, so that bubblewrap runs the gate and the gate runs the command.
func (s *Sandbox) confine(ctx context.Context, command bot.Command, allowed quota, own workspace) (bot.Command, error) {
	program := s.findTool(ctx, command.Path)
	settings := gate.Settings{
		Path:    program.path,
		OwnUser: s.ownUser,
		Limits:  resourceLimits(allowed),
		Filter:  compileFilter(bans()),
	}
	args := slices.Concat(
		[]string{"bwrap"},
		isolationArgs(),
		s.userArgs(),
		s.mountArgs(program, allowed, own),
		[]string{"--setenv", gate.Variable, settings.Encode()},
		// On a machine with many cores, the gate would otherwise have more threads than the program may.
		[]string{"--setenv", "GOMAXPROCS", "4"},
		[]string{"--", gate.Executable},
		program.commandLine(command.Args, allowed),
	)
	return bot.Command{
		Path:        s.bwrap,
		Args:        args,
		Env:         slices.Concat(baseEnvironment(program, allowed), program.env, command.Env),
		Source:      command.Source,
		Stderr:      command.Stderr,
		RenameFiles: command.RenameFiles,
		Confined: &bot.Confinement{
			MemoryMiB: allowed.memoryMiB,
			Processes: allowed.processes,
			EnvPrefix: gate.EnvPrefix,
			Inner:     command,
		},
	}, nil
}

func isolationArgs() []string {
	return []string{
		"--die-with-parent",
		"--unshare-ipc", "--unshare-pid", "--unshare-net", "--unshare-uts", "--unshare-cgroup-try",
		"--hostname", "sandbox",
		"--cap-drop", "ALL",
	}
}

func (s *Sandbox) userArgs() []string {
	if s.ownUser {
		// Only the gate has these capabilities. It loses them as it changes its user.
		return []string{"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_DAC_OVERRIDE"}
	}
	return []string{"--unshare-user", "--uid", nobody, "--gid", nobody}
}

// resourceLimits are the limits that the kernel enforces.
func resourceLimits(allowed quota) map[int]uint64 {
	// Runtimes reserve far more memory than they use, so this is not the limit on memory. It only bounds what one
	// process can take between two of the referee's measurements.
	dataMiB := 2*allowed.memoryMiB + stackMiB*allowed.processes
	return map[int]uint64{
		unix.RLIMIT_NPROC:    uint64(allowed.processes),
		unix.RLIMIT_NOFILE:   uint64(allowed.openFiles),
		unix.RLIMIT_FSIZE:    uint64(allowed.scratchMiB) * bytesPerMiB,
		unix.RLIMIT_DATA:     uint64(dataMiB) * bytesPerMiB,
		unix.RLIMIT_STACK:    stackMiB * bytesPerMiB,
		unix.RLIMIT_CORE:     0,
		unix.RLIMIT_MEMLOCK:  0,
		unix.RLIMIT_MSGQUEUE: 0,
		unix.RLIMIT_RTPRIO:   0,
		unix.RLIMIT_NICE:     0,
	}
}

// baseEnvironment is all that a program gets beside its command's own variables.
func baseEnvironment(program tool, allowed quota) []string {
	return append(runtimeVariables(allowed),
		"PATH="+filepath.Dir(program.path)+":/usr/local/bin:/usr/bin:/bin",
		"HOME=/tmp",
		"LANG=C.UTF-8",
		// Go is to download nothing, to need no C compiler, and to start no process for telemetry.
		"GOTOOLCHAIN=local",
		"CGO_ENABLED=0",
		"GO_TELEMETRY_CHILD=2",
	)
}

// runTrial checks that a program which does nothing succeeds in the sandbox.
func (s *Sandbox) runTrial(ctx context.Context) error {
	command, err := bot.Command{Args: []string{"true"}}.Locate()
	if err != nil {
		return err
	}
	confined, err := s.Bot(ctx, command, "/tmp")
	if err != nil {
		return err
	}
	var output strings.Builder
	failure, err := bot.RunConfined(ctx, confined, &output)
	if err != nil {
		return err
	}
	if failure != "" {
		return fmt.Errorf("a trial %s: %s", failure, output.String())
	}
	return nil
}
