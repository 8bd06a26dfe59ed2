package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// assignments are of the form NAME=VALUE.
func (p *Plan) assignments(values []float64) []string {
	var assignments []string
	for i, parameter := range p.Parameters {
		assignments = append(assignments, parameter.Name+"="+Format(values[i]))
	}
	return assignments
}

// botWith returns the BOT that plays with some values.
func (p *Plan) botWith(values []float64) string {
	command := p.Bots[0].Command
	var variables []string
	for i, assignment := range p.assignments(values) {
		placeholder := "{" + p.Parameters[i].Name + "}"
		if !strings.Contains(command, placeholder) {
			variables = append(variables, assignment)
		}
		command = strings.ReplaceAll(command, placeholder, Format(values[i]))
	}
	if _, err := os.Stat(command); err == nil && len(variables) > 0 {
		command = bot.Quote(command) // Alone, a path may have spaces.
	}
	return strings.Join(append(variables, command), " ")
}

func listFew(items []string) string {
	const mostShown = 8
	if len(items) <= mostShown {
		return strings.Join(items, " ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:mostShown], " "), len(items)-mostShown)
}

func opponentsInWords(against []string) string {
	if len(against) == 0 {
		return "itself"
	}
	return strings.Join(against, ", ")
}

// introduction says what a run is about to do, so that a parameter that was taken for the wrong kind shows at once.
func (p *Plan) introduction(dir string, storedGames int) string {
	var against []string
	for _, opponent := range p.Bots[1:] {
		against = append(against, opponent.Command)
	}
	trials := max(p.tuningTrials(), storedGames/p.gamesPerTrial())
	table := termtext.NewTable()
	table.Row(fmt.Sprintf("Tuning %s against %s in league %s: %d games, and %d more to check the result.",
		p.Bots[0].Command, opponentsInWords(against), p.League.Name,
		trials*p.gamesPerTrial(), p.checkTrials(trials)*p.gamesPerTrial()))
	for _, parameter := range p.Parameters {
		table.Row("  "+parameter.Name, "starts at "+Format(parameter.Start), "is "+parameter.Kind())
	}
	if storedGames > 0 {
		table.Row(fmt.Sprintf("Resuming %s, which holds %d games.", dir, storedGames))
	} else {
		table.Row(fmt.Sprintf("`referee view %s` shows it live.", bot.Quote(dir)))
	}
	return table.String()
}

// Summary says what the report is of.
func (r *Report) Summary() string {
	return fmt.Sprintf("%s against %s, league %s, seed %d, %d games",
		r.Bot, opponentsInWords(r.Against), r.League, r.Seed, r.Games)
}

// Effect says in words whether the parameter mattered. It is empty while that is not known.
func (p ParameterReport) Effect() string {
	switch {
	case p.Matters == nil:
		return ""
	case !*p.Matters:
		return "no effect was shown"
	case math.Round(p.Elo) < 1:
		return "matters, and the start was about right"
	}
	effect := fmt.Sprintf("matters: about %+.0f Elo", p.Elo)
	const nearEnd = 0.03
	if position := p.Position(p.Best); position < nearEnd || position > 1-nearEnd {
		effect += "; it is at the end of its range"
	}
	return effect
}

// Table has a heading, and a row for each parameter. Those that gave most come first.
func (r *Report) Table() [][]string {
	table := [][]string{{"Parameter", "Start", "Tuned", "Effect"}}
	weight := func(p ParameterReport) float64 {
		if p.Matters != nil && *p.Matters {
			return max(p.Elo, 0)
		}
		return -1
	}
	sorted := slices.Clone(r.Parameters)
	slices.SortStableFunc(sorted, func(a, b ParameterReport) int { return cmp.Compare(weight(b), weight(a)) })
	for _, parameter := range sorted {
		table = append(table, []string{parameter.Name, Format(parameter.Start), Format(parameter.Best), parameter.Effect()})
	}
	return table
}

// Assignments are the tuned values, as NAME = VALUE.
func (r *Report) Assignments() []string {
	var lines []string
	for _, parameter := range r.Parameters {
		value := Format(parameter.Best)
		if !parameter.IsInteger && !strings.Contains(value, ".") {
			value += ".0" // Some languages would otherwise take it for an integer.
		}
		lines = append(lines, parameter.Name+" = "+value)
	}
	return lines
}

// Remarks are about faults, and about a panel that says little.
func (r *Report) Remarks() []string {
	remarks := r.Faults.lines()
	if r.Gain == nil {
		return remarks
	}
	if r.Gain.Faults > 0 {
		remarks = append(remarks, fmt.Sprintf("With the tuned values, the bot failed in %d games of the check.",
			r.Gain.Faults))
	}
	if r.Gain.StartFaults > 0 {
		remarks = append(remarks, fmt.Sprintf("With the starting values, the bot failed in %d games of the check. "+
			"Those losses are part of the gain.", r.Gain.StartFaults))
	}
	if len(r.Against) > 0 {
		remarks = append(remarks, fmt.Sprintf("In the check, the tuned values scored %.1f%% and the starting ones %.1f%%.",
			100*r.Gain.Score, 100*r.Gain.StartScore))
	}
	const onesided = 0.9
	if len(r.Against) > 0 && max(r.Gain.StartScore, 1-r.Gain.StartScore) > onesided {
		remarks = append(remarks, "Games this one-sided say little. Opponents of about the bot's strength would say more.")
	}
	return remarks
}

func (r *FaultReport) lines() []string {
	if r == nil {
		return nil
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(r.ByKind)) {
		kinds = append(kinds, fmt.Sprintf("%s %d", kind, r.ByKind[kind]))
	}
	lines := []string{fmt.Sprintf("The bot failed in %d games of the tuning (%s), and those count as lost.",
		r.Games, strings.Join(kinds, ", "))}
	if region := r.Region; region != nil {
		lines = append(lines, fmt.Sprintf("All or nearly all had %s %s %s. There, it failed with %.0f%% of the values tried.",
			region.Parameter, region.Side, Format(region.Value), 100*region.Share))
	}
	lines = append(lines, r.Example)
	if r.Replay != "" {
		lines = append(lines, "Replay: "+r.Replay)
	}
	return lines
}

func (r *Report) String() string { return r.Render(termtext.NoColour) }

// Render gives the report with its verdict in colour.
func (r *Report) Render(palette termtext.Palette) string {
	table := termtext.NewTable()
	table.Row(r.Summary())
	table.Rows(r.Table())
	if remarks := r.Remarks(); len(remarks) > 0 {
		table.Row()
		for _, remark := range remarks {
			table.Row(remark)
		}
	}
	if r.Outcome != Unchanged {
		table.Row()
		for _, assignment := range r.Assignments() {
			table.Row(assignment)
		}
	}
	table.Row()
	colours := map[string]termtext.Style{Better: termtext.Good, Worse: termtext.Bad}
	table.Painted(palette, r.Verdict, termtext.Strong, colours[r.Outcome])
	return table.String()
}
