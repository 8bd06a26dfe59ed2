package botdata

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/replays"
)

const (
	// MaxKeys is how many keys each bot may have in a game, and how many the game itself may have.
	MaxKeys = 32
	// MaxKeyBytes limits the length of a key.
	MaxKeyBytes = 40
	// maxMagnitude keeps whole numbers exact, and sums of squares finite.
	maxMagnitude = 1e15
)

// Values are numbers by their keys.
type Values map[string]float64

// Numbers are what the bots of one game logged. The zero value has none.
type Numbers struct {
	// AboutGame has the values about the game. If several seats log one key, the last seat's value stands.
	AboutGame Values `json:"tdata,omitempty"`
	// BySeat has an entry for each seat, or is empty.
	BySeat []Values `json:"pdata,omitempty"`
	// LeftOut counts, for each seat, the lines whose value is no number or is beyond a limit. It may be empty.
	LeftOut []int `json:"data_left_out,omitempty"`
}

// Of reads the numbers of a game. The last value of a key stands. A value about a single turn is passed over.
func Of(replay *replays.Replay) Numbers {
	var numbers Numbers
	seats := len(replay.Players)
	for line := range Lines(replay) {
		entry, isEntry := line.Parse()
		if !isEntry || entry.Turn != "" {
			continue
		}
		isTaken := numbers.valuesFor(entry.Tag, line.Seat, seats).Take(entry)
		if isTaken {
			continue
		}
		if numbers.LeftOut == nil {
			numbers.LeftOut = make([]int, seats)
		}
		numbers.LeftOut[line.Seat]++
	}
	return numbers
}

func (n *Numbers) valuesFor(tag string, seat, seats int) Values {
	if tag == GameTag {
		if n.AboutGame == nil {
			n.AboutGame = Values{}
		}
		return n.AboutGame
	}
	for len(n.BySeat) < seats {
		n.BySeat = append(n.BySeat, Values{})
	}
	return n.BySeat[seat]
}

// Take sets an entry's value, or adds it. It reports false if the entry is left out.
func (v Values) Take(entry Entry) bool {
	value, err := strconv.ParseFloat(entry.Value, 64)
	if err != nil {
		return false
	}
	old, isKnown := v[entry.Key]
	if entry.Tag == SumTag {
		value += old
	}
	hasRoom := isKnown || len(v) < MaxKeys
	if !hasRoom || !isAllowed(entry.Key, value) {
		return false
	}
	// The key is copied, or it would keep all of the bot's stderr in memory.
	v[strings.Clone(entry.Key)] = value
	return true
}

// isAllowed is false for NaN too.
func isAllowed(key string, value float64) bool {
	return len(key) <= MaxKeyBytes && math.Abs(value) <= maxMagnitude
}

// Player returns the values of a seat, which may be nil.
func (n Numbers) Player(seat int) Values {
	if seat >= len(n.BySeat) {
		return nil
	}
	return n.BySeat[seat]
}

// LinesLeftOut returns how many of a seat's lines were left out.
func (n Numbers) LinesLeftOut(seat int) int {
	if seat >= len(n.LeftOut) {
		return 0
	}
	return n.LeftOut[seat]
}

// Check holds numbers that were read from a file to the limits.
func (n Numbers) Check() error {
	for _, values := range append([]Values{n.AboutGame}, n.BySeat...) {
		if len(values) > MaxKeys {
			return fmt.Errorf("it has more than %d keys of bots' numbers", MaxKeys)
		}
		for key, value := range values {
			if !isAllowed(key, value) {
				return fmt.Errorf("its number %.*q is beyond the limits", MaxKeyBytes, key)
			}
		}
	}
	return nil
}
