// Package botdata reads the values that bots log to stderr, in lines such as "[PDATA] depth = 7".
//
// psyleague and cgarena began this custom, and each reads a slightly different form. [Line] reads both.
package botdata

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"github.com/periscope-referee/periscope/replays"
)

// The tags that start a line.
const (
	// GameTag sets a value about the game.
	GameTag = "TDATA"
	// PlayerTag sets a value about the bot.
	PlayerTag = "PDATA"
	// SumTag adds to a value about the bot.
	SumTag = "PDATA+"
)

// A Line is a line of a bot's stderr that starts with a bracket, and so may hold a value.
type Line struct {
	Seat int
	Text string
}

// An Entry is the parts of a line.
type Entry struct {
	Tag string
	// Turn is the digits in a second pair of brackets, or empty.
	Turn  string
	Key   string
	Value string
}

// Lines yields those of the first seat in the order in which they were written, then those of the next.
func Lines(replay *replays.Replay) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for seat := range replay.Players {
			for line := range strings.Lines(stderrOf(replay, seat)) {
				text := strings.TrimSpace(line)
				if strings.HasPrefix(text, "[") && !yield(Line{Seat: seat, Text: text}) {
					return
				}
			}
		}
	}
}

// stderrOf joins the turns, since a line may span several.
func stderrOf(replay *replays.Replay, seat int) string {
	var stderr strings.Builder
	for i := range replay.Turns {
		if turn := &replay.Turns[i]; turn.Seat == seat {
			stderr.WriteString(turn.Stderr)
		}
	}
	return stderr.String()
}

// entryPattern waits for the first line, so that other commands start sooner.
var entryPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\[(TDATA|PDATA\+?)\](?:\[(\d+)\])?\s*(\w+)\s*=\s*(.+)$`)
})

// Parse reads cgarena's form, with psyleague's [SumTag] added. The tag may be in any case, and may be followed by a
// turn. The key is letters, digits and underscores, and the value is the rest of the line.
func (l Line) Parse() (Entry, bool) {
	groups := entryPattern().FindStringSubmatch(l.Text)
	if groups == nil {
		return Entry{}, false
	}
	return Entry{Tag: strings.ToUpper(groups[1]), Turn: groups[2], Key: groups[3], Value: groups[4]}, true
}

// ParseWords reads psyleague's form, in which single spaces part the tag, the key, any third word and the value.
func (l Line) ParseWords() (Entry, bool) {
	words := strings.Split(l.Text, " ")
	if len(words) < 4 {
		return Entry{}, false
	}
	for _, tag := range []string{GameTag, PlayerTag, SumTag} {
		if words[0] == "["+tag+"]" {
			return Entry{Tag: tag, Key: words[1], Value: words[3]}, true
		}
	}
	return Entry{}, false
}
