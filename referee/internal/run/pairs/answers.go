package pairs

import (
	"fmt"
	"hash/crc32"

	"github.com/periscope-referee/periscope/replays"
)

// HashAnswers is the same for two games in which each seat answered alike. Series have stored it.
//
// It goes seat by seat, since seats that answer at once may do so in any order.
func HashAnswers(replay *replays.Replay) string {
	var text []byte
	for seat := range replay.Players {
		for i := range replay.Turns {
			if turn := &replay.Turns[i]; turn.Seat == seat {
				text = append(text, turn.Line...)
				text = append(text, turn.Forfeit...)
				text = append(text, '\n')
			}
		}
		text = append(text, '\r')
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(text))
}
