package rerun

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
)

// onlyBot is the index of the bot in its group.
const onlyBot = 0

// A feeder takes a running bot through a script.
type feeder struct {
	script *Script
	bot    *bot.Group
	// timeout is 0 if there is none.
	timeout  time.Duration
	comparer comparer
}

// A turnResult is how a bot took one turn.
type turnResult struct {
	Comparison
	// answers counts the bot's lines, and reworded those that are not the record's text.
	answers  int
	reworded int
	// fault is set if the bot failed.
	fault *game.Fault
	// onlyLateInRecord is set if all that differs is that the recorded bot ran out of time.
	onlyLateInRecord bool
}

func (f *feeder) play(ctx context.Context, turn seatTurn) (turnResult, error) {
	var result turnResult
	var lines, now []string
	// forfeit is the record's, at the last entry that the bot was asked for.
	var forfeit game.Cause
	for _, index := range turn.entries {
		entry := f.script.replay.Turns[index]
		forfeit = entry.Forfeit
		reply, err := f.ask(ctx, turn.Turn, f.script.inputs[index])
		if err != nil {
			return turnResult{}, err
		}
		if reply.Fault != nil {
			result.fault = reply.Fault
			now = append(now, fmt.Sprintf("(%s: %s)", reply.Fault.Kind, reply.Fault.Text))
			break
		}
		now = append(now, reply.Line)
		if forfeit != "" {
			break
		}
		lines = append(lines, reply.Line)
		if reply.Line != entry.Line {
			result.reworded++
		}
	}

	linesAgree := f.comparer.isSame(turn, lines)
	failsNow := result.fault != nil
	failedBefore := forfeit != ""
	result.answers = len(lines)
	result.onlyLateInRecord = linesAgree && !failsNow && forfeit == game.Timeout
	result.Comparison = Comparison{
		TurnNumber: turn.TurnNumber,
		Input:      f.script.inputOf(turn),
		Recorded:   f.recordedAnswer(turn),
		Now:        strings.Join(now, "\n"),
		IsSame:     linesAgree && failsNow == failedBefore,
	}
	return result, nil
}

// ask turns a wait that is too long into a fault.
func (f *feeder) ask(ctx context.Context, turn int, input string) (bot.Reply, error) {
	wait := ctx
	if f.timeout > 0 {
		limited, cancel := context.WithTimeout(ctx, f.timeout)
		defer cancel()
		wait = limited
	}
	f.bot.Send(onlyBot, input)
	reply, err := f.bot.Answer(wait, turn, []int{onlyBot})
	if err != nil && wait.Err() != nil && ctx.Err() == nil {
		text := fmt.Sprintf("gave no answer within %s; --timeout sets that", f.timeout)
		return bot.Reply{Fault: &game.Fault{Kind: game.Timeout, Text: text}}, nil
	}
	return reply, err
}

func (f *feeder) recordedAnswer(turn seatTurn) string {
	var lines []string
	for _, index := range turn.entries {
		entry := f.script.replay.Turns[index]
		if entry.Forfeit != "" {
			lines = append(lines, fmt.Sprintf("(%s)", entry.Forfeit))
		} else {
			lines = append(lines, entry.Line)
		}
	}
	return strings.Join(lines, "\n")
}
