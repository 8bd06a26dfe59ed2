package arena

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/ranking"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// textOpponents is how many a bot's report lists in a terminal.
const textOpponents = 10

// Facts gives where the bot came from and how it has done, as rows of a label and a text.
func (r *BotReport) Facts() [][2]string {
	facts := [][2]string{
		{"Added as", r.Given},
		{"Added on", r.AddedAt.Local().Format("2006-01-02 15:04")},
		{"Commit", DescribeCommit(r.Origin)},
		{"Note", r.Note},
		{"Marks", marksOf(r.Origin)},
		{"It may change", strings.Join(r.Cautions, "; ")},
		{"Play it as", r.arena.botOf(r.Name)},
		{"Games", fmt.Sprintf("%d: %d won, %d drawn, %d lost", r.Games, r.Wins, r.Draws, r.Losses)},
		{"Faults", strconv.Itoa(r.FaultCount)},
	}
	return slices.DeleteFunc(facts, func(fact [2]string) bool { return fact[1] == "" })
}

// OpponentTable has a heading, and then a row for each of the Opponents.
func (r *BotReport) OpponentTable() [][]string {
	table := [][]string{{"Against", "Won", "Drawn", "Lost", "Score"}}
	for _, opponent := range r.Opponents {
		score := ranking.Tally{Games: opponent.Games, Points: opponent.Points()}
		table = append(table, []string{
			opponent.Name, strconv.Itoa(opponent.Wins), strconv.Itoa(opponent.Draws), strconv.Itoa(opponent.Losses),
			score.String(),
		})
	}
	return table
}

// SeatRemarks name the opponents against which the games say nothing about strength.
func (r *BotReport) SeatRemarks() []string {
	const (
		fewestPairs = 10
		tiedShare   = 0.95
	)
	var remarks []string
	for _, opponent := range r.Opponents {
		if opponent.Pairs >= fewestPairs && float64(opponent.TiedPairs) >= tiedShare*float64(opponent.Pairs) {
			remarks = append(remarks, fmt.Sprintf("Against %s, %d of %d pairs were tied. The seat and the map decide, "+
				"as they do between bots that play alike.", opponent.Name, opponent.TiedPairs, opponent.Pairs))
		}
	}
	return remarks
}

// Filter returns the expression for the report's games against the opponent.
func (r *BotReport) Filter(opponent Opponent) string {
	condition := fmt.Sprintf("opponent == %q", opponent.Name)
	if r.Where == nil {
		return condition
	}
	return "(" + r.Where.Expression + ") and " + condition
}

// DataTable is nil if nothing was logged.
func (r *BotReport) DataTable() [][]string {
	if len(r.Data)+len(r.GameData) == 0 {
		return nil
	}
	table := [][]string{{"Own numbers", "Mean", "Least", "Most", "Games"}}
	addRows := func(prefix string, summaries map[string]botdata.Summary) {
		for _, key := range slices.Sorted(maps.Keys(summaries)) {
			of := summaries[key]
			table = append(table, []string{
				prefix + key, botdata.Format(of.Mean), botdata.Format(of.Min), botdata.Format(of.Max), strconv.Itoa(of.Games),
			})
		}
	}
	addRows("pdata.", r.Data)
	addRows("tdata.", r.GameData)
	return table
}

// Caution is empty unless the study mixes several opponents.
func (r *BotReport) Caution() string {
	if r.Study == nil || len(r.Opponents) < 2 {
		return ""
	}
	return "Over several opponents, a difference may only tell a strong one from a weak one."
}

func (r *BotReport) String() string { return r.Render(termtext.NoColour) }

// Render gives the report with its faults in colour.
func (r *BotReport) Render(palette termtext.Palette) string {
	table := termtext.NewTable()
	table.Row(fmt.Sprintf("%s, in league %s", r.Name, r.League))
	writeNotes(table, r.Where)
	for _, fact := range r.Facts() {
		table.Row("  "+fact[0], fact[1])
	}
	if opponents := r.OpponentTable(); len(r.Opponents) > 0 {
		table.Rows(opponents[:min(len(opponents), 1+textOpponents)])
	}
	if more := len(r.Opponents) - textOpponents; more > 0 {
		table.Row(fmt.Sprintf("and %d more, to which it has lost less often", more))
	}
	for _, remark := range r.SeatRemarks() {
		table.Row(remark)
	}
	if numbers := r.DataTable(); numbers != nil {
		table.Rows(numbers)
	}
	for _, fault := range r.Faults {
		table.Row()
		table.Painted(palette, fmt.Sprintf("Game %d against %s: %s on turn %d: %s",
			fault.Game, fault.Opponent, fault.Kind, fault.Turn, fault.Text), termtext.Bad)
		if fault.Stderr != "" {
			table.Row("  Its stderr ends: " + fault.Stderr)
		}
	}
	if r.Study == nil {
		return table.String()
	}

	const showsChance = true
	r.Study.Write(table, showsChance)
	table.Row()
	if r.Caution() != "" {
		table.Row(r.Caution())
		table.Row(fmt.Sprintf("For one alone, add --where \"opponent == '%s'\".", r.Opponents[0].Name))
	}
	table.Row(r.arena.Command("games "+r.Name+" --where EXPR") + " lists the games of a line.")
	return table.String()
}
