package losses

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A Study is the report on one bot's games against one opponent, or against several.
type Study struct {
	Bot      string `json:"bot"`
	Opponent string `json:"opponent"`
	// Scope is the filter for the study's games, or empty if those are all. It goes with each line's own filter.
	Scope string `json:"scope,omitempty"`
	Report
}

// Title asks the study's question.
func (s Study) Title() string {
	return fmt.Sprintf("Why does %s lose to %s? It won %d and lost %d.", s.Bot, s.Opponent, s.Wins, s.Losses)
}

// Filter returns the whole expression for the games of a line.
func (s Study) Filter(line Line) string {
	if s.Scope == "" {
		return line.Where
	}
	return s.Scope + " and " + line.Where
}

// Write adds the study to a table, after a blank line.
func (s Study) Write(table *termtext.Table, showsChance bool) {
	table.Row()
	table.Row(s.Title())
	if s.Remark() != "" {
		table.Row("  " + s.Remark())
	}
	if s.Scope != "" {
		table.Row("  Start each --where with: " + s.Scope + " and")
	}
	table.Row("", "In wins", "In losses", "Those losses, for --where")
	for _, section := range s.Sections() {
		if section.IsChance && !showsChance {
			continue
		}
		// The empty cells keep the columns of all sections in line.
		table.Row("  "+section.Title, "", "", "")
		for _, line := range section.Lines {
			table.Row("    "+line.Label, line.InWins, line.InLosses, line.Where)
		}
	}
}
