package series

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
)

// dataRows gives the rows of [Report.Statistics] for the bots' own numbers.
func (r *Report) dataRows() [][]string {
	keys := map[string]botdata.Summary{}
	for _, bot := range r.Bots {
		maps.Copy(keys, bot.Data)
	}
	var rows [][]string
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		row := []string{"pdata." + key}
		for _, bot := range r.Bots {
			row = append(row, describeMean(bot.Data[key], bot.Games))
		}
		rows = append(rows, row)
	}
	if slices.ContainsFunc(r.Bots, func(bot BotReport) bool { return bot.DataLeftOut > 0 }) {
		row := []string{"logged values left out"}
		for _, bot := range r.Bots {
			row = append(row, strconv.Itoa(bot.DataLeftOut))
		}
		rows = append(rows, row)
	}
	return rows
}

// GameFacts gives the numbers that the bots logged about the games, as rows of a label and the figure in words.
func (r *Report) GameFacts() [][2]string {
	var facts [][2]string
	for _, key := range slices.Sorted(maps.Keys(r.GameData)) {
		summary := r.GameData[key]
		figure := fmt.Sprintf("%s, from %s to %s",
			describeMean(summary, r.Games), botdata.Format(summary.Min), botdata.Format(summary.Max))
		facts = append(facts, [2]string{"tdata." + key, figure})
	}
	if r.DataLeftOut > 0 {
		facts = append(facts, [2]string{"tdata values left out", strconv.Itoa(r.DataLeftOut)})
	}
	return facts
}

// describeMean says how many games the mean is of, unless it is of all.
func describeMean(summary botdata.Summary, games int) string {
	switch summary.Games {
	case 0:
		return "-"
	case games:
		return botdata.Format(summary.Mean)
	}
	return fmt.Sprintf("%s (in %d of %d)", botdata.Format(summary.Mean), summary.Games, games)
}
