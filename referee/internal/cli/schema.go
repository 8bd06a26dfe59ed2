package cli

import (
	"github.com/spf13/cobra"

	"github.com/periscope-referee/periscope/schemas"
)

func newSchema() *cobra.Command {
	return group("schema", "Print a JSON Schema",
		newSchemaOf("replay", schemas.Replay()),
		newSchemaOf("expanded", schemas.Expanded()),
		newSchemaOf("league", schemas.League()))
}

func newSchemaOf(name string, schema *schemas.Schema) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name,
		Short: "Print the JSON Schema of " + name + " files",
		Args:  argCount(0, 0),
		RunE:  func(cmd *cobra.Command, _ []string) error { return printText(cmd, schema.String()) },
	}
	cmd.Flags().Bool("json", false, "print JSON, as it does anyway")
	return cmd
}
