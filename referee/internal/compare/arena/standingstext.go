package arena

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/ranking"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// What fits in a terminal. The page and the JSON have more.
const (
	textCrosstableBots = 10
	textDataColumns    = 6
	textNoteLength     = 40
)

// Summary says what the standings are of.
func (s *Standings) Summary() string {
	summary := fmt.Sprintf("League %s, %s, %s", s.League, count(len(s.Ranking), "bot"), count(s.Games, "game"))
	if s.Games > 0 {
		summary += ". Elo is measured from " + s.Anchor
	}
	return summary + "."
}

func count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

// dataKeys lists the keys of the bots' own numbers, those of the newest bots first.
func (s *Standings) dataKeys() []string {
	var keys []string
	isListed := map[string]bool{}
	for _, row := range slices.Backward(s.InOrderAdded()) {
		for _, key := range slices.Sorted(maps.Keys(row.Data)) {
			if !isListed[key] {
				keys = append(keys, key)
			}
			isListed[key] = true
		}
	}
	return keys
}

func (s *Standings) plainRanking() ranking.Ranking {
	var plain ranking.Ranking
	for _, row := range s.Ranking {
		plain = append(plain, row.Row)
	}
	return plain
}

// Table gives the ranking as rows of cells, with a heading first. It also says how many own numbers it has left out.
func (s *Standings) Table(dataColumns int) (table [][]string, leftOut int) {
	table = s.plainRanking().Table()
	addColumn := func(heading string, cell func(Row) string) {
		if !slices.ContainsFunc(s.Ranking, func(row Row) bool { return cell(row) != "" }) {
			return
		}
		table[0] = append(table[0], heading)
		for i, row := range s.Ranking {
			table[i+1] = append(table[i+1], cell(row))
		}
	}
	addColumn("Faults", func(row Row) string { return strconv.Itoa(row.Faults) })
	keys := s.dataKeys()
	for _, key := range keys[:min(len(keys), dataColumns)] {
		addColumn("pdata."+key, func(row Row) string {
			if row.Data[key].Games == 0 {
				return "-"
			}
			return botdata.Format(row.Data[key].Mean)
		})
	}
	addColumn("Stage", func(row Row) string { return row.Stage })
	addColumn("Marks", func(row Row) string { return marksOf(row.Origin) })
	addColumn("Commit", func(row Row) string { return DescribeCommit(row.Origin) })
	addColumn("Note", func(row Row) string { return shorten(row.Note) })
	return table, max(0, len(keys)-dataColumns)
}

func marksOf(origin store.Origin) string {
	var marks []string
	if origin.IsSandboxed {
		marks = append(marks, "sandboxed")
	}
	if len(origin.Cautions) > 0 {
		marks = append(marks, "may change")
	}
	return strings.Join(marks, ", ")
}

func shorten(note string) string {
	const ellipsis = "..."
	characters := []rune(strings.Join(strings.Fields(note), " "))
	if len(characters) <= textNoteLength {
		return string(characters)
	}
	return string(characters[:textNoteLength-len(ellipsis)]) + ellipsis
}

// Crosstable has the strongest bots, and the newest. Its first row is the heading.
func (s *Standings) Crosstable(strongest int) [][]string {
	isKept := func(row ranking.Row) bool {
		return row.Rank <= strongest || s.Ranking[row.Rank-1].Number == len(s.Ranking)
	}
	return s.plainRanking().Among(isKept).Crosstable()
}

func (s *Standings) String() string { return s.Render(termtext.NoColour) }

// Render gives the standings with their verdicts in colour.
func (s *Standings) Render(palette termtext.Palette) string {
	table := termtext.NewTable()
	table.Row(s.Summary())
	writeNotes(table, s.Where)
	if len(s.Ranking) > 0 {
		rows, leftOut := s.Table(textDataColumns)
		table.Rows(rows)
		if leftOut > 0 {
			table.Row(fmt.Sprintf("`referee arena show NAME` has a bot's other own numbers: %d here.", leftOut))
		}
	}
	if s.Games > 0 {
		table.Rows(s.Crosstable(textCrosstableBots))
	}
	table.Row()
	colours := map[string]termtext.Style{Better: termtext.Good, Worse: termtext.Bad}
	for _, verdict := range s.Verdicts() {
		table.Painted(palette, verdict.Text, termtext.Strong, cmp.Or(colours[verdict.Outcome], termtext.Plain))
	}
	return table.String()
}

func writeNotes(table *termtext.Table, where *Selection) {
	if where == nil {
		return
	}
	for _, note := range where.Notes {
		table.Row(note)
	}
}
