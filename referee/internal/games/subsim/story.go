package subsim

import (
	"fmt"
	"strconv"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// Ending says in a clause how a match ended, if not by a fault or the turn limit.
func Ending(replay *replays.Replay, name func(seat int) string) string {
	turn := replay.Result.Turn
	for seat, fleet := range BoardAt(replay, turn).Fleets {
		if fleet.isAfloat() {
			return fmt.Sprintf("only %s was afloat after turn %d", name(seat), turn)
		}
	}
	return fmt.Sprintf("nobody was afloat after turn %d", turn)
}

func scoring(rules game.Rules) string {
	if rules.(*subsim.Rules).SurvivorPoints > 0 {
		return "points for damage dealt and for survival"
	}
	return "damage dealt"
}

// describeEvent returns a sentence for the viewer's story. It is empty for what the board shows plainly enough.
func describeEvent(event *subsim.Event) string {
	who := actorOf(event)
	where := fmt.Sprintf("%d|%d", event.X, event.Y)
	value := valueOf(event)
	switch event.Type {
	case blastEvent:
		return fmt.Sprintf("A %s explodes at %s.", explosiveOf(event), where)
	case sprintEvent:
		return fmt.Sprintf("%s sprints to %s.", who, where)
	case mineEvent:
		return fmt.Sprintf("%s lays a mine at %s.", who, where)
	case torpedoEvent:
		return fmt.Sprintf("%s fires at %s.", who, where)
	case dudEvent:
		return fmt.Sprintf("%s wastes its %s.", who, event.Device)
	case contactEvent:
		return fmt.Sprintf("%s hears something of size %d at %s.", who, value, where)
	case strainEvent:
		return fmt.Sprintf("%s's reactor damage is %d.", who, value)
	case damageEvent:
		return fmt.Sprintf("%s is hit, and has %d shields.", who, value)
	case diveEvent:
		return fmt.Sprintf("%s dives, with %d shields.", who, value)
	case pingEvent:
		return fmt.Sprintf("%s pings, with a range of %d.", who, value)
	case scoreEvent:
		return fmt.Sprintf("%s's score is %d.", who, value)
	case meltdownEvent:
		return who + " melts down."
	case sunkEvent:
		return who + " sinks."
	case surfaceEvent:
		return who + " surfaces."
	case illegalEvent:
		return who + " gave an illegal command."
	case leaveEvent:
		return who + " is removed."
	}
	return ""
}

// actorOf names the player that an event is about, such as B, or its submarine, such as B2.
func actorOf(event *subsim.Event) string {
	if event.Seat == nil {
		return ""
	}
	player := scene.Letter(*event.Seat)
	if event.Sub == nil {
		return player
	}
	return player + strconv.Itoa(*event.Sub)
}

// explosiveOf says what exploded. A seat is not told that, but only a reactor has a wider blast than a weapon.
func explosiveOf(blast *subsim.Event) string {
	const weaponRadius = 1
	if blast.Device != "" {
		return blast.Device
	}
	if valueOf(blast) > weaponRadius {
		return "reactor"
	}
	return "torpedo or mine"
}
