package match

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/replays"
)

const (
	// relaxationMS is added to the limits of answers that do not count.
	relaxationMS = 10_000
	// failureLines is how many of its last lines of stderr are shown of a bot that fails in an opening.
	failureLines = 20
)

// An Opening is the start of a recorded match, to be played before the players take over. The bots get its input, so
// that they know the position, but their answers to it are not played.
type Opening struct {
	// Replay must verify, and have the rules, the seed and the map of the match.
	Replay *replays.Replay
	// Entries is how many of its Turns are played. It must not cut a turn in two.
	Entries int
	// OnAnswer is told what a bot said in place of each entry.
	OnAnswer func(entry int, line string)
}

// Relaxed returns limits that only a bot that is stuck will break.
func Relaxed(limits leagues.TimeLimits) leagues.TimeLimits {
	limits.FirstTurnMS += relaxationMS
	limits.TurnMS += relaxationMS
	limits.ForgivenOverruns = 0
	return limits
}

// playOpening starts the game, and plays any opening into the replay. It returns the messages that are to be sent next.
func playOpening(
	ctx context.Context, opening *Opening, state game.Game, seats *seating, replay *replays.Replay,
) ([]game.Message, error) {
	messages := state.Start()
	if opening == nil {
		return messages, nil
	}
	seats.bots.SetLimits(Relaxed(replay.League.Time))
	defer seats.bots.SetLimits(replay.League.Time)

	for index, entry := range opening.Replay.Turns[:opening.Entries] {
		seats.send(messages)
		if err := opening.tell(ctx, seats, index); err != nil {
			name := bot.Quote(replay.Players[entry.Seat].Name)
			return nil, fmt.Errorf("%s in seat %d did not reach the position: on turn %d %w",
				name, entry.Seat, entry.Turn, err)
		}
		step, err := opening.Replay.Play(state, entry)
		if err != nil {
			return nil, fmt.Errorf("play the recorded turn %d: %w", entry.Turn, err)
		}
		replay.Turns = append(replay.Turns, entry)
		messages = step.Send
	}
	return messages, nil
}

// tell has an entry's player take in the input that led to it.
func (o *Opening) tell(ctx context.Context, seats *seating, index int) error {
	entry := o.Replay.Turns[index]
	if o.putsOut(entry.Seat) {
		return nil
	}
	if seats.seats[entry.Seat].person != nil {
		return seats.remindPerson(entry.Seat)
	}
	reply, err := seats.askBots(ctx, entry.Turn, []int{entry.Seat}, false)
	if err != nil {
		return err
	}
	if reply.Fault != nil {
		stderr := crash.LastLines(reply.Fault.Stderr, failureLines)
		return fmt.Errorf("it %s", strings.TrimSpace(reply.Fault.Text+"\n"+stderr))
	}
	o.OnAnswer(index, reply.Line)
	return nil
}

// putsOut reports whether a seat fails within the opening. Its bot never plays, and so need not know the position.
func (o *Opening) putsOut(seat int) bool {
	lastTurn := o.Replay.Turns[o.Entries-1].Turn
	isEarlyFault := func(fault game.Fault) bool { return fault.Seat == seat && fault.Turn <= lastTurn }
	return slices.ContainsFunc(o.Replay.Result.Faults, isEarlyFault)
}
