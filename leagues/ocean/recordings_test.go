package ocean_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/leagues/ocean/testdata/recordings"
	"github.com/periscope-referee/periscope/maps"
)

func TestRecordedGamesAreIdentical(t *testing.T) {
	endings := map[string]game.Cause{
		"sunk": game.Sunk, "disqualified": game.BadOrder, "turn-limit": game.TurnLimit, "action-limit": ocean.OrderLimit,
	}
	for _, recorded := range recordings.All(t) {
		g, err := recorded.League.Rules.NewGame(game.Setup{Seats: 2, Seed: recorded.Seed})
		require.NoError(t, err)
		var unread [2]string
		deliver := func(messages []game.Message) {
			for _, message := range messages {
				unread[message.Seat] += message.Text
			}
		}

		deliver(g.Start())
		for i, turn := range recorded.Turns {
			require.NotEmpty(t, g.Waiting(), "%s ended before turns[%d]", recorded.Name, i)
			require.Equal(t, turn.Seat, g.Waiting()[0], "%s turns[%d]", recorded.Name, i)
			require.Equal(t, strings.Join(turn.Input, "\n")+"\n", unread[turn.Seat], "%s turns[%d]", recorded.Name, i)
			unread[turn.Seat] = ""
			deliver(g.Answer(turn.Seat, turn.Output).Send)
		}
		require.Empty(t, g.Waiting(), recorded.Name)
		require.Equal(t, [2]string{}, unread, recorded.Name)
		require.Equal(t, recorded.Scores, g.Result().Scores, recorded.Name)
		require.Equal(t, endings[recorded.End], g.Result().Cause, recorded.Name)
	}
}

// A script is a real game, ready for the bare engine.
type script struct {
	engine *ocean.Engine
	start  ocean.State
	lines  []string
	orders [][]ocean.Order
}

func contestScripts(t testing.TB) (scripts []script, turns int) {
	for _, recorded := range recordings.Contest(t) {
		engine, err := ocean.NewEngine(recorded.League.Rules.(*ocean.Rules), maps.Generate(recorded.Seed))
		require.NoError(t, err)
		var starts [2]maps.Cell
		for seat := range starts {
			var x, y int
			_, err := fmt.Sscan(recorded.Turns[seat].Output, &x, &y)
			require.NoError(t, err)
			starts[seat], _ = maps.At(x, y)
		}
		s := script{engine: engine, start: engine.Start(starts[0], starts[1])}
		for _, turn := range recorded.Turns[2:] {
			s.lines, s.orders = append(s.lines, turn.Output), append(s.orders, ocean.AppendOrders(nil, turn.Output))
		}
		scripts, turns = append(scripts, s), turns+len(s.lines)
	}
	return scripts, turns
}

func playParsed(scripts []script) (ended int) {
	for i := range scripts {
		state := scripts[i].start
		for _, orders := range scripts[i].orders {
			scripts[i].engine.Play(&state, orders, nil)
		}
		if state.Over() {
			ended++
		}
	}
	return ended
}

func parseAndPlay(scripts []script) (ended int) {
	var room [8]ocean.Order
	for i := range scripts {
		state := scripts[i].start
		for _, line := range scripts[i].lines {
			scripts[i].engine.Play(&state, ocean.AppendOrders(room[:0], line), nil)
		}
		if state.Over() {
			ended++
		}
	}
	return ended
}

func TestParsingAndPlayingDoNotAllocate(t *testing.T) {
	scripts, _ := contestScripts(t)
	ended := 0
	assert.Zero(t, testing.AllocsPerRun(3, func() { ended = parseAndPlay(scripts) }))
	assert.Equal(t, len(scripts), ended)
}

func BenchmarkTurns(b *testing.B) {
	scripts, turns := contestScripts(b)
	for name, play := range map[string]func([]script) int{"parsed": playParsed, "from-text": parseAndPlay} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				play(scripts)
			}
			b.ReportMetric(float64(turns*b.N)/b.Elapsed().Seconds()/1e6, "Mturns/s")
		})
	}
}
