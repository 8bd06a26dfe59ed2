package losses

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// risk is the most chance that noise has of being called real, anywhere in what a user is shown.
const risk = 0.05

// A Report sets a bot's losses beside its wins. Each Where in it is a filter for the losses behind its line.
type Report struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	// Endings start with the most common.
	Endings []Ending `json:"endings"`
	// FirstHits is empty if that is known of no game.
	FirstHits []FirstHit `json:"first_hits"`
	// Differences has the real ones first, and within each kind the largest. It leaves out what never varies, what
	// only wins or only losses have, and the enemy's counters that repeat the bot's.
	Differences []Difference `json:"differences"`
	// Tracking has the tracker's figures, if the games had them.
	Tracking []Difference `json:"tracking,omitempty"`
}

// An Ending counts the losses of one cause.
type Ending struct {
	Cause  string `json:"cause"`
	Losses int    `json:"losses"`
	Where  string `json:"where"`
}

// A FirstHit counts the games in which one side hit first.
type FirstHit struct {
	By     string `json:"by"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
	Where  string `json:"where"`
}

// A Difference is one number's mean in wins and in losses. A mean is nil if no such game has the number.
type Difference struct {
	Name     string   `json:"name"`
	InWins   *float64 `json:"in_wins"`
	InLosses *float64 `json:"in_losses"`
	// Effect is how much greater it is in losses, in standard deviations.
	Effect float64 `json:"effect"`
	// IsReal is true if chance is unlikely to explain it, given how many numbers were compared.
	IsReal bool   `json:"real"`
	Where  string `json:"where"`
}

// Report takes the number of reports that are shown together, since those share the risk of being misled.
func (a *Analysis) Report(reports int) Report {
	report := Report{
		Wins:        a.games[inWins],
		Losses:      a.games[inLosses],
		Endings:     a.listEndings(),
		FirstHits:   a.listFirstHits(),
		Differences: []Difference{},
	}
	for _, difference := range a.compare(risk / float64(reports)) {
		if facts.IsTracking(difference.Name) {
			report.Tracking = append(report.Tracking, difference)
		} else {
			report.Differences = append(report.Differences, difference)
		}
	}
	slices.SortStableFunc(report.Differences, byImportance)
	return report
}

func (a *Analysis) listEndings() []Ending {
	endings := []Ending{}
	for _, cause := range slices.Sorted(maps.Keys(a.endings)) {
		where := fmt.Sprintf("lost and cause == %q", cause)
		endings = append(endings, Ending{Cause: string(cause), Losses: a.endings[cause], Where: where})
	}
	slices.SortStableFunc(endings, func(a, b Ending) int { return cmp.Compare(b.Losses, a.Losses) })
	return endings
}

func (a *Analysis) listFirstHits() []FirstHit {
	hits := []FirstHit{}
	if a.firstHits[facts.HitUnknown] == a.games {
		return hits
	}
	for _, side := range []string{facts.HitByMe, facts.HitByEnemy, facts.HitByBoth, facts.HitByNobody, facts.HitUnknown} {
		if games, hasHappened := a.firstHits[side]; hasHappened {
			where := fmt.Sprintf("lost and first_hit == %q", side)
			hits = append(hits, FirstHit{By: side, Wins: games[inWins], Losses: games[inLosses], Where: where})
		}
	}
	return hits
}

// compare returns the differences in the order of their names.
func (a *Analysis) compare(risk float64) []Difference {
	var differences []Difference
	var pValues []float64
	for _, name := range slices.Sorted(maps.Keys(a.quantities)) {
		measured := a.quantities[name]
		isComparable := measured.Varies() && measured.mean(inWins) != nil && measured.mean(inLosses) != nil
		if (isComparable && !a.isEcho(name)) || facts.IsTracking(name) {
			differences = append(differences, measured.difference(name))
			pValues = append(pValues, measured.PValue())
		}
	}
	for i, isReal := range stats.Holm(pValues, risk) {
		differences[i].IsReal = isReal
	}
	return differences
}

// isEcho is true for a counter of the enemy's that is one of the bot's by another name, as the damage that one side
// takes is what the other deals.
func (a *Analysis) isEcho(name string) bool {
	if !facts.IsEnemys(name) || facts.IsLogged(name) {
		return false
	}
	for ownName, own := range a.quantities {
		if !facts.IsEnemys(ownName) && *own == *a.quantities[name] {
			return true
		}
	}
	return false
}

func byImportance(a, b Difference) int {
	switch {
	case a.IsReal == b.IsReal:
		return cmp.Compare(math.Abs(b.Effect), math.Abs(a.Effect))
	case a.IsReal:
		return -1
	}
	return 1
}

func (q *quantity) mean(group int) *float64 {
	if q.Groups[group].Count == 0 {
		return nil
	}
	return new(q.origin + q.Groups[group].Mean())
}

// difference leads to the losses that lie beyond the mean of the wins.
func (q *quantity) difference(name string) Difference {
	d := Difference{Name: name, InWins: q.mean(inWins), InLosses: q.mean(inLosses), Effect: q.Effect(), Where: "lost"}
	if d.Effect == 0 {
		return d
	}
	if name == "seat" {
		// There are only two, so a threshold would be a roundabout way to name one.
		d.Where = fmt.Sprintf("lost and seat == %.0f", max(0, math.Copysign(1, d.Effect)))
		return d
	}
	comparison := ">"
	if d.Effect < 0 {
		comparison = "<"
	}
	d.Where = fmt.Sprintf("lost and %s %s %s", facts.Spell(name), comparison, threshold(*d.InWins, *d.InLosses))
	return d
}

// threshold rounds the mean of the wins, but by so little that some loss still lies beyond it.
func threshold(winsMean, lossesMean float64) string {
	const (
		fewestDigits = 3
		mostDigits   = 17
	)
	rounded := winsMean
	for digits := fewestDigits; digits <= mostDigits; digits++ {
		rounded, _ = strconv.ParseFloat(strconv.FormatFloat(winsMean, 'g', digits, 64), 64) // It is a number.
		if math.Abs(rounded-winsMean) < math.Abs(lossesMean-winsMean)/2 {
			break
		}
	}
	return strconv.FormatFloat(rounded, 'g', -1, 64)
}
