package bosses

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/player-kit/sdk"
)

var tunePairs = flag.Int("tune", 0, "tune the admiral over this many pairs of games")

// scaled multiplies each weight by e to the power of its shift.
func (w temper) scaled(shift func(i int) float64) temper {
	fields := reflect.ValueOf(&w).Elem()
	for i := range fields.NumField() {
		fields.Field(i).SetFloat(fields.Field(i).Float() * math.Exp(shift(i)))
	}
	return w
}

// TestTune is SPSA: two admirals, nudged opposite ways, play a seed from both seats, and the weights lean to the winner.
func TestTune(t *testing.T) {
	if *tunePairs == 0 {
		t.Skip("run with -tune PAIRS -v -timeout 0, and copy the weights into tuned()")
	}
	const nudge, rate = 0.3, 0.012
	rules, current := rulesOf(t, "bronze"), tuned()
	var mutex sync.Mutex
	inParallel(*tunePairs, func(pair int) {
		signs := rand.Uint64()
		sign := func(i int) float64 { return float64(signs>>i&1)*2 - 1 }
		mutex.Lock()
		plus := current.scaled(func(i int) float64 { return nudge * sign(i) })
		minus := current.scaled(func(i int) float64 { return -nudge * sign(i) })
		mutex.Unlock()

		lead, seed := 0.0, rand.Int64()
		for seat := range 2 {
			bots := make([]sdk.Bot, 2)
			bots[seat], bots[1-seat] = &admiral{temper: plus}, &admiral{temper: minus}
			scores := fight(t, rules, game.Setup{Seed: seed}, bots...).Scores
			lead += math.Tanh(float64(scores[seat]-scores[1-seat]) / 2)
		}

		mutex.Lock()
		defer mutex.Unlock()
		cooling := 1 - 0.7*float64(pair)/float64(*tunePairs)
		current = current.scaled(func(i int) float64 { return rate * cooling * lead * sign(i) })
		if (pair+1)%1000 == 0 {
			fmt.Printf("after %d pairs: %+.3v\n", pair+1, current)
		}
	})
	score, _ := duel(t, rules, 600, func() sdk.Bot { return &admiral{temper: current} }, boss("admiral"))
	fmt.Printf("%+.3v\nscores %.1f%% against the present weights\n", current, 100*score)
	require.Greater(t, score, 0.5, "tuning found nothing better")
}
