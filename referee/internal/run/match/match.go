// Package match plays one game between bots and records it. It knows no game's rules.
package match

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/replays"
)

// A Player is a bot that is ready to be started, or a person.
type Player struct {
	replays.Player
	Run bot.Command
	// Parameters are added to Run for each game, so that one build serves all values.
	Parameters []Parameter
	// Fingerprint identifies the bot's code. It may read large files, so it is called only if results are to be kept.
	Fingerprint func() *fingerprint.Fingerprint
	// Snapshot, if set, lets another machine play the bot.
	Snapshot *Snapshot
	// Person, if set, plays in place of a command.
	Person Person
}

// HasLostItsFile is true once a bot has been cleared out of the build cache. An interpreter would then start, fail
// to find the source, and lose the game through no fault of its author's.
func (p Player) HasLostItsFile() bool {
	if p.Run.Source == "" {
		return false
	}
	_, err := os.Stat(p.Run.Source)
	return err != nil
}

// A Snapshot is a bot in the form that travels.
type Snapshot struct {
	// ID tells it from the other bots of one run.
	ID string
	// Load returns the archive of a frozen bot.
	Load func(context.Context) ([]byte, error)
}

// A Person takes a seat in a game that waits for one seat at a time, and has no clock.
type Person interface {
	// Answer gets all that the seat has been sent since it last answered. A reply with a fault gives up the game.
	Answer(ctx context.Context, input string) (bot.Reply, error)
	// Recall takes the input of a turn that an [Opening] answers for the person.
	Recall(input string) error
	// Farewell tells the person how the game ended.
	Farewell(replay *replays.Replay, seat int)
}

// A Spec is all that decides a match, except for the players' answers.
type Spec struct {
	League *leagues.League
	Seed   int64
	// Map is a hand-made map. If it is empty, the seed gives the map.
	Map []string
	// Players are in seat order.
	Players []Player
	// Opening, if set, is played before the players take over.
	Opening *Opening
}

// Play plays a match to its end. A bot's fault is part of the result. An error means that there is no result.
func Play(ctx context.Context, launcher *bot.Launcher, spec Spec) (*replays.Replay, error) {
	replay, state, err := newReplay(spec)
	if err != nil {
		return nil, err
	}
	seats, err := seatPlayers(launcher, spec)
	if err != nil {
		return nil, err
	}
	err = playTurns(ctx, spec.Opening, state, seats, replay)
	lastStderr := seats.close()
	if err != nil {
		return nil, err
	}

	for seat, stderr := range lastStderr {
		addToLastTurn(replay, seat, stderr)
	}
	replay.Result = state.Result()
	for seat, player := range spec.Players {
		if player.Person != nil {
			player.Person.Farewell(replay, seat)
		}
	}
	return replay, nil
}

// RulesVariable is the environment entry that tells a bot its league, since the protocol carries no ranges or damage.
func RulesVariable(league *leagues.League) (string, error) {
	text, err := json.Marshal(league)
	if err != nil {
		return "", fmt.Errorf("encode the league for the bots: %w", err)
	}
	return "PERISCOPE_RULES=" + string(text), nil
}

// newReplay sets up a game, and a replay of it with no turns yet.
func newReplay(spec Spec) (*replays.Replay, game.Game, error) {
	var players []replays.Player
	for _, player := range spec.Players {
		players = append(players, player.Player)
	}
	replay, state, err := replays.New(spec.League, spec.Seed, spec.Map, players)
	if err != nil {
		return nil, nil, err
	}
	replay.PlayedAt = time.Now().UTC().Truncate(time.Second)
	return replay, state, nil
}

// playTurns carries lines between the game and its players until the game is over, and records each.
func playTurns(ctx context.Context, opening *Opening, state game.Game, seats *seating, replay *replays.Replay) error {
	_, simultaneous := state.(game.Simultaneous)
	messages, err := playOpening(ctx, opening, state, seats, replay)
	if err != nil {
		return err
	}
	for {
		seats.send(messages)
		waiting := state.Waiting()
		if len(waiting) == 0 {
			return seats.farewell(messages, state)
		}
		turn := state.Turn()
		reply, err := seats.answer(ctx, turn, waiting, simultaneous)
		if err != nil {
			return err
		}
		step := playReply(state, reply)
		replay.Record(recordOf(turn, reply), step)
		messages = step.Send
	}
}

func playReply(state game.Game, reply bot.Reply) game.Step {
	if reply.Fault != nil {
		return state.Forfeit(*reply.Fault)
	}
	return state.Answer(reply.Seat, reply.Line)
}

// recordOf returns a reply in the form that a replay holds.
func recordOf(turn int, reply bot.Reply) replays.Turn {
	record := replays.Turn{
		Turn:   turn,
		Seat:   reply.Seat,
		Line:   reply.Line,
		MS:     bot.Milliseconds(reply.Took),
		Stderr: reply.Stderr,
	}
	if reply.Fault != nil {
		record.Forfeit = reply.Fault.Kind
	}
	if reply.Overrun != "" {
		record.Warnings = []game.Warning{{Code: replays.OverrunCode, Text: reply.Overrun}}
	}
	return record
}

// addToLastTurn appends to the stderr of a seat's last turn, if it had one.
func addToLastTurn(replay *replays.Replay, seat int, stderr string) {
	for i := range slices.Backward(replay.Turns) {
		if turn := &replay.Turns[i]; turn.Seat == seat {
			turn.Stderr += stderr
			return
		}
	}
}
