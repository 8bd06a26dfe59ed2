package series

import (
	"fmt"

	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// A Selection says which games a filtered report is about.
type Selection struct {
	Expression string `json:"expression"`
	// OfGames counts the series' games, matching or not.
	OfGames int `json:"of_games"`
	// Pairs counts those of which both games match.
	Pairs int `json:"pairs"`
	// DependsOnPlay is true if the matching games are no fair sample of the bots' strength.
	DependsOnPlay bool `json:"depends_on_play"`
	// Notes say in words what the filter does to the figures.
	Notes []string `json:"notes"`
}

// answer reports on the games that were asked for. If the filter turns out to be wrong, it reports on all games, and
// also returns the error.
func (t *tally) answer(replayDir string, ratios []stats.Ratio) (*Report, error) {
	whole := t.report(replayDir, ratios)
	whole.HasTracker = t.inquiry.observer.Track != nil
	if err := t.inquiry.check(); err != nil || t.selected == nil {
		return whole, err
	}

	report := t.selected.summarize(replayDir, ratios)
	report.Complete = whole.Complete
	report.HasTracker = whole.HasTracker
	where := &Selection{
		Expression:    t.inquiry.filter.String(),
		OfGames:       whole.Games,
		DependsOnPlay: t.inquiry.filter.DependsOnPlay(),
	}
	for _, pairing := range report.Pairings {
		where.Pairs += pairing.WholePairs()
	}
	where.explain(report.Games, whole)
	report.Where = where
	if where.DependsOnPlay {
		report.withholdVerdicts()
	}
	return report, nil
}

func (s *Selection) explain(games int, whole *Report) {
	s.Notes = []string{fmt.Sprintf("%d of %d games match: %s", games, s.OfGames, s.Expression)}
	if games > 2*s.Pairs {
		s.Notes = append(s.Notes, fmt.Sprintf("Elo rests only on the pairs of which both games match: %d.", s.Pairs))
	}
	if s.DependsOnPlay {
		s.Notes = append(s.Notes, "The games were chosen by how they went, so their scores and Elo are biased.")
	}
	for _, pairing := range whole.Pairings {
		if pairing.SPRT != nil {
			s.Notes = append(s.Notes, "The SPRT runs on all games. "+pairing.Verdict)
		}
	}
}

func (r *Report) withholdVerdicts() {
	for i := range r.Pairings {
		r.Pairings[i].withholdVerdict()
	}
	if r.Pooled != nil {
		r.Pooled.withholdVerdict()
	}
}

func (p *Pairing) withholdVerdict() {
	p.isBiased = true
	p.Verdict = fmt.Sprintf("Games chosen by how they went cannot compare %s with %s.", p.Bot, p.Opponent)
}

// IsEmpty reports whether the series has no game, matching or not.
func (r *Report) IsEmpty() bool { return r.Games == 0 && (r.Where == nil || r.Where.OfGames == 0) }
