package subsim

import (
	"cmp"

	"github.com/periscope-referee/periscope/leagues/subsim"
	"github.com/periscope-referee/periscope/replays"
)

// whoHitFirst goes by the scores, since a blast does not say whose it was. The only points that are not for damage
// are the survivor's, at the very end, so a seat that has dealt no damage is passed over.
func whoHitFirst(replay *replays.Replay) [2]bool {
	var hasHit [2]bool
	const noTurn = -1
	firstTurn := noTurn
	for i := range replay.Turns {
		turn := &replay.Turns[i]
		for _, recorded := range turn.Events {
			event := recorded.(*subsim.Event)
			if event.Type != scoreEvent || !hasDealtDamage(replay.Result.Counters[*event.Seat]) {
				continue
			}
			eventTurn := cmp.Or(event.Turn, turn.Turn)
			if firstTurn != noTurn && eventTurn != firstTurn {
				return hasHit
			}
			firstTurn = eventTurn
			hasHit[*event.Seat] = true
		}
	}
	return hasHit
}

func hasDealtDamage(counters map[string]int) bool {
	return counters["torpedo_damage_dealt"]+counters["mine_damage_dealt"] > 0
}
