package cli

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/cli/defaults"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
)

func addJobsFlag(flags *pflag.FlagSet, jobs *int) {
	flags.IntVar(jobs, "jobs", runtime.GOMAXPROCS(0), "play `N` games at once")
}

func checkJobs(jobs int) error {
	if jobs < 1 || jobs > defaults.MaxJobs {
		return usagef("--jobs must be from 1 to %d", defaults.MaxJobs)
	}
	return nil
}

// newLocalExecutor readies this process for playing many games. The executor must be closed.
func newLocalExecutor(cmd *cobra.Command, jobs int) *pairs.Local {
	prepareToPlay(cmd, jobs)
	return pairs.NewLocal(jobs)
}

func prepareToPlay(cmd *cobra.Command, jobs int) {
	if cores := runtime.GOMAXPROCS(0); jobs > cores {
		cmd.PrintErrf("Warning: %d jobs on %d cores. Bots that search against the wall clock will play weaker.\n",
			jobs, cores)
	}
	collectGarbageRarely()
}

// collectGarbageRarely suits playing matches: little memory stays in use, and each collection disturbs every core.
func collectGarbageRarely() {
	const percent = 400
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
