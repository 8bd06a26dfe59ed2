package ocean_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // -rapid.seed=0 draws a new one
	os.Exit(m.Run())
}

// drawOrders draws a line that may be skipped in part, and is seldom disqualified.
func drawOrders(t *rapid.T, engine *ocean.Engine, sub *ocean.Submarine) []ocean.Order {
	verbs := rapid.Permutation([]ocean.Verb{ocean.Torpedo, ocean.Sonar, ocean.Silence, ocean.Mine, ocean.Trigger, ocean.Move}).Draw(t, "verbs")
	directions, devices := maps.Directions(), ocean.Devices()
	var orders []ocean.Order
	for _, verb := range verbs[:rapid.IntRange(1, 6).Draw(t, "count")] {
		order := ocean.Order{Verb: verb}
		switch verb {
		case ocean.Move:
			order.Direction, order.Device = rapid.SampledFrom(directions[:]).Draw(t, "way"), rapid.SampledFrom(devices[:]).Draw(t, "device")
		case ocean.Silence:
			order.Direction, order.N = rapid.SampledFrom(directions[:]).Draw(t, "way"), rapid.IntRange(0, 4).Draw(t, "steps")
		case ocean.Mine:
			order.Direction = rapid.SampledFrom(directions[:]).Draw(t, "way")
		case ocean.Sonar:
			order.N = rapid.IntRange(1, 9).Draw(t, "sector")
		default:
			order.X, order.Y = sub.At.X()+rapid.IntRange(-2, 2).Draw(t, "dx"), sub.At.Y()+rapid.IntRange(-2, 2).Draw(t, "dy")
		}
		moved := slices.ContainsFunc(orders, func(o ocean.Order) bool { return o.Verb == ocean.Move || o.Verb == ocean.Silence })
		if !engine.Check(sub, order).Disqualifies() && (!moved || (verb != ocean.Move && verb != ocean.Silence)) {
			orders = append(orders, order)
		}
	}
	return orders
}

func TestEngineInvariants(t *testing.T) {
	longest := 0
	rapid.Check(t, func(t *rapid.T) {
		number := func(fewest, most int) int { return rapid.IntRange(fewest, most).Draw(t, "rule") }
		rules := rulesWith(t, fmt.Sprintf("life=%d surface_damage=%d max_turns=%d max_orders=%d torpedo.charges=%d mine.charges=%d silence.charges=%d",
			number(1, 40), number(0, 2), 120-number(0, 119), 200-number(0, 199), number(0, 3), number(0, 3), number(0, 3)))
		sea := maps.Generate(rapid.Int64().Draw(t, "seed"))
		engine, err := ocean.NewEngine(rules, sea)
		require.NoError(t, err)
		water := rapid.SampledFrom(slices.Collect(sea.Water().All()))
		state := engine.Start(water.Draw(t, "seat 0"), water.Draw(t, "seat 1"))

		for !state.Over() {
			before, seat := state, state.Seat()
			orders := drawOrders(t, engine, &state.Subs[seat])
			var outcomes []ocean.Outcome
			engine.Play(&state, orders, &outcomes)

			written := []string{"MSG"}
			for _, order := range orders {
				written = append(written, order.String())
			}
			again := before
			engine.Play(&again, ocean.AppendOrders(nil, strings.Join(written, "|")), nil)
			require.Equal(t, state, again, "a copy plays alike, from text and without outcomes")

			require.Equal(t, before.Turns+1, state.Turns)
			require.True(t, state.Turns <= rules.MaxTurns && state.Orders <= rules.MaxOrders)
			idle := before.Subs[1-seat]
			idle.Life = state.Subs[1-seat].Life
			require.Equal(t, idle, state.Subs[1-seat], "only its life can change out of turn")
			for i, sub := range state.Subs {
				lost := 0
				for _, outcome := range outcomes {
					lost += outcome.Lost[i]
				}
				require.Equal(t, before.Subs[i].Life-lost, sub.Life)
				require.GreaterOrEqual(t, sub.Life, 0)
				require.True(t, sub.Visited.Has(sub.At))
				require.True(t, sub.Visited.Union(sub.Mines).Minus(sea.Water()).Empty())
				for _, device := range ocean.Devices() {
					require.True(t, sub.Charges[device] >= 0 && engine.Missing(&sub, device) >= 0)
				}
				if state.End != game.BadOrder {
					require.Equal(t, sub.Life, state.Scores[i])
					require.True(t, sub.Life > 0 || state.End == game.Sunk)
				}
			}
		}
		ended := state
		engine.Play(&state, nil, nil)
		require.Equal(t, ended, state, "an ended game stays as it is")
		longest = max(longest, state.Turns)
	})
	require.Greater(t, longest, 50, "the games are too short to show anything")
}

func FuzzOrders(f *testing.F) {
	for _, line := range []string{"", " ", "MOVE N TORPEDO|MSG hi", "TORPEDO +7 -0|SONAR 03", "SILENCE E 4| MINE W |TRIGGER 1 99999999999", "X|X\t|\u00a0", "SURFACE 3"} {
		f.Add(line)
	}
	rules := rulesWith(f, charged)
	f.Fuzz(func(t *testing.T, line string) {
		for _, order := range ocean.AppendOrders(nil, line) {
			again := ocean.AppendOrders(nil, order.String())
			require.Len(t, again, 1)
			order.Text, again[0].Text = "", ""
			require.Equal(t, order, again[0], "an order reads as it is written")
		}

		g, err := rules.NewGame(game.Setup{Seats: 2, Seed: 1337})
		require.NoError(t, err)
		g.Answer(0, "7 5")
		g.Answer(1, "8 6")
		step := g.Answer(0, line)
		if faults := g.Result().Faults; len(faults) > 0 {
			require.Contains(t, faults[0].Text, "expected")
			return
		}
		require.NotEmpty(t, step.Events, "a line that is not refused does something")
		require.Regexp(t, `^8 6 \d \d 0 0 0 0\nNA\n[A-Z0-9 |]+\n$`, step.Send[0].Text)
	})
}
