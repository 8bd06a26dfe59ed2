package match

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/replays"
)

// TestMain lets the test executable be a bot, as `EXECUTABLE mock STEP...`.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "mock" {
		runMock(os.Args[2:])
		os.Exit(0)
	}
	os.Exit(m.Run())
}

// runMock carries out steps of the form "verb argument".
func runMock(steps []string) {
	input := bufio.NewScanner(os.Stdin)
	for _, step := range steps {
		verb, argument, _ := strings.Cut(step, " ")
		number, _ := strconv.Atoi(argument) // Only some verbs take a number.
		switch verb {
		case "read":
			input.Scan()
		case "say":
			fmt.Println(argument)
		case "echo":
			fmt.Println(argument, "read", input.Text())
		case "env":
			fmt.Println(os.Getenv(argument))
		case "log":
			fmt.Fprint(os.Stderr, argument)
		case "log-input":
			fmt.Fprint(os.Stderr, input.Text())
		case "create":
			_ = os.WriteFile(argument, nil, 0o666)
		case "sleep":
			time.Sleep(time.Duration(number) * time.Millisecond)
		case "hang":
			time.Sleep(time.Hour)
		case "exit":
			os.Exit(number)
		default:
			panic("unknown verb " + verb)
		}
	}
}

func mockPlayer(t *testing.T, name string, steps ...string) Player {
	command, err := bot.Self(append([]string{"mock"}, steps...)...)
	require.NoError(t, err)
	// The race detector otherwise sleeps for a second before a process exits.
	command.Env = []string{"GORACE=atexit_sleep_ms=0"}
	return Player{Player: replays.Player{Name: name}, Run: command}
}

// A scriptedPerson gives prepared replies, and remembers what they were told.
type scriptedPerson struct {
	replies []bot.Reply
	// err, if set, is returned in place of any reply.
	err    error
	inputs []string
	// recalled has the inputs of an opening.
	recalled []string
	// farewellSeat and farewellResult are set by Farewell.
	farewellSeat   int
	farewellResult *game.Result
}

func (p *scriptedPerson) Answer(_ context.Context, input string) (bot.Reply, error) {
	if p.err != nil {
		return bot.Reply{}, p.err
	}
	reply := p.replies[len(p.inputs)]
	p.inputs = append(p.inputs, input)
	return reply, nil
}

func (p *scriptedPerson) Recall(input string) error {
	p.recalled = append(p.recalled, input)
	return nil
}

func (p *scriptedPerson) Farewell(replay *replays.Replay, seat int) {
	p.farewellSeat = seat
	p.farewellResult = new(replay.Result)
}

func (p *scriptedPerson) player() Player {
	return Player{Player: replays.Player{Name: "person"}, Person: p}
}

// scriptedRules make a game in which lines mean nothing, so that a test sees only how they are carried.
//
// Each turn, every seat that is listed for it is sent "turn N" and owes one line. Each line is passed on to the seats
// in Listeners. After the last turn every seat is sent "over". A forfeit ends the game at once.
type scriptedRules struct {
	Turns        [][]int
	Listeners    []int
	Simultaneous bool
}

func (r scriptedRules) Validate() error { return nil }

func (r scriptedRules) Seats() (fewest, most int) { return 2, 3 }

func (r scriptedRules) NewGame(setup game.Setup) (game.Game, error) {
	if err := game.CheckSeats(r, setup.Seats); err != nil {
		return nil, err
	}
	state := &scriptedGame{rules: r, setup: setup}
	if r.Simultaneous {
		return simultaneousGame{scriptedGame: state}, nil
	}
	return state, nil
}

// causeFinished is how a scripted game ends if nobody fails.
const causeFinished game.Cause = "finished"

type scriptedGame struct {
	rules   scriptedRules
	setup   game.Setup
	turn    int
	waiting []int
	result  game.Result
}

type simultaneousGame struct{ *scriptedGame }

func (g simultaneousGame) Playing(int) bool { return len(g.waiting) > 0 }

func (g *scriptedGame) Map() []string { return g.setup.Map }

func (g *scriptedGame) Start() []game.Message { return g.beginTurn() }

func (g *scriptedGame) Turn() int { return g.turn }

func (g *scriptedGame) Waiting() []int { return slices.Clone(g.waiting) }

func (g *scriptedGame) Result() game.Result { return g.result }

func (g *scriptedGame) Answer(seat int, line string) game.Step {
	step := game.Step{Send: sendTo(g.rules.Listeners, line), Said: line}
	g.waiting = slices.DeleteFunc(g.waiting, func(other int) bool { return other == seat })
	if len(g.waiting) == 0 {
		g.turn++
		step.Send = append(step.Send, g.beginTurn()...)
	}
	return step
}

func (g *scriptedGame) Forfeit(fault game.Fault) game.Step {
	g.waiting = nil
	g.result = game.Result{Cause: fault.Kind, Turn: g.turn, Faults: []game.Fault{fault}}
	return game.Step{}
}

func (g *scriptedGame) beginTurn() []game.Message {
	if g.turn < len(g.rules.Turns) {
		g.waiting = slices.Clone(g.rules.Turns[g.turn])
		return sendTo(g.waiting, fmt.Sprint("turn ", g.turn))
	}
	g.result = game.Result{Cause: causeFinished, Turn: g.turn}
	var everyone []int
	for seat := range g.setup.Seats {
		everyone = append(everyone, seat)
	}
	return sendTo(everyone, "over")
}

func sendTo(seats []int, line string) []game.Message {
	var messages []game.Message
	for _, seat := range seats {
		messages = append(messages, game.Message{Seat: seat, Text: line + "\n"})
	}
	return messages
}

// newSpec leaves the bots all the time that a busy machine may need.
func newSpec(rules scriptedRules, players ...Player) Spec {
	league := &leagues.League{
		Name:  "test",
		Game:  "scripted",
		Rules: rules,
		Time:  leagues.TimeLimits{Clock: "wall", FirstTurnMS: 60_000, TurnMS: 60_000},
	}
	return Spec{League: league, Players: players}
}

func tryToPlay(ctx context.Context, spec Spec) (*replays.Replay, error) {
	launcher := bot.NewLauncher()
	defer launcher.Close()
	return Play(ctx, launcher, spec)
}

func play(t *testing.T, spec Spec) *replays.Replay {
	replay, err := tryToPlay(t.Context(), spec)
	require.NoError(t, err)
	return replay
}

// transcript gives each of a replay's turns as "turn/seat: line".
func transcript(replay *replays.Replay) []string {
	var lines []string
	for _, turn := range replay.Turns {
		lines = append(lines, fmt.Sprintf("%d/%d: %s", turn.Turn, turn.Seat, turn.Line))
	}
	return lines
}
