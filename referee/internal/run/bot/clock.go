package bot

import "time"

// quickTurn is the longest that an answer may take for all of its wall time to be charged, without a look at the meter.
const quickTurn = 2 * time.Millisecond

// resetLifetime lets instant turns share one reset of the meter, which costs a tenth of such a turn. It is the most
// that a turn can be charged for those before it.
const resetLifetime = 250 * time.Microsecond

// The fair clock reads its meter about ten times in a turn that uses its limit, and less often in one that drags on.
const (
	readingsPerLimit = 10
	shortestStep     = time.Millisecond
	longestStep      = 20 * time.Millisecond
	// In a turn that drags on, a step is this fraction of the time so far.
	stepFraction = 8
)

// The hard cap ends the turn of a bot that stays queued for a core but takes next to none. It is a multiple of the
// limit, and on the fair clock it counts only the time for which the bot could have had a core.
const (
	hardCapFactor = 20
	minHardCap    = time.Second
)

// A clock times one bot. It calls an answer late only on proof: the limit was used up at a moment when the referee
// checked and found no answer. So the referee's own delays never cost a bot the game.
type clock struct {
	// meter is nil for the wall clock.
	meter   meter
	resetAt time.Time
	// limit is 0 if there is none.
	limit time.Duration
	// askedAt is just before the turn's input was written.
	askedAt time.Time
	// sentAt is just after it.
	sentAt    time.Time
	nextCheck time.Time

	// proved has the readings after which the referee has checked, and found no answer.
	proved account
	// unproved has one more reading, if hasUnproved is set. The bot may have answered just before it was taken,
	// so the next check stays due.
	unproved    account
	hasUnproved bool

	// overdueAt is when the answer was proved late. It is zero until then.
	overdueAt time.Time
	// isPastHardCap is set once the referee will wait no longer, even for a bot that would be forgiven.
	isPastHardCap bool
}

// start begins a turn, and has its input written between two readings of the time.
func (c *clock) start(limit time.Duration, writeInput func(), now func() time.Time) {
	c.askedAt = now()
	if c.meter != nil && c.askedAt.Sub(c.resetAt) > resetLifetime {
		c.meter.reset()
		c.resetAt = now()
		c.askedAt = c.resetAt
	}
	writeInput()
	c.sentAt = now()

	c.limit = limit
	c.hasUnproved = false
	c.overdueAt = time.Time{}
	c.isPastHardCap = false
	c.nextCheck = c.sentAt.Add(limit)
	if c.meter != nil {
		step := min(max(limit/readingsPerLimit, shortestStep), longestStep)
		c.proved = account{step: step, readAt: c.sentAt, heldInGame: c.proved.heldInGame}
		c.nextCheck = c.sentAt.Add(step)
	}
}

func (c *clock) hardCap() time.Duration { return HardCap(c.limit) }

// HardCap is the longest that a turn with this limit may last, even if a late answer would be forgiven.
func HardCap(limit time.Duration) time.Duration { return max(hardCapFactor*limit, minHardCap) }

func (c *clock) isOverdue() bool { return !c.overdueAt.IsZero() }

// timeUntilCheck is how long the referee may sleep, as far as this clock goes.
func (c *clock) timeUntilCheck(now time.Time) time.Duration {
	if c.limit == 0 || c.isPastHardCap {
		return longestSleep
	}
	return max(c.nextCheck.Sub(now), 0)
}

// check notes that there was no answer at the moment checkedAt.
func (c *clock) check(checkedAt, now time.Time) {
	if c.limit == 0 || c.isPastHardCap || checkedAt.Before(c.nextCheck) {
		return
	}
	switch {
	case c.meter == nil:
		c.noteOverdue(checkedAt)
		c.nextCheck = c.sentAt.Add(c.hardCap())
		c.isPastHardCap = !checkedAt.Before(c.nextCheck)
	case c.hasUnproved:
		c.prove(checkedAt, now)
	default:
		c.unproved = c.proved.with(c.meter.read(), c.nextCheck, now)
		c.hasUnproved = true
	}
}

// prove accepts the last reading, decides from it whether the bot is overdue, and sets the time of the next.
func (c *clock) prove(checkedAt, now time.Time) {
	c.proved = c.unproved
	c.hasUnproved = false

	elapsed := c.proved.readAt.Sub(c.sentAt)
	left := c.limit - min(c.proved.charge(), elapsed)
	c.isPastHardCap = c.proved.offered >= c.hardCap()
	if left <= 0 || c.isPastHardCap {
		c.noteOverdue(checkedAt)
	}

	step := max(c.proved.step, elapsed/stepFraction)
	if !c.isOverdue() {
		step = min(step, max(left, shortestStep))
	}
	c.nextCheck = now.Add(step)
}

func (c *clock) noteOverdue(checkedAt time.Time) {
	if !c.isOverdue() {
		c.overdueAt = checkedAt
	}
}

// hasStalled reports whether it was only the hard cap that made the answer late.
func (c *clock) hasStalled() bool {
	return c.meter != nil && c.isPastHardCap && c.proved.charge() < c.limit
}

// stop returns the time to charge, and whether the answer is late. The time always agrees with that verdict.
func (c *clock) stop(now time.Time) (time.Duration, bool) {
	took := now.Sub(c.askedAt)
	late := c.isOverdue()
	if c.meter != nil && took > quickTurn && !c.hasStalled() {
		charge, certain := c.finalCharge(now)
		late = late || min(certain, took) > c.limit
		took = min(charge, took)
	}
	switch {
	case c.limit == 0:
		return took, false
	case late:
		return max(took, c.limit), true
	}
	return min(took, c.limit), false
}

// finalCharge returns what the turn has cost, and how much of that was certainly used before the answer.
func (c *clock) finalCharge(now time.Time) (charge, certain time.Duration) {
	if c.proved.readings == 0 {
		if ran := c.meter.ran(); ran <= c.limit {
			return ran, 0
		}
	}
	reading := c.meter.read()
	charge = c.proved.withAnswer(reading, c.nextCheck, now).charge()
	certain = charge - now.Sub(c.proved.readAt)
	// A lone thread that is asleep has not gone on thinking since it answered.
	if reading.isLone && reading.activity == asleep {
		certain = max(certain, reading.ran)
	}
	return charge, certain
}
