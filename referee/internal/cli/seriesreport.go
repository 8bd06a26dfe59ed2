package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
	"github.com/periscope-referee/periscope/referee/internal/games"
)

const reportFlag = "report"

func (f *seriesFlags) checkArgs(cmd *cobra.Command, args []string) error {
	if !cmd.Flags().Changed(reportFlag) {
		return argCount(2, unlimited)(cmd, args)
	}
	if len(args) > 0 {
		return usagef("--report plays nothing, so it takes no bot")
	}
	var err error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{reportFlag, "where", "tracking", "csv", "json"}, flag.Name) {
			err = usagef("--report plays nothing, so it does not take --%s", flag.Name)
		}
	})
	return err
}

func (f *seriesFlags) reportStored(cmd *cobra.Command) error {
	if err := f.checkCSV(); err != nil {
		return err
	}
	dir := os.DirFS(f.stored)
	if !series.IsFolder(dir) {
		return fmt.Errorf("%q is not the folder of a series, which --out makes", f.stored)
	}
	report, err := series.Load(cmd.Context(), dir, series.Query{
		Question:   f.options.Question,
		RatiosOf:   games.Ratios,
		ObserverOf: games.Observer,
		ReplayDir:  filepath.Join(f.stored, series.ReplayDir),
		CSV:        f.options.CSV,
	})
	if err != nil {
		return fmt.Errorf("%s: %w", f.stored, err)
	}
	return f.out.print(report)
}
