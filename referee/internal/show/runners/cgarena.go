package runners

import (
	"maps"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/replays"
)

// turnBits is the size of cgarena's turn numbers. A number that does not fit would stop the arena.
const turnBits = 16

type cgarenaResult struct {
	ranking
	Scores     []int       `json:"scores"`
	Attributes []attribute `json:"attributes"`
}

// An attribute is one value that cgarena stores with a match.
type attribute struct {
	Name string `json:"name"`
	// Player is the seat that it is about, or nil if it is about the game.
	Player *int `json:"player"`
	// Turn is the turn that it is about, or nil if it is about all of them.
	Turn  *int   `json:"turn"`
	Value string `json:"value"`
}

// Cgarena returns what cgarena's command for playing a match must print, as a value to encode as JSON.
func Cgarena(replay *replays.Replay) any {
	return cgarenaResult{
		ranking: rankingOf(replay.Result.Scores),
		Scores:  replay.Result.Scores,
		// Of two attributes with one name, cgarena keeps the first. So the bots' own come before the referee's.
		Attributes: append(botAttributes(replay), refereeAttributes(replay)...),
	}
}

func botAttributes(replay *replays.Replay) []attribute {
	var attributes []attribute
	for line := range botdata.Lines(replay) {
		if parsed, ok := parseAttribute(line); ok {
			attributes = append(attributes, parsed)
		}
	}
	return attributes
}

// parseAttribute reports false for a line that holds no attribute that cgarena could store.
func parseAttribute(line botdata.Line) (attribute, bool) {
	entry, isEntry := line.Parse()
	if !isEntry || entry.Tag == botdata.SumTag {
		return attribute{}, false
	}
	parsed := attribute{Name: entry.Key, Value: entry.Value}
	if entry.Tag == botdata.PlayerTag {
		parsed.Player = new(line.Seat)
	}
	if entry.Turn != "" {
		turn, err := strconv.ParseUint(entry.Turn, 10, turnBits)
		if err != nil {
			return attribute{}, false
		}
		parsed.Turn = new(int(turn))
	}
	return parsed, true
}

// refereeAttributes returns the game's length, and each seat's counters.
func refereeAttributes(replay *replays.Replay) []attribute {
	attributes := []attribute{{Name: "turns", Value: strconv.Itoa(replay.Result.Turn)}}
	for seat, counters := range replay.Result.Counters {
		for _, name := range slices.Sorted(maps.Keys(counters)) {
			counter := attribute{Name: name, Player: new(seat), Value: strconv.Itoa(counters[name])}
			attributes = append(attributes, counter)
		}
	}
	return attributes
}
