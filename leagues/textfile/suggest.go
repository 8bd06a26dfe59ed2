package textfile

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest ends an error about a wrong word: with the nearest choice if it looks like a typo, or else with them all.
func Suggest(word string, choices []string) string {
	if choice, found := Nearest(word, choices); found {
		return fmt.Sprintf("; did you mean %q?", choice)
	}
	return "; expected one of " + strings.Join(choices, ", ")
}

// Nearest returns the choice that a word may be a typo of. It also matches the end of a dotted key, so that "life" finds "rules.life".
func Nearest(word string, choices []string) (string, bool) {
	const longestTypo = 100
	if len(word) > longestTypo {
		return "", false
	}
	word = strings.ToLower(word)
	best, fewestEdits := "", 0
	for _, choice := range choices {
		for tail, more := strings.ToLower(choice), true; more; _, tail, more = strings.Cut(tail, ".") {
			edits := levenshtein.ComputeDistance(word, tail)
			if edits <= max(2, len(tail)/3) && edits < len(tail) && (best == "" || edits < fewestEdits) {
				best, fewestEdits = choice, edits
			}
		}
	}
	return best, best != ""
}
