package web

import (
	"fmt"
	"html/template"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
)

// timeElement gives a time in UTC. The pages' script shows it in the reader's own zone.
func timeElement(moment time.Time) template.HTML {
	moment = moment.UTC()
	return template.HTML(fmt.Sprintf(`<time datetime="%s">%s UTC</time>`,
		moment.Format(time.RFC3339), moment.Format("2006-01-02 15:04")))
}

// formatElo rounds to a whole number, and gives it a sign unless it is 0.
func formatElo(elo float64) string {
	text := fmt.Sprintf("%+.0f", elo)
	if text == "+0" || text == "-0" {
		return "0"
	}
	return text
}

// count puts a number before a noun whose plural ends in s.
func count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

func capitalize(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func describeCause(cause game.Cause) string {
	if cause == game.Timeout {
		return "time-out"
	}
	return strings.ReplaceAll(string(cause), "-", " ")
}

// languageTitle is a built-in language's name as people write it.
func languageTitle(name string) string {
	switch name {
	case "cpp":
		return "C++"
	case "csharp":
		return "C#"
	case "javascript":
		return "JavaScript"
	case "typescript":
		return "TypeScript"
	case "php":
		return "PHP"
	}
	return capitalize(name)
}

// sourceLines splits a source for a listing.
func sourceLines(source string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(source, "\r\n", "\n"), "\n"), "\n")
}

// countdown returns the numbers from one down to 1.
func countdown(from int) []int {
	var numbers []int
	for number := from; number > 0; number-- {
		numbers = append(numbers, number)
	}
	return numbers
}
