// Package sdk is for writing Ocean of Code bots in Go: typed input and orders, a run loop, the referee's own engine,
// and a [Tracker] of where each submarine may be.
//
// `referee kit bundle` turns a bot that imports it into the one file that CodinGame takes.
package sdk

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// A Bot makes the decisions of one match.
type Bot interface {
	// Place chooses the water cell to start on.
	Place(*Game) maps.Cell
	// Turn chooses a turn's orders. With none, the submarine surfaces.
	Turn(*Game) []ocean.Order
}

// Run plays one match on stdin and stdout. If the input is not the protocol, it says why and exits.
func Run(bot Bot) {
	rules, err := rulesOf(os.Getenv("PERISCOPE_RULES"))
	if err == nil {
		err = Play(bot, rules, os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Play plays one match, until the input ends. Devices that the input shows to be absent are taken out of the rules.
func Play(bot Bot, rules *ocean.Rules, input io.Reader, output io.Writer) error {
	lines := bufio.NewScanner(input)
	opening := readLines(lines, 1+maps.Size)
	if opening == nil {
		return lines.Err()
	}
	game, err := newGame(rules, opening)
	if err != nil {
		return err
	}
	for answer := game.place(bot.Place(game)); ; answer = game.give(bot.Turn(game)) {
		if _, err := io.WriteString(output, answer+"\n"); err != nil {
			return err
		}
		turn := readLines(lines, 3)
		if turn == nil {
			return lines.Err()
		}
		if err := game.read(turn); err != nil {
			return err
		}
	}
}

// readLines returns nil if the input ends first.
func readLines(scanner *bufio.Scanner, count int) []string {
	lines := make([]string, count)
	for i := range lines {
		if !scanner.Scan() {
			return nil
		}
		lines[i] = strings.TrimSpace(scanner.Text())
	}
	return lines
}

// rulesOf reads the league that Periscope tells of. CodinGame tells none, and plays by Bronze's numbers.
func rulesOf(league string) (*ocean.Rules, error) {
	if league == "" {
		blast := ocean.Blast{DirectDamage: 2, SplashDamage: 1}
		return &ocean.Rules{
			Orders: []string{"MOVE", "SURFACE", "TORPEDO", "SONAR", "SILENCE", "MINE", "TRIGGER", "MSG"},
			Life:   6, SurfaceDamage: 1, MaxTurns: 598, MaxOrders: 999,
			Torpedo: &ocean.TorpedoRules{Charges: 3, Range: 4, Blast: blast},
			Sonar:   &ocean.SonarRules{Charges: 4},
			Silence: &ocean.SilenceRules{Charges: 6, Range: 4},
			Mine:    &ocean.MineRules{Charges: 3, Blast: blast},
		}, nil
	}
	var told struct{ Rules ocean.Rules }
	if err := json.Unmarshal([]byte(league), &told); err != nil {
		return nil, fmt.Errorf("PERISCOPE_RULES: %w", err)
	}
	return &told.Rules, nil
}
