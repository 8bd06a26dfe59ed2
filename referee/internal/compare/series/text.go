package series

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// Facts gives a pairing's figures as the rows of a table: a label, and the figure in words.
func (p Pairing) Facts() [][2]string {
	pairs := fmt.Sprintf("%.0f worth 2 points, %.0f worth 1½, %.0f worth 1, %.0f worth ½, %.0f worth 0",
		p.Pairs[4], p.Pairs[3], p.Pairs[2], p.Pairs[1], p.Pairs[0])
	facts := [][2]string{
		{"Games", fmt.Sprintf("%d: %v", p.Games, p.Outcomes)},
		{"In seat 0", p.BySeat[0].String()},
		{"In seat 1", p.BySeat[1].String()},
		{"Pairs", pairs},
		{"Score", percent(p.Score)},
	}
	if p.WholePairs() > 0 {
		elo := fmt.Sprintf("%+.1f, with a 95%% interval of %+.1f to %+.1f", p.Elo, p.Low, p.High)
		facts = append(facts, [2]string{"Elo", elo}, [2]string{"Likelihood of superiority", percent(p.LOS)})
	}
	if p.SPRT != nil {
		state := fmt.Sprintf("LLR %+.2f, deciding at ±%.2f, for %g against %g",
			p.SPRT.LLR, p.SPRT.Bound, p.SPRT.Elo1, p.SPRT.Elo0)
		facts = append(facts, [2]string{"SPRT", state})
	}
	return facts
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func (o Outcomes) String() string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", o.Wins, o.Draws, o.Losses)
}

// Statistics gives a table whose first column has labels, and the others one bot each. Its first row is the heading.
func (r *Report) Statistics() [][]string {
	var table [][]string
	addRow := func(name string, cell func(BotReport) string) {
		cells := []string{strings.ReplaceAll(name, "_", " ")}
		for _, bot := range r.Bots {
			cells = append(cells, cell(bot))
		}
		table = append(table, cells)
	}
	// Only the keys matter: a figure gets a row if any bot has it.
	perGame := map[string]float64{}
	ratios := map[string]float64{}
	for _, bot := range r.Bots {
		maps.Copy(perGame, bot.PerGame)
		maps.Copy(ratios, bot.Ratios)
	}

	addRow("", func(b BotReport) string { return b.Name })
	addRow("score", func(b BotReport) string { return percent(b.Score) })
	for _, name := range slices.Sorted(maps.Keys(perGame)) {
		addRow(name+" a game", func(b BotReport) string { return fmt.Sprintf("%.2f", b.PerGame[name]) })
	}
	for _, name := range slices.Sorted(maps.Keys(ratios)) {
		addRow(name, func(b BotReport) string {
			if ratio, known := b.Ratios[name]; known {
				return percent(ratio)
			}
			return "-"
		})
	}
	addRow("turn ms: median, p99, max", func(b BotReport) string {
		// The maximum is rounded up, or it could come out below the other two.
		return fmt.Sprintf("%g, %g, %.1f", b.TurnMS.Median, b.TurnMS.P99, math.Ceil(10*b.TurnMS.Max)/10)
	})
	addRow("time-outs, crashes, bad orders", func(b BotReport) string {
		return fmt.Sprintf("%d, %d, %d", b.Faults[game.Timeout], b.Faults[game.Crash], b.Faults[game.BadOrder])
	})
	return append(table, r.dataRows()...)
}

func (r *Report) String() string { return r.Render(termtext.NoColour) }

// Render gives the report with its faults and verdicts in colour.
func (r *Report) Render(palette termtext.Palette) string {
	table := termtext.NewTable()

	table.Row(fmt.Sprintf("League %s, seed %d", r.League, r.Seed))
	if r.Where != nil {
		for _, note := range r.Where.Notes {
			table.Row(note)
		}
	}
	table.Rows(r.Statistics())
	if facts := r.GameFacts(); len(facts) > 0 {
		table.Row()
		for _, fact := range facts {
			table.Row(fact[0], fact[1])
		}
	}
	for _, study := range r.Losses {
		// The differences that may be chance would make the text of several studies too long.
		study.Write(table, len(r.Losses) == 1)
	}
	r.writeFaults(table, palette)
	for _, pairing := range r.Pairings {
		pairing.write(table, palette)
	}
	if r.Pooled != nil {
		r.Pooled.write(table, palette)
	}
	if r.Ranking != nil {
		table.Rows(r.Ranking.Table())
		table.Rows(r.Ranking.Crosstable())
	}
	return table.String()
}

func (p *Pairing) write(table *termtext.Table, palette termtext.Palette) {
	table.Row()
	table.Row(p.Bot + " against " + p.Opponent)
	for _, fact := range p.Facts() {
		table.Row("  "+fact[0], fact[1])
	}
	table.Painted(palette, p.Verdict, termtext.Strong, p.verdictColour())
}

// verdictColour says whether the verdict is for the first bot, against it, or neither.
func (p *Pairing) verdictColour() termtext.Style {
	isBetter := p.hasEnoughPairs() && p.Low > 0
	isWorse := p.hasEnoughPairs() && p.High < 0
	if p.SPRT != nil {
		isBetter = p.SPRT.Accepted == upperBound
		isWorse = p.SPRT.Accepted == lowerBound
	}
	switch {
	case p.isBiased:
		return termtext.Plain
	case isBetter:
		return termtext.Good
	case isWorse:
		return termtext.Bad
	}
	return termtext.Plain
}

// writeFaults shows a few faults of each kind for each bot. The rest are in the JSON and the replays.
func (r *Report) writeFaults(table *termtext.Table, palette termtext.Palette) {
	const examplesOfAKind = 3
	type group struct {
		bot  string
		kind game.Cause
	}
	seen := map[group]int{}
	for _, fault := range r.Faults {
		key := group{bot: fault.Bot, kind: fault.Kind}
		seen[key]++
		if seen[key] > examplesOfAKind {
			continue
		}
		table.Row()
		headline := fmt.Sprintf("%s: %s on turn %d of game %d, seed %d: %s",
			fault.Bot, fault.Kind, fault.Turn, fault.Game, fault.Seed, fault.Text)
		table.Painted(palette, headline, termtext.Bad)
		switch line, isError := crash.ErrorLine(fault.Stderr); {
		case isError:
			table.Row("  Its error: " + line)
		case line != "":
			table.Row("  Its stderr ends: " + line)
		}
		table.Row("  Play it again: " + fault.Command)
		table.Row("  Replay: " + fault.Replay)
	}
}
