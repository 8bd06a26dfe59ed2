package progress

import (
	"fmt"
	"math"

	"github.com/periscope-referee/periscope/referee/internal/compare/series"
)

// OfSeries describes the first pairing that is still open.
func OfSeries(now series.Progress) State {
	return State{Games: now.Games, Total: now.Total, Describe: func() string { return describeEstimate(now) }}
}

func describeEstimate(now series.Progress) string {
	pairing := now.Leading()
	if pairing.Games == 0 {
		return ""
	}
	text := fmt.Sprintf("+%d =%d -%d  Elo %+d (%+d to %+d)",
		pairing.Wins, pairing.Draws, pairing.Losses, round(pairing.Elo), round(pairing.Low), round(pairing.High))
	if pairing.SPRT != nil {
		text += fmt.Sprintf("  LLR %+.2f", pairing.SPRT.LLR)
	}
	if now.Pairings > 1 {
		text = pairing.Bot + " vs " + pairing.Opponent + "  " + text
	}
	return text
}

func round(elo float64) int { return int(math.Round(elo)) }
