package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/referee/internal/compare/arena"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
	"github.com/periscope-referee/periscope/referee/internal/run/rerun"
)

// A usageError is a command line that is wrong in itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// isUsageError also knows the errors by which other packages blame the command line.
func isUsageError(err error) bool {
	_, isUsage := errors.AsType[usageError](err)
	_, isSeats := errors.AsType[*players.SeatError](err)
	_, isChoice := errors.AsType[*rerun.ChoiceError](err)
	_, isQuestion := errors.AsType[arena.QuestionError](err)
	return isQuestion || isUsage || isSeats || isChoice
}

// firstGiven returns the first of the flags that is on the command line, or "".
func firstGiven(cmd *cobra.Command, names ...string) string {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return name
		}
	}
	return ""
}

// refuseTogether refuses a flag that comes with any of the others.
func refuseTogether(cmd *cobra.Command, name string, others ...string) error {
	if other := firstGiven(cmd, others...); other != "" && cmd.Flags().Changed(name) {
		return usagef("--%s and --%s exclude each other", name, other)
	}
	return nil
}

// A quietExit passes on another program's exit status, with no message.
type quietExit int

func (q quietExit) Error() string { return fmt.Sprint("exit status ", int(q)) }

// unlimited is for a command that takes any number of arguments.
const unlimited = math.MaxInt

// argCount requires from fewest to most arguments.
func argCount(fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > most {
			return usagef("unexpected argument %q", args[most])
		}
		if len(args) < fewest {
			return usagef("too few arguments; expected %s", strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		}
		return nil
	}
}
