package runners

import (
	"math"
	"strconv"

	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/replays"
)

// A psyleagueResult holds the referee's own data as numbers. The bots' values stay strings, because psyleague would
// cut the fraction off a JSON number.
type psyleagueResult struct {
	ranking
	// GameData is about the game, which psyleague calls a test.
	GameData map[string]any `json:"test_data"`
	// PlayerData has one object for each seat.
	PlayerData []map[string]any `json:"player_data"`
}

// Psyleague returns what psyleague's cmd_play_game must print, as a value to encode as JSON.
func Psyleague(replay *replays.Replay) any {
	result := psyleagueResult{
		ranking:    rankingOf(replay.Result.Scores),
		GameData:   map[string]any{"seed": replay.Seed, "turns": replay.Result.Turn},
		PlayerData: make([]map[string]any, len(replay.Players)),
	}
	for seat, counters := range replay.Result.Counters {
		result.PlayerData[seat] = map[string]any{}
		for name, count := range counters {
			result.PlayerData[seat][name] = count
		}
	}
	for line := range botdata.Lines(replay) {
		result.add(line)
	}
	return result
}

// add takes the data from a line that psyleague would read.
func (r *psyleagueResult) add(line botdata.Line) {
	entry, isEntry := line.ParseWords()
	if !isEntry {
		return
	}
	switch entry.Tag {
	case botdata.GameTag:
		r.GameData[entry.Key] = entry.Value
	case botdata.PlayerTag:
		r.PlayerData[line.Seat][entry.Key] = entry.Value
	case botdata.SumTag:
		addToSum(r.PlayerData[line.Seat], entry.Key, entry.Value)
	}
}

// addToSum adds a number to the one that a bot has logged under a key. It ignores what would not give a finite sum.
func addToSum(data map[string]any, key, value string) {
	addend, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return
	}
	// The sum starts at 0 if the bot has logged no number under this key.
	logged, _ := data[key].(string)
	sum, _ := strconv.ParseFloat(logged, 64)
	sum += addend
	if math.IsNaN(sum) || math.IsInf(sum, 0) {
		return
	}
	data[key] = strconv.FormatFloat(sum, 'f', -1, 64)
}
