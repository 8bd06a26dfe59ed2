package ocean

import "github.com/periscope-referee/periscope/maps"

// A Verdict says whether an order runs, and if not, why.
type Verdict uint8

// The verdicts: one that runs, those that skip an order, and from UnknownVerb on those that disqualify.
const (
	Runs Verdict = iota

	Uncharged
	TargetOffMap
	TargetOnLand
	OutOfRange
	AlreadyMined
	NoMine
	FreshMine

	UnknownVerb
	NotInLeague
	RepeatedVerb
	Malformed
	StepOffMap
	StepOnLand
	StepOnTrail
)

// Disqualifies reports whether the order loses the game, where others are merely skipped.
func (v Verdict) Disqualifies() bool { return v >= UnknownVerb }

// Check says what would come of an order if the submarine gave it first in its turn.
func (e *Engine) Check(sub *Submarine, order Order) Verdict {
	verdict := e.check(sub, &order, &maps.Set{})
	if verdict != Runs || (order.Verb != Move && order.Verb != Silence) {
		return verdict
	}
	_, verdict = e.path(sub, order.Direction, order.steps())
	return verdict
}

// check applies an order's tests in the official sequence. Steps are tested only when the order runs.
// The mines in fresh were laid in this turn.
func (e *Engine) check(sub *Submarine, o *Order, fresh *maps.Set) Verdict {
	switch {
	case o.Verb == NoVerb:
		return UnknownVerb
	case !e.allowed[o.Verb]:
		return NotInLeague
	case o.Verb.isDevice() && sub.Charges[o.Verb] < e.full[o.Verb]:
		return Uncharged
	case o.malformed:
		return Malformed
	}

	switch o.Verb {
	case Move:
		if o.Device != NoVerb && e.Missing(sub, o.Device) < 0 {
			return Malformed
		}
	case Torpedo:
		return e.checkTorpedo(sub, o)
	case Sonar:
		if o.N < 1 || o.N > maps.Sectors {
			return Malformed
		}
	case Silence:
		if o.N < 0 || o.N > e.silenceRange {
			return Malformed
		}
	case Mine:
		return e.checkMine(sub, o)
	case Trigger:
		return checkTrigger(sub, o, fresh)
	}
	return Runs
}

func (e *Engine) checkTorpedo(sub *Submarine, o *Order) Verdict {
	switch target, onMap := maps.At(o.X, o.Y); {
	case !onMap:
		return TargetOffMap
	case !e.water.Has(target):
		return TargetOnLand
	case !e.torpedoRange[sub.At].Has(target):
		return OutOfRange
	}
	return Runs
}

func (e *Engine) checkMine(sub *Submarine, o *Order) Verdict {
	switch target, onMap := sub.At.Step(o.Direction); {
	case !onMap:
		return TargetOffMap
	case !e.water.Has(target):
		return TargetOnLand
	case sub.Mines.Has(target):
		return AlreadyMined
	}
	return Runs
}

func checkTrigger(sub *Submarine, o *Order, fresh *maps.Set) Verdict {
	switch target, onMap := maps.At(o.X, o.Y); {
	case !onMap || !sub.Mines.Has(target):
		return NoMine
	case fresh.Has(target):
		return FreshMine
	}
	return Runs
}

// path walks straight ahead, and returns the last cell or the one that is in the way.
func (e *Engine) path(sub *Submarine, direction maps.Direction, steps int) (maps.Cell, Verdict) {
	at := sub.At
	for range steps {
		next, onMap := at.Step(direction)
		switch {
		case !onMap:
			return at, StepOffMap
		case !e.water.Has(next):
			return next, StepOnLand
		case sub.Visited.Has(next):
			return next, StepOnTrail
		}
		at = next
	}
	return at, Runs
}

func (o *Order) steps() int {
	if o.Verb == Move {
		return 1
	}
	return o.N
}

// firstRepeat returns the first order whose verb came before, or nil. MSG may repeat.
func firstRepeat(orders []Order) *Order {
	var seen uint
	for i := range orders {
		bit := uint(1) << orders[i].Verb
		if seen&bit != 0 && orders[i].Verb != Msg {
			return firstRepeatByName(orders)
		}
		seen |= bit
	}
	return nil
}

// firstRepeatByName is the slow way, which tells one unknown verb from another.
func firstRepeatByName(orders []Order) *Order {
	seen := map[string]bool{}
	for i := range orders {
		name := orders[i].verbAsWritten()
		if seen[name] && orders[i].Verb != Msg {
			return &orders[i]
		}
		seen[name] = true
	}
	return nil
}

func (o *Order) verbAsWritten() string {
	if o.Verb != NoVerb {
		return o.Verb.String()
	}
	verb, _ := cutWord(o.Text)
	return verb
}
