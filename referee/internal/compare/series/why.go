package series

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/compare/losses"
)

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

// explainLosses has a report for each opponent to which the first bot has lost. Opponents are kept apart, or else a
// difference might only tell a strong opponent from a weak one.
func (s *sums) explainLosses() []losses.Study {
	var reports []losses.Study
	for i := range s.analyses {
		report := losses.Study{Bot: s.names[0], Opponent: s.names[i+1], Report: s.analyses[i].Report(len(s.analyses))}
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
