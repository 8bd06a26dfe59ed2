package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
)

// NewSandbox returns a sandbox from which other bots' builds cannot be seen.
func NewSandbox(ctx context.Context, options sandbox.Options) (*sandbox.Sandbox, error) {
	root, err := cache.Root()
	if err != nil {
		return nil, err
	}
	options.Hidden = append(options.Hidden, root)
	return sandbox.New(ctx, options)
}

// confineCommandLine lets a bot see the files that its command names.
func confineCommandLine(ctx context.Context, command bot.Command, box *sandbox.Sandbox) (bot.Command, error) {
	dir, err := filepath.Abs(command.Dir)
	if err != nil {
		return bot.Command{}, fmt.Errorf("find the working folder: %w", err)
	}
	var readable []string
	for _, arg := range command.Args[1:] {
		path := arg
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, arg)
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			readable = append(readable, filepath.Clean(path))
		}
	}
	return box.Bot(ctx, command, dir, readable...)
}

// runConfined runs one step of a build in a folder of the cache.
func (b builder) runConfined(
	ctx context.Context, limit time.Duration, command bot.Command, dir string, readable ...string,
) error {
	confined, err := b.box.Build(ctx, command, dir, readable...)
	if err != nil {
		return err
	}
	if err := os.Chmod(dir, 0o777); err != nil {
		return fmt.Errorf("open the build's folder to the sandbox's user: %w", err)
	}
	return step{command: confined, name: command.Args[0], limit: limit}.run(ctx)
}
