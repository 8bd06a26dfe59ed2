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

// brash is an admiral that seeks a fight, as many contest bots do. Self-play alone would never meet one.
func brash() sdk.Bot {
	w := tuned()
	w.Death, w.Fear, w.TorpedoCost, w.SilenceCost, w.Chase, w.Hugging, w.WantSonar = 3, 0.8, 0.5, 0.45, 0.08, 0.004, 1.2
	return &admiral{temper: w}
}

// BenchmarkBrash is run with -benchtime Nx, for N games.
func BenchmarkBrash(b *testing.B) {
	score, slowest := duel(b, rulesOf(b, "bronze"), b.N, boss("admiral"), brash)
	b.ReportMetric(100*score, "score-%")
	b.ReportMetric(slowest[0].Seconds()*1000, "slowest-ms")
}

// TestTune is SPSA: two admirals, nudged opposite ways, play each other or the same opponent on one seed, and the
// weights lean toward the one that did better.
func TestTune(t *testing.T) {
	if *tunePairs == 0 {
		t.Skip("run with -tune PAIRS -v -timeout 0, and copy the weights into tuned()")
	}
	const nudge, rate = 0.3, 0.005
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
		margin := func(seat int, w temper, opponent sdk.Bot) float64 {
			bots := make([]sdk.Bot, 2)
			bots[seat], bots[1-seat] = &admiral{temper: w}, opponent
			scores := fight(t, rules, game.Setup{Seed: seed}, bots...).Scores
			return math.Tanh(float64(scores[seat]-scores[1-seat]) / 2)
		}
		switch seat := pair / 5 % 2; pair % 5 {
		case 0:
			lead = margin(seat, plus, New("bronze")) - margin(seat, minus, New("bronze"))
		case 1, 2:
			lead = margin(seat, plus, brash()) - margin(seat, minus, brash())
		default:
			lead = margin(0, plus, &admiral{temper: minus}) + margin(1, plus, &admiral{temper: minus})
		}

		mutex.Lock()
		defer mutex.Unlock()
		cooling := 1 - 0.8*float64(pair)/float64(*tunePairs)
		current = current.scaled(func(i int) float64 { return rate * cooling * lead * sign(i) })
		if (pair+1)%2000 == 0 {
			fmt.Printf("after %d pairs: %+.3v\n", pair+1, current)
		}
	})
	score, _ := duel(t, rules, 2000, func() sdk.Bot { return &admiral{temper: current} }, boss("admiral"))
	fmt.Printf("%+.3v\nscores %.1f%% against the present weights\n", current, 100*score)
	require.Greater(t, score, 0.5, "tuning found nothing better")
}
