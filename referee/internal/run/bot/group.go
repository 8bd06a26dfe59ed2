package bot

import (
	"context"
	"slices"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

const (
	// longestSleep bounds how late a cancelled context is noticed.
	longestSleep = 50 * time.Millisecond
	// farewellTime is how long bots have to read a game's last messages.
	farewellTime = 200 * time.Millisecond
)

// A Group is the running bots of one match. One goroutine must make all calls, Close included.
type Group struct {
	bots   []*process
	driver driver
}

// A Reply is a bot's line, or the fault that stands for it.
type Reply struct {
	Seat int
	Line string
	// Took is the time charged for this line.
	Took time.Duration
	// Stderr is what the bot wrote there since its last reply.
	Stderr string
	Fault  *game.Fault
	// Overrun describes a late answer that was forgiven.
	Overrun string
}

// Send queues text for a bot. It goes out with the next call of [Group.Answer].
func (g *Group) Send(seat int, text string) { g.bots[seat].queueInput(text) }

// SetLimits changes the time limits, from each bot's next turn on. The kind of clock must stay as it was.
func (g *Group) SetLimits(limits leagues.TimeLimits) {
	for _, bot := range g.bots {
		bot.limits = limits
	}
}

// Answer returns the next line of the first waiting seat. All the waiting seats think, and are timed, together.
func (g *Group) Answer(ctx context.Context, turn int, waiting []int) (Reply, error) {
	return g.await(ctx, turn, waiting, waiting[:1])
}

// FirstAnswer is like [Group.Answer], but returns the line of whichever seat has one first.
func (g *Group) FirstAnswer(ctx context.Context, turn int, waiting []int) (Reply, error) {
	return g.await(ctx, turn, waiting, waiting)
}

// await asks all the waiting seats for a line, and returns the first reply of a wanted one. The wanted seats are the
// first of the waiting ones. The replies of the rest are kept for later calls.
func (g *Group) await(ctx context.Context, turn int, waiting, wanted []int) (Reply, error) {
	g.ask(turn, waiting, wanted)
	deferred := waiting[len(wanted):]
	for {
		if bot := g.firstWithReply(wanted); bot != nil {
			return g.takeReply(bot), nil
		}
		if ctx.Err() != nil {
			return Reply{}, context.Cause(ctx)
		}
		if err := g.waitAndJudge(); err != nil {
			return Reply{}, err
		}
		// A bot that has answered gets no more time to think while its reply waits.
		for _, seat := range deferred {
			bot := g.bots[seat]
			g.driver.setFrozen(bot, bot.hasReply)
		}
	}
}

// ask sends the bots their input, starts the clocks of the waiting seats, and freezes the bots that are not to think.
func (g *Group) ask(turn int, waiting, wanted []int) {
	for seat, bot := range g.bots {
		if !slices.Contains(waiting, seat) {
			g.driver.setFrozen(bot, true)
		}
	}
	for _, seat := range waiting {
		bot := g.bots[seat]
		// A bot that has a reply waiting stays frozen, unless that reply is about to be taken.
		mayRun := !bot.hasReply || slices.Contains(wanted, seat)
		// The bot is thawed before its clock starts, in case the referee is held up in between.
		g.driver.setFrozen(bot, !mayRun)
		bot.ask(turn, func() { g.driver.flush(bot) })
	}
	for _, bot := range g.bots {
		g.driver.flush(bot)
	}
}

// firstWithReply returns nil if none of the seats has a reply.
func (g *Group) firstWithReply(seats []int) *process {
	for _, seat := range seats {
		if bot := g.bots[seat]; bot.hasReply {
			return bot
		}
	}
	return nil
}

// takeReply hands out a bot's reply, together with its stderr.
func (g *Group) takeReply(bot *process) Reply {
	reply := bot.reply
	bot.hasReply = false
	g.driver.noteAnswerTime(reply.Took)

	g.driver.syncStderr(bot)
	if reply.Fault != nil {
		bot.explain(reply.Fault)
	}
	reply.Stderr = bot.stderr.take()
	return reply
}

// waitAndJudge sleeps until something happens or a clock needs a check, and then judges the bots that owe a line.
func (g *Group) waitAndJudge() error {
	checkedAt := preciseNow()
	sleep := longestSleep
	for _, bot := range g.bots {
		if bot.owesLine {
			sleep = min(sleep, bot.timeUntilCheck(checkedAt))
		}
	}
	if err := g.driver.pump(sleep); err != nil {
		return err
	}
	now := preciseNow()
	for _, bot := range g.bots {
		if bot.owesLine {
			bot.judge(checkedAt, now)
		}
	}
	return nil
}

// Farewell gives the seats that were sent a game's last messages a moment to read them. It returns early once all
// of those bots have exited.
func (g *Group) Farewell(seats []int) error {
	for _, seat := range seats {
		g.driver.flush(g.bots[seat])
		g.driver.setFrozen(g.bots[seat], false)
	}
	isRunning := func(seat int) bool { return g.bots[seat].exit == nil }
	deadline := preciseNow().Add(farewellTime)
	for slices.ContainsFunc(seats, isRunning) {
		left := deadline.Sub(preciseNow())
		if left <= 0 {
			break
		}
		if err := g.driver.pump(left); err != nil {
			return err
		}
	}
	return nil
}

// Close kills the bots, with all that they started, and returns what each wrote to stderr after its last reply.
//
// Bots die before their input closes, because many flood their output or crash noisily when it does.
func (g *Group) Close() []string {
	g.driver.stop()
	stderr := make([]string, len(g.bots))
	for seat, bot := range g.bots {
		stderr[seat] = bot.stderr.take()
	}
	return stderr
}
