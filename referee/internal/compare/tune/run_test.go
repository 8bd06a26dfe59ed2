package tune

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/run/fingerprint"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/pairs"
	"github.com/periscope-referee/periscope/replays"
)

// simulated stands in for thousands of real games. A bot is best with X at 7, and crashes with X above 9. One with no
// parameters is 100 Elo below the best.
type simulated struct {
	sample *replays.Replay
	seeds  map[int64]bool
	pairs  int
	// stop, if set, is called once stopAt pairs have been played.
	stop   func()
	stopAt int
}

func (*simulated) Capacity() int { return 1 }

func strengthOf(player match.Player) float64 {
	if len(player.Parameters) == 0 {
		return -100
	}
	x, _ := strconv.ParseFloat(player.Parameters[0].Value, 64)
	if x > 9 {
		return math.Inf(-1)
	}
	return -8 * (x - 7) * (x - 7)
}

func (e *simulated) Play(_ context.Context, _ <-chan struct{}, pair pairs.Pair, take func(pairs.Result) error) error {
	e.seeds[pair.Seed] = true
	random := rand.New(rand.NewPCG(uint64(pair.Seed), uint64(pair.ID)))
	for number := range 2 {
		replay := *e.sample
		seated := [2]match.Player{pair.Players[pairs.PlayerAt(number, 0)], pair.Players[pairs.PlayerAt(number, 1)]}
		replay.Turns = []replays.Turn{{Line: seated[0].Command}}
		replay.Result.Faults = nil
		replay.Result.Winner = new(1)
		if random.Float64() < 1/(1+math.Pow(10, (strengthOf(seated[1])-strengthOf(seated[0]))/400)) {
			replay.Result.Winner = new(0)
		}
		if loser := 1 - *replay.Result.Winner; math.IsInf(strengthOf(seated[loser]), -1) {
			replay.Result.Faults = []game.Fault{{Seat: loser, Kind: game.Crash, Turn: 3, Text: "exited"}}
		}
		if err := take(pairs.Result{Pair: pair, Game: number, Replay: &replay}); err != nil {
			return err
		}
	}
	e.pairs++
	if e.stop != nil && e.pairs == e.stopAt {
		e.stop()
	}
	return nil
}

type tuningTest struct {
	*testing.T
	dir      string
	executor *simulated
	start    string
	panel    int
}

func newTuningTest(t *testing.T) *tuningTest {
	t.Parallel()
	sample, err := replays.ReadFile("../../../../replays/testdata/version1.json.gz")
	require.NoError(t, err)
	return &tuningTest{T: t, dir: t.TempDir(), start: "2.0", executor: &simulated{sample: sample, seeds: map[int64]bool{}}}
}

func (t *tuningTest) try(ctx context.Context, games int) (*Report, error) {
	league, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	plan := &Plan{League: league, Seed: 1, Games: games}
	for _, line := range []string{"X=" + t.start + ",0,10", "IDLE=5,1,100,log"} {
		parameter, err := ParseParameter(line)
		require.NoError(t, err)
		plan.Parameters = append(plan.Parameters, parameter)
	}
	var players []match.Player
	for _, name := range []string{"bot --x {X}", "rival", "other"}[:1+t.panel] {
		identify := func() *fingerprint.Fingerprint { return fingerprint.OfFrozen(name) }
		players = append(players, match.Player{Player: replays.Player{Name: name, Command: name}, Fingerprint: identify})
	}
	return Run(ctx, plan, players, t.options())
}

func (t *tuningTest) options() Options {
	return Options{Executor: t.executor, Dir: t.dir, Progress: func(Progress) {}, Say: func(string) {}}
}

func (t *tuningTest) run(games int) *Report {
	report, err := t.try(t.Context(), games)
	require.NoError(t, err)
	return report
}

func TestARunFindsTheBestValueAndBlamesTheCrashes(t *testing.T) {
	test := newTuningTest(t)
	report := test.run(3000)
	assert.InDelta(t, 7, report.Best["X"], 0.8)
	assert.True(t, *report.Parameters[0].Matters)
	assert.False(t, *report.Parameters[1].Matters)
	assert.Equal(t, Better, report.Outcome)
	assert.InDelta(t, 195, report.Gain.Elo, 60, "three standard errors")
	assert.Regexp(t, `^IDLE=\d+ bot --x \d\.?\d*$`, report.TunedBot)
	assert.Len(t, test.executor.seeds, 1500+375, "the check has seeds of its own")

	require.NotNil(t, report.Faults.Region)
	assert.Contains(t, report.String(), "All or nearly all had X at least 9.")
	assert.Equal(t, 1.0, report.Faults.Region.Share)
	assert.FileExists(t, report.Faults.Replay)

	stored, err := ReadReport(os.DirFS(test.dir))
	require.NoError(t, err)
	assert.Equal(t, report, stored)
}

func TestAgainstAPanelBothSettingsShareASeed(t *testing.T) {
	test := newTuningTest(t)
	test.panel = 2
	report := test.run(6000)
	assert.InDelta(t, 7, report.Best["X"], 1)
	assert.InDelta(t, 195, report.Gain.Elo, 60, "three standard errors")
	assert.Len(t, test.executor.seeds, test.executor.pairs/2)
}

func TestAGainOverAStartThatCrashesIsCalledSo(t *testing.T) {
	test := newTuningTest(t)
	test.start = "9.5"
	report := test.run(200)
	assert.Equal(t, report.Gain.Games, report.Gain.StartFaults)
	assert.Contains(t, report.String(), "With the starting values, the bot failed in 100 games of the check")
}

func TestABotThatSetsAParameterItselfIsRefused(t *testing.T) {
	parameters := []Parameter{{Name: "X"}}
	assert.ErrorContains(t, checkNotPreset(parameters, "A=1 X=3 bot.py"), "the BOT sets X, which is to be tuned")
	for _, command := range []string{"AX=1 bot.py", "X={X} bot.py", "bot.py X=3 more"} {
		assert.NoError(t, checkNotPreset(parameters, command))
	}
}

func TestNoGainIsCalledSo(t *testing.T) {
	test := newTuningTest(t)
	test.start = "7.0"
	report := test.run(2000)
	assert.Contains(t, []string{Unchanged, Unclear}, report.Outcome)
	assert.Contains(t, report.Verdict, "No gain")
}

func TestAnInterruptedRunEndsAsAnUnbrokenOneDoes(t *testing.T) {
	test := newTuningTest(t)
	unbroken := test.run(600)

	test.dir = t.TempDir()
	// The second interruption comes in the check.
	for _, pairs := range []int{100, 230} {
		ctx, cancel := context.WithCancel(t.Context())
		test.executor.stop = cancel
		test.executor.stopAt = test.executor.pairs + pairs
		report, err := test.try(ctx, 600)
		require.NoError(t, err)
		assert.Equal(t, Unfinished, report.Outcome)

		trials, err := os.OpenFile(filepath.Join(test.dir, trialsFile), os.O_APPEND|os.O_WRONLY, 0)
		require.NoError(t, err)
		_, err = trials.WriteString(`{"trial": 10`)
		require.NoError(t, errors.Join(err, trials.Close()))
	}
	resumed := test.run(600)
	assert.Equal(t, unbroken.History, resumed.History)
	assert.Equal(t, unbroken.Best, resumed.Best)
	assert.Equal(t, unbroken.Gain, resumed.Gain)

	// Once it is over, nothing is played again. An extension is checked anew, on other seeds.
	seeds := len(test.executor.seeds)
	played := test.executor.pairs
	test.run(600)
	assert.Equal(t, played, test.executor.pairs)
	extended := test.run(800)
	assert.Equal(t, 800, extended.Games)
	assert.Equal(t, 200, extended.Gain.Games)
	assert.Len(t, test.executor.seeds, seeds+100+100)
}

func TestAFolderOfAnotherRunIsLeftAsItIs(t *testing.T) {
	test := newTuningTest(t)
	test.run(20)
	path := filepath.Join(test.dir, trialsFile)
	before, err := os.ReadFile(path)
	require.NoError(t, err)

	test.start = "3.0"
	_, err = test.try(t.Context(), 40)
	assert.ErrorContains(t, err, "cannot resume, because it has other parameters")

	test.start = "2.0"
	damaged := strings.Replace(string(before), `"half_points":[`, `"half_points":[9`, 1)
	require.NoError(t, os.WriteFile(path, []byte(damaged), 0o666))
	_, err = test.try(t.Context(), 40)
	assert.ErrorContains(t, err, "trials.jsonl, line 1, is damaged")
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, damaged, string(after))
}
