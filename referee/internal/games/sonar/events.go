package sonar

import "github.com/periscope-referee/periscope/referee/internal/games/entry"

// The types of event, as replays name them.
const (
	placeEvent   = "place"
	advanceEvent = "advance"
	missEvent    = "miss"
	hitEvent     = "hit"
	sunkEvent    = "sunk"
	leaveEvent   = "leave"
)

func eventShapes() []entry.EventShape {
	return []entry.EventShape{
		{Type: placeEvent, Meaning: "A submarine starts on some cells.", Required: "seat heading cells"},
		{Type: advanceEvent, Meaning: "Every submarine afloat moves one cell.", Optional: "cells"},
		{Type: missEvent, Meaning: "A shot misses.", Required: "cell", Optional: "distance random"},
		{Type: hitEvent, Meaning: "A shot damages a segment.", Required: "cell seat sub segment", Optional: "random"},
		{Type: sunkEvent, Meaning: "A shot sinks a submarine.", Required: "cell seat sub segment", Optional: "random"},
		{Type: leaveEvent, Meaning: "A seat's fleet is gone.", Required: "seat"},
	}
}
