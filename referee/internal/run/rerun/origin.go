package rerun

import (
	"fmt"
	"strings"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// An Origin says where a match took over from a recorded one. It prints as text and encodes as JSON.
type Origin struct {
	File string `json:"file"`
	// Turn is the first that was played anew.
	Turn  int          `json:"turn"`
	Seats []SeatOrigin `json:"seats"`
}

// A SeatOrigin says how one seat's bot came to the position.
type SeatOrigin struct {
	// FirstTurn is the first that the bot really played. It is nil if the seat had none left.
	FirstTurn *TurnNumber `json:"first_turn,omitempty"`
	// DifferingTurns counts the earlier turns on which the bot would have done otherwise than the record.
	DifferingTurns  int         `json:"differing_turns"`
	FirstDifference *TurnNumber `json:"first_difference,omitempty"`
}

func (o *Origin) String() string { return o.Render(termtext.NoColour) }

// Render warns of a bot that differed, since it may remember moves that were never played.
func (o *Origin) Render(palette termtext.Palette) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Played on from turn %d of %s\n", o.Turn, termtext.Line(o.File))
	for seat, origin := range o.Seats {
		if origin.FirstTurn != nil {
			fmt.Fprintf(&text, "  Seat %d took over on %s\n", seat, origin.FirstTurn)
		}
		if origin.FirstDifference != nil {
			warning := fmt.Sprintf("  Seat %d differed on %d of the earlier turns, first on %s; the record was played",
				seat, origin.DifferingTurns, origin.FirstDifference)
			text.WriteString(palette.Paint(warning, termtext.Warning) + "\n")
		}
	}
	return text.String()
}
