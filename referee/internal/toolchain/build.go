package toolchain

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	buildTime = 5 * time.Minute
	// mostWords caps what is kept of a compiler's output. The first error is the one that matters.
	mostWords = 16 << 10
)

// build compiles a file, or finds it compiled, and returns the folder with the result.
func (l *Language) build(ctx context.Context, name string, text []byte) (string, error) {
	// The dot keeps a name that starts with a dash from being read as a flag.
	here := "." + string(filepath.Separator)
	command, err := l.command(l.Build, "{source}", here+name, "{program}", programName(), "{dir}", ".")
	if err != nil {
		return "", err
	}
	compiler, err := os.Stat(command.Path)
	if err != nil {
		return "", err
	}
	key := fmt.Appendf(nil, "%q %q %q %d %d\n%s", command.Path, command.Args, command.Env, compiler.Size(), compiler.ModTime().Unix(), text)

	return cached(key, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			return err
		}
		ctx, cancel := context.WithTimeoutCause(ctx, buildTime, fmt.Errorf("the build took more than %v", buildTime))
		defer cancel()
		var words cappedText
		cmd := exec.CommandContext(ctx, command.Path, command.Args[1:]...)
		cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &words, &words, time.Second
		cmd.Env = append(cmd.Environ(), command.Env...)
		switch err := cmd.Run(); {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil && !errors.Is(err, exec.ErrWaitDelay):
			return fmt.Errorf("%s failed with %w:\n%s", command.Args[0], err, words.String())
		}
		return nil
	})
}

type cappedText struct {
	text []byte
	cut  int
}

func (c *cappedText) Write(chunk []byte) (int, error) {
	room := min(len(chunk), mostWords-len(c.text))
	c.text, c.cut = append(c.text, chunk[:room]...), c.cut+len(chunk)-room
	return len(chunk), nil
}

func (c *cappedText) String() string {
	if c.cut > 0 {
		return fmt.Sprintf("%s\n[periscope: %d more bytes cut]", c.text, c.cut)
	}
	return strings.TrimSpace(string(c.text))
}
