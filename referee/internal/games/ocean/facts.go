package ocean

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/player-kit/sdk"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/replays"
)

// whoHitFirst passes over the damage that a seat does to itself.
func whoHitFirst(replay *replays.Replay) [seatCount]bool {
	var hasHit [seatCount]bool
	for i := range replay.Turns {
		turn := &replay.Turns[i]
		for _, recorded := range turn.Events {
			if event := recorded.(*ocean.Event); event.Type == damageEvent && victimOf(event) != turn.Seat {
				hasHit[turn.Seat] = true
				return hasHit
			}
		}
	}
	return hasHit
}

// track counts, at each input of each seat, the cells that the tracker leaves for its enemy.
func track(replay *replays.Replay) ([seatCount]facts.Tracking, error) {
	var tracking [seatCount]facts.Tracking
	rules := rulesOf(replay)
	engine, err := engineOf(replay)
	if err != nil {
		return tracking, err
	}
	board := newBoard(replay)
	var known [seatCount]knowledge
	for seat := range known {
		known[seat] = knowledge{tracker: sdk.NewTracker(rules, engine), enemyLife: rules.Life}
	}

	var positions [seatCount][]int
	for _, turn := range replay.Turns {
		actor := validSeat(turn.Seat)
		events := eventsOf(turn)
		for _, event := range events {
			board.apply(actor, event)
			known[actor].noteOwnEvent(event)
		}
		if turn.Turn == 0 {
			continue // A placement tells the enemy nothing.
		}
		enemy := enemyOf(actor)
		known[enemy].receiveInput(events, board.Submarines[actor].Life)
		positions[enemy] = append(positions[enemy], known[enemy].tracker.Cells().Len())
	}
	for seat := range tracking {
		tracking[seat] = summarizePositions(positions[seat])
	}
	return tracking, nil
}

func engineOf(replay *replays.Replay) (*ocean.Engine, error) {
	sea, err := maps.Parse(strings.Join(replay.Map, "\n"))
	if err != nil {
		return nil, fmt.Errorf("map: %w", err)
	}
	engine, err := ocean.NewEngine(rulesOf(replay), sea)
	if err != nil {
		return nil, fmt.Errorf("league: %w", err)
	}
	return engine, nil
}

func summarizePositions(positions []int) facts.Tracking {
	turns := len(positions)
	if turns == 0 {
		return facts.Tracking{}
	}
	slices.Sort(positions)
	locatedTurns, _ := slices.BinarySearch(positions, facts.LocatedCells+1)
	return facts.Tracking{
		Turns:     turns,
		Positions: float64(positions[(turns-1)/2]+positions[turns/2]) / 2,
		Located:   float64(locatedTurns) / float64(turns),
	}
}
