package ocean

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/maps"
)

// warning says why an order was skipped.
func (e *Engine) warning(o *Outcome) game.Warning {
	var code, why string
	switch o.Verdict {
	case Uncharged:
		code, why = "uncharged", fmt.Sprintf("the device has %d of its %d charges", o.Charge, e.full[o.Order.Verb])
	case TargetOffMap:
		code, why = "off-map", "the target is off the map"
	case TargetOnLand:
		code, why = "on-land", "the target is land"
	case OutOfRange:
		code, why = "out-of-range", fmt.Sprintf("the target is out of range from %v", o.Cell)
	case AlreadyMined:
		code, why = "already-mined", "one of the bot's own mines lies there already"
	case NoMine:
		code, why = "no-mine", "the bot has no mine there"
	case FreshMine:
		code, why = "fresh-mine", "a mine cannot be triggered in the turn that it is laid"
	}
	return game.Warning{Code: code, Text: fmt.Sprintf("%q was skipped: %s", game.Excerpt(o.Order.Text), why)}
}

func forcedSurfaceWarning() game.Warning {
	return game.Warning{Code: "forced-surface", Text: "no order ran, so the submarine surfaced"}
}

// disqualification says what was wrong with an order, and what was expected.
func (e *Engine) disqualification(o *Outcome) string {
	order := &o.Order
	var why string
	switch o.Verdict {
	case UnknownVerb:
		if order.Text == "" {
			return "the line is empty; expected " + e.verbChoice()
		}
		why = "is not an order; expected " + e.verbChoice()
	case NotInLeague:
		return fmt.Sprintf("%v is not an order of this league; expected %s", order.Verb, e.verbChoice())
	case RepeatedVerb:
		why = "repeats a verb; expected each at most once in a line"
	case Malformed:
		why = "is malformed; expected " + e.syntax(order.Verb)
	case StepOffMap:
		why = fmt.Sprintf("leaves the map after %v; expected a step onto unvisited water", o.Cell)
	case StepOnLand:
		why = fmt.Sprintf("runs onto land at %v; expected a step onto unvisited water", o.Cell)
	case StepOnTrail:
		why = fmt.Sprintf("returns to %v, visited since the last surfacing; expected a step onto unvisited water", o.Cell)
	}
	return fmt.Sprintf("%q %s", game.Excerpt(order.Text), why)
}

func (e *Engine) syntax(verb Verb) string {
	switch verb {
	case Move:
		if devices := e.allowedOf(Torpedo, Sonar, Silence, Mine); len(devices) > 0 {
			return "MOVE N|E|S|W [" + strings.Join(devices, "|") + "]"
		}
		return "MOVE N|E|S|W"
	case Sonar:
		return fmt.Sprintf("SONAR and a sector from 1 to %d", maps.Sectors)
	case Silence:
		return fmt.Sprintf("SILENCE N|E|S|W and a distance from 0 to %d", e.silenceRange)
	case Mine:
		return "MINE N|E|S|W"
	}
	return verb.String() + " X Y, with two whole numbers"
}

func (e *Engine) verbChoice() string {
	return "one of " + strings.Join(e.allowedOf(Move, Surface, Torpedo, Sonar, Silence, Mine, Trigger, Msg), ", ")
}

func (e *Engine) allowedOf(verbs ...Verb) []string {
	var names []string
	for _, verb := range verbs {
		if e.allowed[verb] {
			names = append(names, verb.String())
		}
	}
	return names
}
