package replays

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// Verify plays the recorded answers and forfeits again, and returns the first difference from the record.
//
// It checks all that the rules decide. Times, stderr, names and the wording of warnings and faults are not among that.
func (r *Replay) Verify() error {
	var customMap []string
	if r.CustomMap {
		customMap = r.Map
	}
	again, g, err := New(&r.League, r.Seed, customMap, r.Players)
	if err != nil {
		return fmt.Errorf("the match cannot be set up: %w", err)
	}
	if err := differ("map", r.Map, again.Map); err != nil {
		return fmt.Errorf("the map is not that of seed %d: %w", r.Seed, err)
	}
	for i, turn := range r.Turns {
		path := fmt.Sprintf("turns[%d]", i)
		if err := r.verifyTurn(path, turn, again, g); err != nil {
			return fmt.Errorf("turn %d, seat %d: %w", turn.Turn, turn.Seat, err)
		}
	}
	if waiting := g.Waiting(); len(waiting) > 0 {
		return fmt.Errorf("the turns end too soon: the game waits for seat %d on turn %d", waiting[0], g.Turn())
	}
	result := g.Result()
	if err := differ("result", decidedResult(r.Result, result), decidedResult(result, result)); err != nil {
		return err
	}
	if r.Scores != nil {
		return differ("scores", r.Scores, r.RunnerLog().Scores)
	}
	return nil
}

func (r *Replay) verifyTurn(path string, turn Turn, again *Replay, g game.Game) error {
	waiting := g.Waiting()
	if len(waiting) == 0 {
		return fmt.Errorf("%s: the game was already over", path)
	}
	if !slices.Contains(waiting, turn.Seat) {
		return fmt.Errorf("%s.seat: the game waits for seat %d", path, waiting[0])
	}
	if strings.ContainsAny(turn.Line, "\r\n") {
		return fmt.Errorf("%s.line: it holds a line ending", path)
	}
	replayed := Turn{Turn: g.Turn(), Seat: turn.Seat, Forfeit: turn.Forfeit}
	if turn.Forfeit != "" {
		again.Record(replayed, g.Forfeit(r.faultOf(turn)))
	} else {
		replayed.Line = turn.Line
		again.Record(replayed, g.Answer(turn.Seat, turn.Line))
	}
	return differ(path, decidedTurn(turn), decidedTurn(again.Turns[len(again.Turns)-1]))
}

// faultOf returns the fault behind a forfeit. Its details are the referee's observation, which cannot be played again.
func (r *Replay) faultOf(turn Turn) game.Fault {
	for _, fault := range r.Result.Faults {
		if fault.Seat == turn.Seat && fault.Kind == turn.Forfeit {
			return fault
		}
	}
	return game.Fault{Seat: turn.Seat, Kind: turn.Forfeit}
}

// decidedTurn leaves of a turn what the rules decide.
func decidedTurn(turn Turn) Turn {
	warnings := turn.Warnings
	turn.MS, turn.Stderr, turn.Warnings = 0, "", nil
	for _, warning := range warnings {
		if warning.Code != OverrunCode {
			turn.Warnings = append(turn.Warnings, game.Warning{Code: warning.Code})
		}
	}
	return turn
}

// decidedResult leaves of a result what the rules decide, without counters that only a later release knows.
func decidedResult(result, other game.Result) game.Result {
	result.Faults = slices.Clone(result.Faults)
	for i := range result.Faults {
		result.Faults[i].Text = ""
	}
	result.Counters = slices.Clone(result.Counters)
	for seat := range min(len(result.Counters), len(other.Counters)) {
		result.Counters[seat] = maps.Clone(result.Counters[seat])
		maps.DeleteFunc(result.Counters[seat], func(name string, _ int) bool {
			_, known := other.Counters[seat][name]
			return !known
		})
	}
	return result
}
