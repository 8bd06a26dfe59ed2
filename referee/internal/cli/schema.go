package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/schemas"
)

func newSchema() *cobra.Command {
	printer := func(name string, schema *schemas.Schema) *cobra.Command {
		cmd := &cobra.Command{
			Use: name, Short: "Print the JSON Schema of " + name + " files", Args: argCount(0, 0),
			RunE: func(cmd *cobra.Command, _ []string) error {
				_, err := io.WriteString(cmd.OutOrStdout(), schema.String())
				return err
			},
		}
		cmd.Flags().Bool("json", false, "print JSON, as it does anyway")
		return cmd
	}
	return group("schema", "Print a JSON Schema", printer("replay", schemas.Replay()), printer("league", schemas.League()))
}
