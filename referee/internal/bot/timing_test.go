package bot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

// tight leaves the first answer all the time it wants, and later ones 20 ms.
func tight(clock string) leagues.TimeLimits {
	return leagues.TimeLimits{Clock: clock, FirstTurnMS: 60_000, TurnMS: 20}
}

func TestASilentBotTimesOut(t *testing.T) {
	onEachDriver(t, func(t *rig) {
		for _, clock := range []string{"fair", "wall"} {
			t.start(tight(clock), mock(t, "say ok\nMOVE N", "hang"))
			t.line()
			fault := t.ask().Fault
			require.NotNil(t, fault)
			assert.Equal(t, game.Timeout, fault.Kind)
			assert.Regexp(t, `^gave no answer in \d+ ms; the limit is 20 ms, and --turn-ms raises it; it had printed "MOVE N" with no line ending$`, fault.Text)
			assert.Equal(t, 20, fault.LimitMS)
			assert.GreaterOrEqual(t, fault.TookMS, 20.0)
		}
	})
}

func TestBothSeatsFirstAnswersAreTimedTogether(t *testing.T) {
	onEachDriver(t, func(t *rig) {
		// Seat 1 would be in time if its clock started only when seat 0 has failed.
		t.start(leagues.TimeLimits{Clock: "wall", FirstTurnMS: 100, StartupMS: 400}, mock(t, "hang"), mock(t, "sleep 1000", "say late\n", "hang"))
		for _, waiting := range [][]int{{0, 1}, {1}} {
			reply, err := t.table.Answer(t.Context(), 0, waiting)
			require.NoError(t, err)
			require.NotNil(t, reply.Fault)
			assert.Equal(t, waiting[0], reply.Fault.Seat)
			assert.Contains(t, reply.Fault.Text, "the limit is 500 ms with 400 ms for start-up, and --first-turn-ms raises it")
		}
	})
}

func TestOverrunsAreForgivenOnlySoOften(t *testing.T) {
	onEachDriver(t, func(t *rig) {
		t.start(leagues.TimeLimits{Clock: "wall", FirstTurnMS: 60_000, TurnMS: 100, ForgivenOverruns: 1},
			mock(t, "read", "echo", "read", "sleep 500", "echo", "again 2"))
		t.line()
		reply := t.ask()
		assert.Equal(t, "go", reply.Line)
		assert.Regexp(t, `^took [\d.]+ ms; the limit is 100 ms \(overrun 1 of the 1 that are forgiven\)$`, reply.Overrun)
		assert.GreaterOrEqual(t, reply.Took, 500*time.Millisecond)
		assert.Equal(t, game.Timeout, t.ask().Fault.Kind)
	})
}

func TestNoClockWaitsAndStillMeasures(t *testing.T) {
	onEachDriver(t, func(t *rig) {
		t.start(leagues.TimeLimits{Clock: "none", FirstTurnMS: 1, TurnMS: 1}, mock(t, "read", "sleep 400", "echo"))
		reply := t.ask()
		assert.Equal(t, "go", reply.Line)
		assert.GreaterOrEqual(t, reply.Took, 400*time.Millisecond)
	})
}

// The tests below give the clock its readings and its time, so they are exact however busy the machine is.

const ms = time.Millisecond

func TestCharge(t *testing.T) {
	for name, c := range map[string]struct {
		usage      usage
		span, want time.Duration
	}{
		"alone on a core":           {usage{ran: 30 * ms, busiest: 30 * ms}, 30 * ms, 30 * ms},
		"queued behind others":      {usage{ran: 30 * ms, waited: 90 * ms, busiest: 30 * ms}, 120 * ms, 30 * ms},
		"asleep":                    {usage{ran: ms, waited: 4 * ms, busiest: ms}, 104 * ms, 100 * ms},
		"three threads in parallel": {usage{ran: 90 * ms, waited: 270 * ms, busiest: 30 * ms}, 120 * ms, 30 * ms},
		"two threads in turn":       {usage{ran: 30 * ms, waited: 90 * ms, busiest: 15 * ms}, 120 * ms, 30 * ms},
		"idle threads that starve":  {usage{ran: 100 * ms, waited: 9900 * ms, busiest: 100 * ms}, 100 * ms, 100 * ms},
	} {
		assert.Equal(t, c.want, c.usage.charge(c.span), name)
	}
}

type scriptedMeter struct {
	usage
	calls int
}

func (m *scriptedMeter) reset()      { m.calls++ }
func (m *scriptedMeter) read() usage { m.calls++; return m.usage }

// A scene is a turn with a limit of 50 ms.
type scene struct {
	process
	meter scriptedMeter
	start time.Time
}

func newScene() *scene {
	s := &scene{start: time.Unix(1000, 0)}
	s.limits, s.turnsAsked, s.owes, s.clock.meter = leagues.TimeLimits{TurnMS: 50}, 2, true, &s.meter
	s.clock.start(50*ms, func() {}, func() time.Time { return s.start })
	return s
}

func (s *scene) look(at time.Duration, u usage) {
	s.meter.usage = u
	s.judge(s.start.Add(at), s.start.Add(at))
}

func (s *scene) answer(at time.Duration, u usage) Reply {
	s.output.write([]byte("ok\n"))
	s.look(at, u)
	return s.reply
}

func TestAWaitThatIsBookedLateIsStillCredited(t *testing.T) {
	s := newScene()
	queued := usage{ran: 10 * ms, busiest: 10 * ms, runnable: true}
	s.look(50*ms, queued)
	queued.stalled = true
	s.look(60*ms, queued)
	s.look(70*ms, usage{ran: 11 * ms, busiest: 11 * ms, waited: 59 * ms, runnable: true})
	assert.Equal(t, Reply{Line: "ok", Took: 30 * ms}, s.answer(89*ms, usage{ran: 30 * ms, busiest: 30 * ms, waited: 59 * ms}))
}

func TestALateAnswerSaysHowLate(t *testing.T) {
	s := newScene()
	s.look(50*ms, usage{})
	assert.Equal(t, &game.Fault{Kind: game.Timeout, TookMS: 100, LimitMS: 50, Text: "took 100.0 ms; the limit is 50 ms, and --turn-ms raises it"},
		s.answer(100*ms, usage{}).Fault)

	s = newScene()
	s.look(50*ms, usage{ran: 8 * ms, busiest: 8 * ms, runnable: true})
	assert.NotNil(t, s.answer(50*ms+ms/2, usage{ran: 11 * ms, busiest: 11 * ms}).Fault, "it was running when its time ran out")
}

func TestTheRefereesOwnDelayCostsNoGame(t *testing.T) {
	assert.Equal(t, Reply{Line: "ok", Took: 50 * ms}, newScene().answer(300*ms, usage{ran: 30 * ms, busiest: 30 * ms}))
	assert.NotNil(t, newScene().answer(300*ms, usage{ran: 51 * ms, busiest: 51 * ms}).Fault, "but processor time is proof")
}

func TestASlowCrashIsStillACrash(t *testing.T) {
	s := newScene()
	s.look(50*ms, usage{})
	s.outputClosed, s.exit = true, &exit{status: 1}
	s.look(200*ms, usage{})
	assert.Equal(t, game.Crash, s.reply.Fault.Kind)
}

func TestWaitingHasAHardCap(t *testing.T) {
	s := newScene()
	for at := ms; !s.judged && at < time.Minute; at += ms {
		s.look(at, usage{waited: at, runnable: true})
	}
	assert.Equal(t, "gave no answer in 1251 ms of wall time, which is over the cap on waiting for a processor core; "+
		"the limit is 50 ms, and --turn-ms raises it", s.reply.Fault.Text)
}

func TestQuickTurnsReadNoMeter(t *testing.T) {
	s := newScene()
	s.answer(ms, usage{})
	s.spent = 0 // a new turn
	s.clock.start(50*ms, func() {}, func() time.Time { return s.start })
	s.look(ms, usage{})
	assert.Equal(t, Reply{Line: "ok", Took: ms / 2 * 3}, s.answer(ms/2*3, usage{}))
	assert.Zero(t, s.meter.calls)
}
