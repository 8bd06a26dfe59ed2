package games

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/testdata/duel"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

const (
	// mostEntries is more than any game that ends has.
	mostEntries = 100_000
	// noAnswer is the line of a seat that lets its time run out.
	noAnswer = ""
	junkLine = "\x00 junk|"
)

// An answerer returns a seat's next line.
type answerer func(seat, turn int) string

func TestRandomPlayEndsRepeatsAndVerifies(t *testing.T) {
	const seeds = 8
	onEveryLeague(t, func(t *testing.T, league *leagues.League, seats int) {
		for seed := range int64(seeds) {
			setup := game.Setup{Seats: seats, Seed: seed}
			first := record(t, league, setup, randomAnswerer(t, league.Game, seed))
			second := record(t, league, setup, randomAnswerer(t, league.Game, seed))

			firstText := checkReplay(t, first)
			secondText, err := json.Marshal(second)
			require.NoError(t, err)
			require.Equal(t, string(firstText), string(secondText)+"\n")
		}
	})
}

func TestEveryBossPlaysEveryLeagueOfItsGame(t *testing.T) {
	onEveryLeague(t, func(t *testing.T, league *leagues.League, seats int) {
		entry := Of(league.Game)
		setup := game.Setup{Seats: seats, Seed: 1}
		for _, name := range entry.Bosses {
			boss := func(input io.Reader, output io.Writer) error {
				return entry.RunBoss(name, league.Rules, input, output)
			}
			result, lines := duel.Play(t, league.Rules, setup, slices.Repeat([]duel.Bot{boss}, seats)...)
			require.Empty(t, result.Faults)

			replay := record(t, league, setup, scriptedAnswerer(lines))
			checkReplay(t, replay)
			if result.Cause != game.TurnLimit {
				require.NotEmpty(t, entry.Ending(replay, func(int) string { return "it" }))
			}
		}
	})
}

// onEveryLeague runs a test on each built-in league, with its fewest seats and with up to two more.
func onEveryLeague(t *testing.T, test func(t *testing.T, league *leagues.League, seats int)) {
	coveredGames := map[string]bool{}
	for _, builtin := range leagues.Builtins() {
		league, err := leagues.Load(builtin.Name, leagues.Overrides{})
		require.NoError(t, err)
		require.NotNil(t, Of(league.Game), "games.All must list %s", league.Game)
		coveredGames[league.Game] = true
		fewest, most := league.Rules.Seats()
		for seats := fewest; seats <= min(most, fewest+2); seats++ {
			t.Run(fmt.Sprintf("%s-%d", league.Name, seats), func(t *testing.T) {
				t.Parallel()
				test(t, league, seats)
			})
		}
	}
	require.Len(t, coveredGames, len(leagues.Games()), "every game needs a built-in league")
}

// randomAnswerer plays made-up lines. The seed also decides how often it slips, from almost never to one line in three.
func randomAnswerer(t *testing.T, gameName string, seed int64) answerer {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	maker := newLineMaker(t, gameName, random)
	slipOdds := []int{1 << 30, 200, 20, 3}
	linesPerSlip := slipOdds[int(seed)%len(slipOdds)]
	slips := []string{noAnswer, junkLine}
	return func(_, turn int) string {
		if random.IntN(linesPerSlip) == 0 {
			return slips[random.IntN(len(slips))]
		}
		return maker.line(turn)
	}
}

// scriptedAnswerer plays each seat's lines in order.
func scriptedAnswerer(linesBySeat [][]string) answerer {
	return func(seat, _ int) string {
		line := linesBySeat[seat][0]
		linesBySeat[seat] = linesBySeat[seat][1:]
		return line
	}
}

// record plays a game to its end, and holds it to the contract of package game on the way.
func record(t *testing.T, league *leagues.League, setup game.Setup, answer answerer) *replays.Replay {
	replay, state, err := replays.New(league, setup.Seed, nil, make([]replays.Player, setup.Seats))
	require.NoError(t, err)
	checkMessages(t, state.Start(), setup.Seats)
	lastTurn := 0
	for len(state.Waiting()) > 0 {
		require.True(t, slices.IsSorted(state.Waiting()), "the waiting seats must be in order")
		require.GreaterOrEqual(t, state.Turn(), lastTurn, "turns must not go back")
		require.Less(t, len(replay.Turns), mostEntries, "the game must end")
		lastTurn = state.Turn()

		entry := replays.Turn{Turn: state.Turn(), Seat: state.Waiting()[0]}
		entry.Line = answer(entry.Seat, entry.Turn)
		var step game.Step
		if entry.Line == noAnswer {
			entry.Forfeit = game.Timeout
			step = state.Forfeit(game.Fault{Seat: entry.Seat, Kind: game.Timeout})
		} else {
			step = state.Answer(entry.Seat, entry.Line)
		}
		checkMessages(t, step.Send, setup.Seats)
		replay.Record(entry, step)
	}
	replay.Result = state.Result()
	return replay
}

func checkMessages(t *testing.T, messages []game.Message, seats int) {
	for _, message := range messages {
		require.Less(t, message.Seat, seats)
		require.True(t, strings.HasSuffix(message.Text, "\n"), "a message must be whole lines: %q", message.Text)
	}
}

// checkReplay writes a replay, reads it back and checks all that is made from it. It returns what was written.
func checkReplay(t *testing.T, original *replays.Replay) []byte {
	// Encoding holds the replay to the bounds in its schema.
	text, err := original.Encode()
	require.NoError(t, err)
	replay, err := replays.Read(bytes.NewReader(text))
	require.NoError(t, err)
	require.NoError(t, replay.Verify())
	checkResult(t, replay)
	checkViews(t, replay)
	return text
}

func checkResult(t *testing.T, replay *replays.Replay) {
	result := replay.Result
	require.Equal(t, game.Winner(result.Scores), result.Winner)
	for seat, score := range result.Scores {
		hasFault := slices.ContainsFunc(result.Faults, func(fault game.Fault) bool { return fault.Seat == seat })
		require.Equal(t, hasFault, score < 0, "a negative score must mean a fault")
		for _, ratio := range Ratios(replay.Game) {
			require.Contains(t, result.Counters[seat], ratio.Numerator)
			require.Contains(t, result.Counters[seat], ratio.Denominator)
		}
	}
}

func checkViews(t *testing.T, replay *replays.Replay) {
	entry := Of(replay.Game)
	lastTurn := replay.Result.Turn
	staged, err := entry.Scene(replay)
	require.NoError(t, err)
	require.Len(t, staged.Frames, lastTurn+1)
	require.Len(t, staged.Frames[lastTurn].Views, len(replay.Players)+1)
	_, err = json.Marshal(staged)
	require.NoError(t, err)
	checkPositions(t, replay)
	board := entry.Board(replay, lastTurn)
	require.NotEmpty(t, board.String())
	inColour := board.Render(termtext.Colour)
	require.NotEqual(t, board.String(), inColour)
	require.Equal(t, board.String(), regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(inColour, ""))
}

func checkPositions(t *testing.T, replay *replays.Replay) {
	entry := Of(replay.Game)
	positions, err := entry.Positions(replay)
	require.NoError(t, err)
	all := slices.Collect(positions)
	require.Len(t, all, replay.Result.Turn+1)
	for _, position := range []int{0, len(all) / 2, len(all) - 1} {
		require.IsType(t, entry.Shape.State, all[position].State)
		require.Len(t, all[position].Knowledge, len(replay.Players))
		for _, known := range all[position].Knowledge {
			require.IsType(t, entry.Shape.Knowledge, known)
			require.NotEmpty(t, known.String())
		}
	}
}

func TestEveryTypeOfEventHasAShape(t *testing.T) {
	for _, definition := range leagues.Games() {
		var options []string
		for _, event := range Of(definition.Name).Shape.Events {
			options = append(options, "enum="+event.Type)
		}
		field, _ := reflect.TypeOf(definition.NewEvent()).Elem().FieldByName("Type")
		require.ElementsMatch(t, strings.Split(field.Tag.Get("jsonschema"), ","), options)
	}
}
