// Package cli is the referee's command line: flags in, text out, one file a command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/run/cache"
	"github.com/periscope-referee/periscope/referee/internal/run/notice"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// The exit statuses. A match that was played is done, whoever won.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

// Run runs one command line and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, releaseCache := cache.WithLease(ctx)
	defer releaseCache()

	var root *cobra.Command
	palette := termtext.NoColour
	if isRunnerForm(args) {
		root = newRunnerForm()
	} else {
		root = newRoot()
		addCompletions(root)
		wrapFlagsInHelp(root)
		palette = termtext.PaletteFor(stderr)
		// Other runners take any text on stderr for a failure, so their form gets no notices.
		ctx = notice.To(ctx, func(text string) { fmt.Fprint(stderr, termtext.Block("", "referee: "+text)) })
	}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetFlagErrorFunc(explainFlagError)

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[quietExit](err); ok {
		return int(status)
	}
	message := termtext.Block("", " "+withoutPasswords(err.Error(), args))
	fmt.Fprint(stderr, palette.Paint("referee:", termtext.Strong, termtext.Bad)+message)
	if isUsageError(err) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", command.CommandPath())
		return exitUsage
	}
	return exitFailed
}
