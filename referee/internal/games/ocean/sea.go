package ocean

import (
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/show/mind"
	"github.com/periscope-referee/periscope/replays"
)

func seaOf(replay *replays.Replay) mind.Sea {
	return mind.Sea{
		ReadCell: mind.Grid(0, maps.Size, maps.Size),
		Track:    func() [][]mind.Whereabouts { return whereabouts(replay) },
	}
}

// whereabouts returns nothing for a replay that cannot be drawn.
func whereabouts(replay *replays.Replay) [][]mind.Whereabouts {
	engine, err := engineOf(replay)
	if err != nil {
		return nil
	}
	var byTurn [][]mind.Whereabouts
	for builder := range turnEnds(replay, engine) {
		bySeat := make([]mind.Whereabouts, seatCount)
		for seat := range bySeat {
			bySeat[seat] = builder.enemyWhereabouts(seat)
		}
		byTurn = append(byTurn, bySeat)
	}
	return byTurn
}

func (b *frameBuilder) enemyWhereabouts(seat int) mind.Whereabouts {
	var enemy mind.Whereabouts
	if at, isPlaced := b.board.Submarines[enemyOf(seat)].position(); isPlaced {
		enemy.Cell = new(at.cellNumber())
	}
	for cell := range b.knowledge[seat].tracker.Cells().All() {
		enemy.Possible = append(enemy.Possible, Point{X: cell.X(), Y: cell.Y()}.cellNumber())
	}
	return enemy
}
