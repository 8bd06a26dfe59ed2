package rerun

import (
	"reflect"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// An effect is what a turn does to a game. It leaves out the bot's message, which may well hold the time taken.
type effect struct {
	events []game.Event
	sent   []game.Message
	isOver bool
	faults []game.Fault
}

// A comparer tells whether a seat's lines would have done just what its recorded ones did. It must be given the turns
// in order.
//
// It plays whole turns, because in SubSim a line does nothing until the turn's last line has come.
type comparer struct {
	replay   *replays.Replay
	recorded playback
	changed  playback
}

// isSame takes a line for each of the turn's first entries. Any further entries stay as recorded.
func (c *comparer) isSame(turn seatTurn, lines []string) bool {
	recorded := c.replay.Turns[turn.start:turn.end]
	changed := slices.Clone(recorded)
	isReworded := false
	for i, line := range lines {
		entry := &changed[turn.entries[i]-turn.start]
		isReworded = isReworded || entry.Line != line
		entry.Line = line
	}
	if !isReworded {
		return true
	}

	before, recordedErr := c.recorded.effectOf(c.replay, turn.start, recorded)
	now, changedErr := c.changed.effectOf(c.replay, turn.start, changed)
	if recordedErr == nil && changedErr == nil && reflect.DeepEqual(before, now) {
		return true
	}
	// That game has left the record, and a game cannot take a turn back.
	c.changed = playback{}
	return false
}

// A playback is a game that follows a replay. It is kept from turn to turn, so that a bot that rewords every answer
// does not have the match played from its start each time.
type playback struct {
	game game.Game
	// played counts the entries that the game has taken.
	played int
}

// effectOf follows the replay up to start, and then plays the given entries in place of the next ones.
func (p *playback) effectOf(replay *replays.Replay, start int, entries []replays.Turn) (effect, error) {
	if p.game == nil {
		fresh, err := replay.GameAfter(0)
		if err != nil {
			return effect{}, err
		}
		p.game = fresh
	}
	if _, err := p.play(replay, replay.Turns[p.played:start]); err != nil {
		return effect{}, err
	}
	return p.play(replay, entries)
}

func (p *playback) play(replay *replays.Replay, entries []replays.Turn) (effect, error) {
	var result effect
	for _, entry := range entries {
		step, err := replay.Play(p.game, entry)
		if err != nil {
			return effect{}, err
		}
		p.played++
		result.events = append(result.events, step.Events...)
		result.sent = append(result.sent, step.Send...)
	}
	result.isOver = len(p.game.Waiting()) == 0
	if result.isOver {
		result.faults = p.game.Result().Faults
	}
	return result, nil
}
