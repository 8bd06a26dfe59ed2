package botdata

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/replays"
)

// logged makes a game of two seats, which take turns to write the texts.
func logged(texts ...string) Numbers {
	replay := &replays.Replay{Players: make([]replays.Player, 2)}
	for i, text := range texts {
		replay.Turns = append(replay.Turns, replays.Turn{Seat: i % 2, Stderr: text})
	}
	return Of(replay)
}

func TestValuesAreSetAddedAndShared(t *testing.T) {
	numbers := logged(
		"[PDATA] depth = 3\n[PDATA+] nodes = 1.5\n[TDATA] open = 1\n[pdata]dep", "[TDATA] open = 2\n[PDATA] x = -1e3",
		"th=4\r\n[PDATA+] nodes = 2\n[PDATA][7] depth = 9\n[INFO] a = 1\n")
	want := Numbers{AboutGame: Values{"open": 2}, BySeat: []Values{{"depth": 4, "nodes": 3.5}, {"x": -1000}}}
	assert.Equal(t, want, numbers)
	assert.NoError(t, numbers.Check())
	assert.Zero(t, logged("thinking\n"))
}

func TestWhatIsBeyondALimitIsCountedAndLeftOut(t *testing.T) {
	var many strings.Builder
	for key := range MaxKeys + 3 {
		fmt.Fprintf(&many, "[PDATA] k%d = 1\n", key)
	}
	bad := "[PDATA] a = NaN\n[PDATA] b = inf\n[PDATA] c = rush\n[PDATA+] d = 1e15\n[PDATA+] d = 1\n" +
		"[PDATA] " + strings.Repeat("e", MaxKeyBytes+1) + " = 1\n"
	numbers := logged(many.String()+"[PDATA] k0 = 5\n", bad)
	assert.Len(t, numbers.Player(0), MaxKeys)
	assert.Equal(t, 5.0, numbers.Player(0)["k0"])
	assert.Equal(t, Values{"d": 1e15}, numbers.Player(1))
	assert.Equal(t, []int{3, 5}, numbers.LeftOut)
	assert.ErrorContains(t, Numbers{AboutGame: Values{"big": 1e300}}.Check(), `"big" is beyond`)
}

func TestTotalsFollowOnlySoManyKeys(t *testing.T) {
	var totals Totals
	for game := range 101 {
		totals.Add(Values{"depth": float64(game), fmt.Sprint("once", game): 1})
	}
	assert.Len(t, totals.Summaries(), MaxKeysOverGames)
	assert.Equal(t, 102-MaxKeysOverGames, totals.LeftOut)
	assert.Equal(t, Summary{Games: 101, Mean: 50, Min: 0, Max: 100}, totals.Summaries()["depth"])
}
