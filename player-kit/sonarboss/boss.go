// Package sonarboss is Sonar's built-in opponents. Each gives the same answers to the same input.
package sonarboss

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/periscope-referee/periscope/leagues/sonar"
)

// Play plays one game by reasoning from the distances.
func Play(input io.Reader, output io.Writer) error {
	var p *plot
	return play(input, output, func(opening sonar.Opening, sight sonar.Sight) string {
		if p == nil {
			p = newPlot(opening, sight)
		}
		for _, report := range sight.Reports {
			p.observe(report)
		}
		var names []string
		for _, cell := range p.aim(sight) {
			names = append(names, opening.Sea.Name(cell))
		}
		if len(names) == 0 {
			return sonar.Random
		}
		return strings.Join(names, ",")
	})
}

// PlayRandom plays one game with the move "random" alone.
func PlayRandom(input io.Reader, output io.Writer) error {
	return play(input, output, func(sonar.Opening, sonar.Sight) string { return sonar.Random })
}

func play(input io.Reader, output io.Writer, move func(sonar.Opening, sonar.Sight) string) error {
	lines := bufio.NewReader(input)
	opening, err := sonar.ReadOpening(lines)
	for err == nil {
		var sight sonar.Sight
		if sight, err = opening.Sea.ReadSight(lines); err == nil {
			_, err = fmt.Fprintln(output, move(opening, sight))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
