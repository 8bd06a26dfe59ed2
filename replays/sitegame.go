package replays

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

const (
	siteSeats     = 2
	ofAnotherGame = "this is not a game of Ocean of Code"
)

// A siteGame is a game as the CodinGame site serves it. Its frames are those of an [sdkLog].
type siteGame struct {
	RefereeInput string    `json:"refereeInput"`
	Scores       []float64 `json:"scores"`
	Agents       []struct {
		Index int `json:"index"`
		// Codingamer is absent for a boss.
		Codingamer *struct {
			Pseudo string `json:"pseudo"`
		} `json:"codingamer"`
	} `json:"agents"`
	Frames []struct {
		// Seat is -1 in the first frame.
		Seat   int    `json:"agentId"`
		Stdout string `json:"stdout"`
		Stderr string `json:"stderr"`
	} `json:"frames"`
}

func decodeSiteGame(data []byte) (*sdkLog, error) {
	var site siteGame
	err := json.Unmarshal(data, &site)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a game from the CodinGame site: found an unexpected %s at %q", misfit.Value, misfit.Field)
	}
	if len(site.Frames) == 0 || len(site.Scores) == 0 {
		return nil, errors.New(`not a whole game from the CodinGame site: it lacks "frames" or "scores"`)
	}
	if len(site.Scores) != siteSeats {
		return nil, fmt.Errorf("%s, which is for %d players: it is for %d", ofAnotherGame, siteSeats, len(site.Scores))
	}

	log := &sdkLog{
		Outputs:    map[string][]string{},
		Errors:     map[string][]string{},
		Scores:     map[string]int{},
		Settings:   []string{site.RefereeInput},
		isFromSite: true,
	}
	for seat, score := range site.Scores {
		if score != math.Trunc(score) || math.Abs(score) > math.MaxInt32 {
			return nil, fmt.Errorf("%s, whose scores are lives: seat %d has %v", ofAnotherGame, seat, score)
		}
		log.Scores[strconv.Itoa(seat)] = int(score)
	}
	for _, agent := range site.Agents {
		name := "Boss"
		if agent.Codingamer != nil {
			name = agent.Codingamer.Pseudo
		}
		log.Agents = append(log.Agents, Agent{Index: agent.Index, Name: name})
	}
	for _, frame := range site.Frames {
		seat := strconv.Itoa(frame.Seat)
		log.Outputs[seat] = append(log.Outputs[seat], frame.Stdout)
		log.Errors[seat] = append(log.Errors[seat], frame.Stderr)
	}
	return log, nil
}
