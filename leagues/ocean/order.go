package ocean

import (
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/maps"
)

// A Verb is a kind of order. The first four also name the devices.
type Verb uint8

// The verbs.
const (
	// NoVerb is an unknown verb, or no device.
	NoVerb Verb = iota
	Torpedo
	Sonar
	Silence
	Mine
	Move
	Surface
	Trigger
	Msg
)

// Devices returns the verbs that need charges, in the order of a bot's input.
func Devices() [4]Verb { return [4]Verb{Torpedo, Sonar, Silence, Mine} }

func (v Verb) isDevice() bool { return v >= Torpedo && v <= Mine }

// String gives the verb as the protocol writes it.
func (v Verb) String() string {
	if v > Msg {
		return ""
	}
	return [...]string{"", "TORPEDO", "SONAR", "SILENCE", "MINE", "MOVE", "SURFACE", "TRIGGER", "MSG"}[v]
}

// key gives the verb as league files and replays write it.
func (v Verb) key() string {
	return [...]string{"", "torpedo", "sonar", "silence", "mine", "move", "surface", "trigger", "msg"}[v]
}

// An Order is one piece of a bot's line. Each verb reads only its own fields.
type Order struct {
	Verb Verb
	// Direction is for MOVE, SILENCE and MINE.
	Direction maps.Direction
	// Device is what a MOVE charges, or NoVerb.
	Device Verb
	// malformed marks wrong words after the verb. That disqualifies only if the order is reached, and charged.
	malformed bool
	// N is a SONAR's sector, a SILENCE's distance, or the sector that a SURFACE revealed.
	N int
	// X and Y are the target of TORPEDO and TRIGGER, which may be off the map.
	X, Y int
	// Text is what a MSG says. For other parsed orders it is the piece as the bot wrote it.
	Text string
}

// String gives the order as a bot writes it.
func (o Order) String() string {
	if o.malformed || o.Verb == NoVerb {
		return o.Text
	}
	verb := o.Verb.String()
	switch o.Verb {
	case Move:
		return strings.TrimSpace(verb + " " + o.Direction.String() + " " + o.Device.String())
	case Torpedo, Trigger:
		return verb + " " + strconv.Itoa(o.X) + " " + strconv.Itoa(o.Y)
	case Sonar, Surface:
		if o.Verb == Sonar || o.N != 0 {
			return verb + " " + strconv.Itoa(o.N)
		}
	case Silence:
		return verb + " " + o.Direction.String() + " " + strconv.Itoa(o.N)
	case Mine:
		return verb + " " + o.Direction.String()
	case Msg:
		return trim(verb + " " + o.Text)
	}
	return verb
}
