package queue

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"sync"
	"time"

	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/record"
)

// The limits on what travels. A run keeps to them, and a worker reads no more.
const (
	MaxBotMiB   = 64
	MaxGamesMiB = 64
	maxSpecKiB  = 256
	maxNeedsKiB = 256
	// MaxQueues is how many queues a worker looks at, the oldest first.
	MaxQueues = 256
	// maxIDLength holds for the names of runs and queues.
	maxIDLength = 64
)

// parameterPattern fits NAME=VALUE. A value is put into the words that set up a sandbox, so it must be a mere number.
// It waits for its first use, since compiling it would add a millisecond to every command.
var parameterPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^=\x00]{1,100}=[-+]?[0-9]{1,400}(\.[0-9]{1,400})?([eE][-+]?[0-9]{1,3})?$`)
})

// A Spec is what a worker must know of one pair, beside what holds for its whole queue.
type Spec struct {
	Seed    int64     `json:"seed"`
	Players [2]Player `json:"players"`
	Skip    [2]bool   `json:"skip"`
}

// A Player is one side of a pair.
type Player struct {
	Name string `json:"name"`
	// Bot is the ID of one of the run's bots.
	Bot        string            `json:"bot"`
	Parameters []match.Parameter `json:"parameters,omitempty"`
}

// Encode refuses what [DecodeSpec] would.
func (s Spec) Encode() (string, error) {
	text, err := json.Marshal(s)
	if err != nil {
		return "", fmt.Errorf("encode the pair: %w", err)
	}
	if len(text) > maxSpecKiB<<10 {
		return "", fmt.Errorf("a pair's names and parameters take more than the limit of %d KiB", maxSpecKiB)
	}
	return string(text), s.check()
}

// DecodeSpec reads a stranger's text.
func DecodeSpec(text string) (Spec, error) {
	var spec Spec
	if err := json.Unmarshal([]byte(text), &spec); err != nil {
		return Spec{}, fmt.Errorf("the pair is malformed, or beyond the limit of %d KiB: %w", maxSpecKiB, err)
	}
	return spec, spec.check()
}

func (s Spec) check() error {
	for _, player := range s.Players {
		for _, parameter := range player.Parameters {
			if !parameterPattern().MatchString(parameter.Name + "=" + parameter.Value) {
				return fmt.Errorf("the parameter %.100q must have a name of 1 to 100 characters, and a number as its value",
					parameter.Name)
			}
		}
	}
	return nil
}

// A Game is one result on its way back.
type Game struct {
	PlayedAt time.Time     `json:"played_at"`
	Record   record.Record `json:"record"`
}

// Games are those of a pair. One that was to be skipped is nil.
type Games [2]*Game

// Encode refuses games that are too large to travel.
func (g Games) Encode() ([]byte, error) {
	encoded, err := json.Marshal(g)
	if err != nil {
		return nil, fmt.Errorf("encode the games: %w", err)
	}
	if len(encoded) > MaxGamesMiB<<20 {
		return nil, fmt.Errorf("the records of a pair take more than the limit of %d MiB", MaxGamesMiB)
	}
	return encoded, nil
}

// DecodeGames makes sure that every game is there that was not to be skipped.
func DecodeGames(encoded []byte, skip [2]bool) (Games, error) {
	var games Games
	if err := json.Unmarshal(encoded, &games); err != nil {
		return Games{}, fmt.Errorf("read a worker's games: %w", err)
	}
	for i, game := range games {
		if (game == nil) != skip[i] {
			return Games{}, errors.New("a worker sent other games than it was asked for")
		}
	}
	return games, nil
}
