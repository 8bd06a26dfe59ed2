package book

import (
	"fmt"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// mapSeed gives the map of the example and the picture. Their cells were chosen for it.
const mapSeed = 5

func cellAt(x, y int) maps.Cell {
	cell, _ := maps.At(x, y)
	return cell
}

// playExample sails three steps toward an opponent who comes nearer too, and fires if the rules let it hit.
func playExample(rules *ocean.Rules, engine *ocean.Engine) (string, error) {
	const (
		opponent = 1
		steps    = "NWW"
	)
	state, err := rules.NewGame(game.Setup{Seats: 2, Seed: mapSeed})
	if err != nil {
		return "", err
	}
	example := rulebook.NewExample(state)
	example.Answer(rulebook.Reader, "9 10")
	example.Answer(opponent, "12 7")
	for _, direction := range steps {
		example.Answer(rulebook.Reader, moveOrder(rules, direction))
		example.Answer(opponent, moveOrder(rules, 'W'))
	}

	line := moveOrder(rules, 'N')
	readerAt := cellAt(7, 9)
	opponentAt := cellAt(9, 7)
	if engine.TorpedoRange(readerAt).Has(opponentAt) && rules.Torpedo.Charges <= len(steps) {
		line = fmt.Sprintf("TORPEDO %v|%s", opponentAt, line)
	}
	example.Answer(rulebook.Reader, line)
	example.Answer(opponent, "SURFACE")
	return example.Markdown()
}

// moveOrder charges the league's first device, if it has any.
func moveOrder(rules *ocean.Rules, direction rune) string {
	for _, device := range ocean.Devices() {
		if rules.Allows(device) {
			return fmt.Sprintf("MOVE %c %v", direction, device)
		}
	}
	return fmt.Sprintf("MOVE %c", direction)
}
