package sonar

import (
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/replays"
)

// whoHitFirst passes over shots at a seat's own submarines.
func whoHitFirst(replay *replays.Replay) [2]bool {
	var hasHit [2]bool
	for i := range replay.Turns {
		turn := &replay.Turns[i]
		for _, recorded := range turn.Events {
			event := recorded.(*sonar.Event)
			isDamage := event.Type == hitEvent || event.Type == sunkEvent
			if isDamage && *event.Seat != turn.Seat {
				hasHit[turn.Seat] = true
				return hasHit
			}
		}
	}
	return hasHit
}
