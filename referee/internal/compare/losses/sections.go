package losses

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
)

// A Section is one part of a report, in words.
type Section struct {
	Title string
	Lines []Line
	// IsChance marks the differences that prove nothing.
	IsChance bool
}

// A Line is a figure in wins beside the same in losses, and the filter for those losses.
type Line struct {
	Label    string
	InWins   string
	InLosses string
	Where    string
}

// Sections leaves out any that has no line.
func (r Report) Sections() []Section {
	endings := Section{Title: "How the losses ended"}
	for _, ending := range r.Endings {
		line := Line{Label: ending.Cause, InLosses: share(ending.Losses, r.Losses), Where: ending.Where}
		endings.Lines = append(endings.Lines, line)
	}
	hits := Section{Title: "Who hit first"}
	for _, hit := range r.FirstHits {
		line := Line{Label: hit.By, InWins: share(hit.Wins, r.Wins), InLosses: share(hit.Losses, r.Losses), Where: hit.Where}
		hits.Lines = append(hits.Lines, line)
	}
	proven := Section{Title: "Real differences, largest first"}
	unproven := Section{Title: "Differences that may be chance", IsChance: true}
	for _, difference := range r.Differences {
		if difference.IsReal {
			proven.Lines = append(proven.Lines, difference.line())
		} else {
			unproven.Lines = append(unproven.Lines, difference.line())
		}
	}
	tracking := Section{Title: "How well each side located the other"}
	for _, difference := range r.Tracking {
		line := difference.line()
		if difference.IsReal {
			line.Label += " (real)"
		}
		tracking.Lines = append(tracking.Lines, line)
	}
	sections := []Section{endings, hits, proven, tracking, unproven}
	return slices.DeleteFunc(sections, func(section Section) bool { return len(section.Lines) == 0 })
}

// Remark says why no difference is listed as real, or is empty if one is.
func (r Report) Remark() string {
	isReal := func(difference Difference) bool { return difference.IsReal }
	switch {
	case r.Wins == 0:
		return "There is no win to set the losses beside."
	case slices.ContainsFunc(r.Differences, isReal) || slices.ContainsFunc(r.Tracking, isReal):
		return ""
	}
	return "No difference is larger than chance could make it. More games may show one."
}

func (d Difference) line() Line {
	return Line{Label: d.Name, InWins: formatMean(d.InWins), InLosses: formatMean(d.InLosses), Where: d.Where}
}

func formatMean(mean *float64) string {
	if mean == nil {
		return "-"
	}
	return botdata.Format(*mean)
}

func share(count, total int) string {
	if total == 0 {
		return "-"
	}
	return fmt.Sprintf("%d (%.0f%%)", count, 100*float64(count)/float64(total))
}
