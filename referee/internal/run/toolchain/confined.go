package toolchain

import (
	"cmp"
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

// An Enclosure is a folder that holds all of a bot's files.
type Enclosure struct {
	Folder string
	// Current is the current folder of a bot that is built from source. If it is empty, that is the scratch folder.
	Current string
}

// Within returns a toolchain whose confined bots see the whole enclosure, and no other file that their commands name.
func (t *Toolchain) Within(enclosure Enclosure) *Toolchain {
	enclosed := *t
	enclosed.enclosure = &enclosure
	return &enclosed
}

// confineBuilt confines a bot that has been built from source.
func (t *Toolchain) confineBuilt(ctx context.Context, command bot.Command, readable []string) (bot.Command, error) {
	const scratch = "/tmp"
	if t.enclosure == nil {
		return t.box.Bot(ctx, command, scratch, readable...)
	}
	return t.box.Bot(ctx, command, cmp.Or(t.enclosure.Current, scratch), append(readable, t.enclosure.Folder)...)
}

// confineCommandLine lets a bot see its enclosure, or else the files that its command names.
func (t *Toolchain) confineCommandLine(ctx context.Context, command bot.Command) (bot.Command, error) {
	dir, err := filepath.Abs(command.Dir)
	if err != nil {
		return bot.Command{}, fmt.Errorf("find the working folder: %w", err)
	}
	if t.enclosure != nil {
		return t.box.Bot(ctx, command, dir, t.enclosure.Folder)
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
	return t.box.Bot(ctx, command, dir, readable...)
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
