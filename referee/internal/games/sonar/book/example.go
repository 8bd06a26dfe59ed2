package book

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

const opponent = 1

// exampleSetup gives the game of the example and the picture.
func exampleSetup() game.Setup { return game.Setup{Seats: 2, Seed: 1} }

// A deployment is the two fleets of the example, where they are when its first shots fall.
type deployment struct {
	sea        sonar.Sea
	own        []sonar.Sub
	enemy      []sonar.Sub
	firstShots int
}

// deploy plays the first turn of a game, whose events tell where the fleets were placed.
func deploy(rules *sonar.Rules) (*deployment, error) {
	state, err := rules.NewGame(exampleSetup())
	if err != nil {
		return nil, err
	}
	d := &deployment{sea: sonar.Sea(rules.Size)}
	messages := state.Start()
	prompt := messages[len(messages)-1].Text
	sight, err := d.sea.ReadSight(bufio.NewReader(strings.NewReader(prompt)))
	if err != nil {
		return nil, fmt.Errorf("read the first turn: %w", err)
	}
	d.firstShots = sight.Shots
	for _, event := range state.Answer(rulebook.Reader, sonar.Random).Events {
		if err := d.place(event.(*sonar.Event)); err != nil {
			return nil, fmt.Errorf("read a placement: %w", err)
		}
	}
	return d, nil
}

func (d *deployment) place(event *sonar.Event) error {
	if event.Type != "place" {
		return nil
	}
	heading, err := sonar.ParseHeading(event.Heading)
	if err != nil {
		return err
	}
	cells, err := d.sea.ParseMove(strings.Join(event.Cells, ","), len(event.Cells))
	if err != nil {
		return err
	}
	sub := sonar.Sub{Heading: heading, Cells: cells}.Moved(d.sea, 1)
	if *event.Seat == rulebook.Reader {
		d.own = append(d.own, sub)
	} else {
		d.enemy = append(d.enemy, sub)
	}
	return nil
}

// hit is a cell on which a shot hits the enemy.
func (d *deployment) hit() sonar.Cell { return d.enemy[len(d.enemy)-1].Cells[1] }

// miss is the cell nearest to the middle of those that are some way from every submarine.
func (d *deployment) miss() sonar.Cell {
	const goodDistance = 3
	middle := cellAt(d.sea, int(d.sea)/2, widthOf(d.sea)/2)
	merit := func(cell sonar.Cell) int {
		return min(d.distanceToNearest(cell), goodDistance)*d.sea.Cells() - d.sea.Distance(cell, middle)
	}
	best := middle
	for cell := range sonar.Cell(d.sea.Cells()) {
		if merit(cell) > merit(best) {
			best = cell
		}
	}
	return best
}

func (d *deployment) distanceToNearest(from sonar.Cell) int {
	least := d.sea.Cells()
	for _, sub := range slices.Concat(d.own, d.enemy) {
		for _, cell := range sub.Cells {
			least = min(least, d.sea.Distance(from, cell))
		}
	}
	return least
}

// playExample fires the picture's shots, as far as the first turn allows.
func playExample(rules *sonar.Rules, start *deployment) (string, error) {
	state, err := rules.NewGame(exampleSetup())
	if err != nil {
		return "", err
	}
	shots := []string{start.sea.Name(start.hit()), start.sea.Name(start.miss())}
	example := rulebook.NewExample(state)
	example.Answer(rulebook.Reader, strings.Join(shots[:min(len(shots), start.firstShots)], ","))
	example.Answer(opponent, sonar.Random)
	example.Answer(rulebook.Reader, sonar.Random)
	return example.Markdown()
}
