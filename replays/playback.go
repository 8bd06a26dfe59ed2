package replays

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// Inputs returns, for each entry of Turns, exactly what its seat was sent since its previous entry.
func (r *Replay) Inputs() ([]string, error) {
	_, g, err := r.restart()
	if err != nil {
		return nil, err
	}
	var inputs []string
	unread := make([]string, len(r.Players))
	messages := g.Start()
	for i, turn := range r.Turns {
		for _, message := range messages {
			unread[message.Seat] += message.Text
		}
		step, err := r.play(g, fmt.Sprintf("turns[%d]", i), turn)
		if err != nil {
			return nil, err
		}
		inputs, messages = append(inputs, unread[turn.Seat]), step.Send
		unread[turn.Seat] = ""
	}
	return inputs, nil
}

// GameAfter returns the game as it stood after the first so many entries of Turns, ready to be played on.
func (r *Replay) GameAfter(entries int) (game.Game, error) {
	_, g, err := r.restart()
	for i := 0; err == nil && i < min(entries, len(r.Turns)); i++ {
		_, err = r.play(g, fmt.Sprintf("turns[%d]", i), r.Turns[i])
	}
	return g, err
}

// restart sets the same match up anew.
func (r *Replay) restart() (*Replay, game.Game, error) {
	var customMap []string
	if r.CustomMap {
		customMap = r.Map
	}
	again, g, err := New(&r.League, r.Seed, customMap, r.Players)
	if err != nil {
		return nil, nil, fmt.Errorf("the match cannot be set up: %w", err)
	}
	return again, g, nil
}

// play gives a recorded turn to the game, if it could have come now.
func (r *Replay) play(g game.Game, path string, turn Turn) (game.Step, error) {
	switch waiting := g.Waiting(); {
	case len(waiting) == 0:
		return game.Step{}, fmt.Errorf("%s: the game was already over", path)
	case !game.Takes(g, turn.Seat):
		return game.Step{}, fmt.Errorf("%s.seat: the game waits for seat %d", path, waiting[0])
	case strings.ContainsAny(turn.Line, "\r\n"):
		return game.Step{}, fmt.Errorf("%s.line: it holds a line ending", path)
	case turn.Forfeit != "":
		return g.Forfeit(r.faultOf(turn)), nil
	}
	return g.Answer(turn.Seat, turn.Line), nil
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
