package ocean

import (
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/maps"
)

// An Outcome is what came of one order.
type Outcome struct {
	Order   Order
	Verdict Verdict
	// Forced marks the SURFACE that stands in when no order of a line ran.
	Forced bool
	// Cell is where the order took effect: the explosion, the new mine, the cell in the way, or else the submarine.
	Cell maps.Cell
	// Lost is the life that the order took from each seat, and Life what each has left.
	Lost, Life [2]int
	// Charge is what the device that the order used or charged holds afterwards.
	Charge int
}

// Play plays the turn of the seat that is to move. It does nothing if the game is over.
// Unless outcomes is nil, it gains an entry for each order that was reached, but for MSG.
func (e *Engine) Play(s *State, orders []Order, outcomes *[]Outcome) {
	if s.Over() {
		return
	}
	t := turn{Engine: e, state: s, seat: s.Seat(), sub: &s.Subs[s.Seat()], outcomes: outcomes}
	s.Turns++
	t.sub.Echo = NoSonar

	if repeat := firstRepeat(orders); repeat != nil {
		t.refuse(repeat, RepeatedVerb, t.sub.At)
		return
	}
	if orders = t.skipToRunnable(orders); len(orders) == 0 && !s.Over() {
		t.forced = true
		t.run(&Order{Verb: Surface})
		t.tally()
	}
	for len(orders) > 0 && !s.Over() {
		t.run(&orders[0])
		// The official referee looks ahead before it counts: a bad order after a winning shot still loses.
		orders = t.skipToRunnable(orders[1:])
		t.tally()
	}
	if !s.Over() && s.Turns >= e.maxTurns {
		s.End = game.TurnLimit
	}
}

// A turn is one call of Play.
type turn struct {
	*Engine
	state    *State
	seat     int
	sub      *Submarine
	fresh    maps.Set
	forced   bool
	outcomes *[]Outcome
}

// skipToRunnable checks orders up to the first that would run, and returns the orders from that one on.
func (t *turn) skipToRunnable(orders []Order) []Order {
	for ; len(orders) > 0 && !t.state.Over(); orders = orders[1:] {
		order := &orders[0]
		if verdict := t.check(t.sub, order, &t.fresh); verdict != Runs {
			t.refuse(order, verdict, t.sub.At)
		} else if order.Verb != Msg {
			return orders
		}
	}
	return nil
}

// tally updates the scores after an order, and tests the endings that do not wait for the end of the line.
func (t *turn) tally() {
	s := t.state
	if s.Over() {
		return
	}
	s.Scores = [2]int{s.Subs[0].Life, s.Subs[1].Life}
	switch {
	case s.Scores[0] == 0 || s.Scores[1] == 0:
		s.End = game.Sunk
	case s.Orders >= t.maxOrders:
		s.End = OrderLimit
	}
}

// run carries out an order that passed its check.
func (t *turn) run(o *Order) {
	sub, cell, device := t.sub, t.sub.At, NoVerb
	var lost [2]int

	switch o.Verb {
	case Move, Silence:
		var verdict Verdict
		if cell, verdict = t.path(sub, o.Direction, o.steps()); verdict != Runs {
			t.refuse(o, verdict, cell)
			return
		}
		for sub.At != cell {
			sub.At, _ = sub.At.Step(o.Direction)
			sub.Visited.Add(sub.At)
		}
	case Surface:
		sub.Visited = maps.SetOf(sub.At)
		lost[t.seat] = sub.hurt(t.surfaceDamage)
	case Torpedo:
		cell, _ = maps.At(o.X, o.Y)
		lost = t.explode(t.torpedoBlast, cell)
	case Sonar:
		sub.Echo = NotFound
		if t.state.Subs[1-t.seat].At.Sector() == o.N {
			sub.Echo = Found
		}
	case Mine:
		cell, _ = sub.At.Step(o.Direction)
		sub.Mines.Add(cell)
		t.fresh.Add(cell)
	case Trigger:
		cell, _ = maps.At(o.X, o.Y)
		sub.Mines.Remove(cell)
		lost = t.explode(t.mineBlast, cell)
	}

	if o.Verb == Move {
		device = o.Device
		sub.Charges[device] = min(sub.Charges[device]+1, t.full[device])
	} else if o.Verb.isDevice() {
		device = o.Verb
		sub.Charges[device] = 0
	}
	t.state.Orders++
	if t.outcomes != nil {
		t.report(Outcome{Order: *o, Forced: t.forced, Cell: cell, Lost: lost, Charge: sub.Charges[device]})
	}
}

func (t *turn) explode(blast Blast, at maps.Cell) (lost [2]int) {
	for seat := range lost {
		sub := &t.state.Subs[seat]
		lost[seat] = sub.hurt(blast.Damage(at, sub.At))
	}
	return lost
}

// hurt takes life, which stops at 0, and returns how much it took.
func (s *Submarine) hurt(damage int) int {
	lost := min(damage, s.Life)
	s.Life -= lost
	return lost
}

// refuse skips an order, or disqualifies the seat for it.
func (t *turn) refuse(o *Order, verdict Verdict, cell maps.Cell) {
	if verdict.Disqualifies() {
		t.state.fail(t.seat, game.BadOrder)
	}
	if t.outcomes != nil {
		outcome := Outcome{Order: *o, Verdict: verdict, Cell: cell}
		if verdict == Uncharged {
			outcome.Charge = t.sub.Charges[o.Verb]
		}
		t.report(outcome)
	}
}

func (t *turn) report(outcome Outcome) {
	outcome.Life = [2]int{t.state.Subs[0].Life, t.state.Subs[1].Life}
	*t.outcomes = append(*t.outcomes, outcome)
}
