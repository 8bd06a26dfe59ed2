package botdata

import (
	"maps"
	"math"
	"slices"
	"strconv"
)

// MaxKeysOverGames is how many keys [Totals] follow. It bounds the memory of a bot that makes up new keys all the time.
const MaxKeysOverGames = 64

// Totals add up values over many games. The zero value is empty.
type Totals struct {
	byKey map[string]*total
	// LeftOut counts the values whose keys came after the first [MaxKeysOverGames].
	LeftOut int
}

type total struct {
	games    int
	sum      float64
	smallest float64
	largest  float64
}

// A Summary is one key over the games in which it was logged.
type Summary struct {
	Games int     `json:"games"`
	Mean  float64 `json:"mean"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
}

// Add takes the values of one game.
func (t *Totals) Add(values Values) {
	if len(values) == 0 {
		return
	}
	if t.byKey == nil {
		t.byKey = map[string]*total{}
	}
	// In sorted order, so that chance does not decide which keys still fit.
	for _, key := range slices.Sorted(maps.Keys(values)) {
		t.add(key, values[key])
	}
}

func (t *Totals) add(key string, value float64) {
	if t.byKey[key] == nil {
		if len(t.byKey) == MaxKeysOverGames {
			t.LeftOut++
			return
		}
		t.byKey[key] = &total{smallest: value, largest: value}
	}
	sofar := t.byKey[key]
	sofar.games++
	sofar.sum += value
	sofar.smallest = min(sofar.smallest, value)
	sofar.largest = max(sofar.largest, value)
}

// Summaries returns nil if there was no value.
func (t *Totals) Summaries() map[string]Summary {
	if len(t.byKey) == 0 {
		return nil
	}
	summaries := map[string]Summary{}
	for key, all := range t.byKey {
		mean := all.sum / float64(all.games)
		summaries[key] = Summary{Games: all.games, Mean: mean, Min: all.smallest, Max: all.largest}
	}
	return summaries
}

// Format writes a number of any size for people: with four significant digits, or all those before the point.
func Format(value float64) string {
	const digits = 4
	if math.Abs(value) >= math.Pow10(digits-1) {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', digits, 64)
}
