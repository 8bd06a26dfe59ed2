package book

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

// A script is the commands of the reader's first submarine, one for each turn. Each has a %d for the turn.
type script []string

// playExample lets one submarine move, ping, charge and fire. All others ping, which is always legal.
func playExample(state game.Game, subs fleet, seats int) (string, error) {
	water := sea(state.Map())
	own := water.startOf(subs[0])
	enemy := subs[0].start
	if enemy == (square{}) {
		enemy = water.openNear(square{x: own.x + 3, y: own.y})
	}

	example := rulebook.NewExample(state)
	example.Answer(rulebook.Reader, joinLine("Nemo", water, subs, own))
	for seat := 1; seat < seats; seat++ {
		example.Answer(seat, joinLine("Ahab", water, subs, enemy))
	}
	for i, command := range scriptFor(water, subs[0], own, enemy) {
		turn := i + 1
		for seat := range seats {
			for id := range subs {
				line := fmt.Sprintf("P|%d|%d", turn, id)
				if seat == rulebook.Reader && id == 0 {
					line = fmt.Sprintf(command, turn)
				}
				example.Answer(seat, line)
			}
		}
	}
	return example.Markdown()
}

// joinLine puts the submarines whose start is free in a column, from the first one's square southward.
func joinLine(name string, water sea, subs fleet, first square) string {
	line := "J|" + name
	for id, sub := range subs {
		at := sub.start
		if at == (square{}) {
			at = water.openNear(square{x: first.x, y: first.y + 2*id})
		}
		line += "|" + at.String()
	}
	return line
}

// scriptFor leaves out what the submarine cannot do without harm.
func scriptFor(water sea, sub design, at, enemy square) script {
	const torpedoCharge = 4
	var commands script
	if way := slices.IndexFunc(at.neighbours(), water.isOpen); way >= 0 && sub.MaxSonarCharge > 0 {
		commands = append(commands, "M|%d|0|"+directions[way:way+1]+"|Sonar")
		at = at.neighbours()[way]
	}
	commands = append(commands, "P|%d|0")
	canHit := slices.Contains(water.within(at, torpedoRange(torpedoCharge)), enemy)
	isClear := max(abs(at.x-enemy.x), abs(at.y-enemy.y)) > 1
	if sub.canFire() && sub.MaxTorpedoCharge >= torpedoCharge && canHit && isClear {
		const sleep = "S|%d|0|Torpedo|Torpedo"
		commands = append(commands, sleep, sleep, "F|%d|0|"+enemy.String())
	}
	return commands
}
