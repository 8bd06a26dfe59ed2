package series

import (
	"fmt"
	"io"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
)

// A LossReport sets the first bot's losses to one opponent beside its wins. Opponents are kept apart, or else a
// difference might only tell a strong opponent from a weak one.
type LossReport struct {
	Bot      string `json:"bot"`
	Opponent string `json:"opponent"`
	// Scope is the filter for the report's games, or empty if those are all. It goes with each line's own filter.
	Scope string `json:"scope,omitempty"`
	losses.Report
}

// Title asks the report's question.
func (r LossReport) Title() string {
	return fmt.Sprintf("Why does %s lose to %s? It won %d and lost %d.", r.Bot, r.Opponent, r.Wins, r.Losses)
}

// Filter returns the whole expression for the games of a line.
func (r LossReport) Filter(line losses.Line) string {
	if r.Scope == "" {
		return line.Where
	}
	return r.Scope + " and " + line.Where
}

// studyPair takes the games of a pair, with nil for one that is left out.
func (s *sums) studyPair(pairing int, games [2]*record) {
	if pairing >= len(s.analyses) {
		return
	}
	var studied []facts.Game
	for _, finished := range games {
		if finished != nil {
			studied = append(studied, finished.facts(s.names, s.fixture(finished.Game)))
		}
	}
	s.analyses[pairing].Add(studied...)
}

// explainLosses has a report for each opponent to which the first bot has lost.
func (s *sums) explainLosses() []LossReport {
	var reports []LossReport
	for i := range s.analyses {
		report := LossReport{Bot: s.names[0], Opponent: s.names[i+1], Report: s.analyses[i].Report(len(s.analyses))}
		if report.Losses == 0 {
			continue
		}
		var conditions []string
		if s.where != "" {
			conditions = append(conditions, "("+s.where+")")
		}
		if len(s.pairings) > len(s.analyses) {
			conditions = append(conditions, fmt.Sprintf("bot == %q", report.Bot))
		}
		if len(s.pairings) > 1 {
			conditions = append(conditions, fmt.Sprintf("opponent == %q", report.Opponent))
		}
		report.Scope = strings.Join(conditions, " and ")
		reports = append(reports, report)
	}
	return reports
}

// writeLosses leaves out the differences that may be chance if there are several reports, to keep the text short.
func (r *Report) writeLosses(table io.Writer) {
	for _, report := range r.Losses {
		writeRow(table)
		writeRow(table, report.Title())
		if report.Remark() != "" {
			writeRow(table, "  "+report.Remark())
		}
		if report.Scope != "" {
			writeRow(table, "  Start each --where with: "+report.Scope+" and")
		}
		writeRow(table, "", "In wins", "In losses", "Those losses, for --where")
		for _, section := range report.Sections() {
			if section.IsChance && len(r.Losses) > 1 {
				continue
			}
			// The empty cells keep the columns of all sections in line.
			writeRow(table, "  "+section.Title, "", "", "")
			for _, line := range section.Lines {
				writeRow(table, "    "+line.Label, line.InWins, line.InLosses, line.Where)
			}
		}
	}
}
