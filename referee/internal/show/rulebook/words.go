package rulebook

import (
	"fmt"
	"strings"
)

// Count puts a number before a noun, as in "1 life" or "6 lives".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %s", number, plural(noun))
}

func plural(noun string) string {
	switch noun {
	case "life":
		return "lives"
	case "torpedo":
		return "torpedoes"
	case "ms":
		return noun
	}
	return noun + "s"
}

// List joins items as a sentence does, as in "a, b and c".
func List(conjunction string, items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}
