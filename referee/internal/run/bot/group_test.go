package bot

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
)

func TestLinesEndThreeWaysAndMayComeInPieces(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock(
			"read", "say a\r",
			"read", "say \n", "say b", "sleep 5", "say b\r\n",
			"read", "say \n",
			"read", "junk",
			"read", "echo",
			"hang")
		assert.Equal(h, []string{"a", "bb", "", "\x00\uFFFD\x1b", "go"}, h.lines(5))
	})
}

func TestAnswersPrintedAheadOutliveTheBot(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("close 0", "say a\nb\r\nc\rd")
		assert.Equal(h, []string{"a", "b", "c"}, h.lines(3))
		want := &game.Fault{
			Kind:       game.Crash,
			ExitStatus: new(0),
			Text:       `exited with status 0; it had printed "d" with no line ending`,
		}
		assert.Equal(h, want, h.ask().Fault)
	})
}

func TestEnvironmentIsInheritedAndOverridden(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		command := mock(h, "env PATH", "env A", "env PERISCOPE_KEEPER")
		command.Env = append(command.Env, "A=old", "A=new")
		h.start(generousLimits(), command)
		assert.NotEmpty(h, h.line())
		assert.Equal(h, "new", h.line())
		assert.Empty(h, h.line())
	})
}

func TestCrashes(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("log-lines 5000", "say ok\n", "read", "read", "log panic!\n", "exit 3")
		h.line()
		fault := h.ask().Fault
		require.NotNil(h, fault)
		assert.Equal(h, "exited with status 3", fault.Text)
		assert.Equal(h, new(3), fault.ExitStatus)
		assert.Equal(h, strings.Repeat("123456789\n", 204)+"panic!\n", fault.Stderr)

		h.startMock("close 1", "hang")
		assert.Equal(h, &game.Fault{Kind: game.Crash, Text: "closed its output"}, h.ask().Fault)

		if runtime.GOOS != "windows" {
			h.startMock("kill")
			want := &game.Fault{Kind: game.Crash, Signal: "SIGKILL", Text: "was killed by SIGKILL"}
			assert.Equal(h, want, h.ask().Fault)
		}
	})
}

func TestAWrapperMayLeaveItsChildToPlay(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("child orphan", "read", "sleep 20", "echo", "goto 0")
		assert.Equal(h, []string{"go", "go"}, h.lines(2))
	})
}

func TestStderrIsKeptByTurn(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock(
			"read", "log one\n", "echo",
			"read", "echo",
			"read", "log three", "echo",
			"close 2", "read", "echo",
			"hang")
		for _, want := range []string{"one\n", "", "three", ""} {
			assert.Equal(h, want, h.ask().Stderr)
		}
	})
}

func TestABotThatLogsALotPlaysOnAndIsCut(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("read", "log first\n", "log-lines 100000", "log last\n", "echo", "goto 0")
		half := strings.Repeat("123456789\n", 1637)
		assert.Equal(h, "first\n"+half+"[periscope: 967260 bytes of stderr cut]\n"+half+"last\n", h.ask().Stderr)
		kept := 0
		for range 80 {
			reply := h.ask()
			require.Equal(h, "go", reply.Line)
			require.True(h, strings.HasPrefix(reply.Stderr, "first\n"))
			require.True(h, strings.HasSuffix(reply.Stderr, "\nlast\n"))
			kept += len(reply.Stderr)
		}
		assert.InDelta(h, stderrPerGame, kept, stderrPerTurn)
	})
}

func TestBinaryStderrUsesUpTheCapSooner(t *testing.T) {
	var log stderrLog
	kept := 0
	for range 100 {
		log.write(make([]byte, stderrPerTurn))
		kept += len(log.take())
	}
	assert.Less(t, kept, stderrPerGame/5)
}

func TestStderrIsDrainedOutOfTurn(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.start(generousLimits(), mock(h, "read", "echo", "goto 0"), mock(h, "log-lines 1000", "goto 0"))
		for writtenThisTurn(&h.group.bots[1].stderr) < 4*mib {
			require.Equal(h, "go", h.line())
		}
		rest := h.closeGroup()[1]
		assert.Contains(h, rest, "bytes of stderr cut]")
		assert.Less(h, len(rest), stderrPerTurn+100)
	})
}

func writtenThisTurn(log *stderrLog) int64 {
	log.mutex.Lock()
	defer log.mutex.Unlock()
	return log.writtenThisTurn
}

func TestOutputIsBounded(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("fill 65536", "say \n", "fill 5000", "goto 2")
		assert.Len(h, h.line(), MaxLineBytes)
		fault := h.ask().Fault
		require.NotNil(h, fault)
		assert.Equal(h, game.BadOrder, fault.Kind)
		assert.Contains(h, fault.Text, "a line of more than 64 KiB")

		h.startMock("fill 32768", "say \n", "goto 0")
		for range MaxBytesPerGame / 32768 {
			h.line()
		}
		assert.Contains(h, h.ask().Fault.Text, "more than 2 MiB of answers")
	})
}

func TestAFloodThatNeverReadsNeitherHangsNorGrows(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("say "+strings.Repeat("y\n", 1000), "goto 0")
		for range 3000 {
			require.Equal(h, "y", h.askSeat(0, strings.Repeat("x", 4000)).Line)
		}
		bot := h.group.bots[0]
		assert.LessOrEqual(h, len(bot.input), maxUnreadInput)
		assert.LessOrEqual(h, cap(bot.output.data), 4*MaxLineBytes)
	})
}

func TestInputLargerThanAPipeArrivesWhole(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		h.startMock("read", "read", "echo")
		assert.Equal(h, "end", h.askSeat(0, strings.Repeat("x", 500_000)+"\nend\n").Line)
	})
}

func TestCancellingEndsTheWait(t *testing.T) {
	onEachDriver(t, func(h *harness) {
		limits := generousLimits()
		limits.Clock = "none"
		h.start(limits, mock(h, "hang"))
		ctx, cancel := context.WithCancel(h.Context())
		go cancel()
		_, err := h.group.Answer(ctx, 0, []int{0})
		assert.ErrorIs(h, err, context.Canceled)
	})
}
