package sonar

import (
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/show/scene"
)

// storyOf tells the turn that a board has just played. Every seat is told of the shots, but only its owner knows whose
// submarine one has hit.
func storyOf(board *Board, eye int) []string {
	shooter := scene.Letter(board.shooter)
	if len(board.shots) == 0 {
		return []string{shooter + " is put out, with its fleet."}
	}
	verb := "fires"
	if board.Events[0].Random {
		verb = "fires at random"
	}
	story := []string{fmt.Sprintf("%s %s. %s", shooter, verb, describeShots(board.sea, board.shots, nil))}

	var out []int
	for _, shot := range board.Events {
		if shot.Seat == nil || !scene.Sees(eye, *shot.Seat) {
			continue
		}
		story = append(story, fmt.Sprintf("%s's submarine is %s at %s.", scene.Letter(*shot.Seat), shot.Type, shot.Cell))
		if !board.hasFleet(*shot.Seat) && !slices.Contains(out, *shot.Seat) {
			out = append(out, *shot.Seat)
		}
	}
	for _, seat := range out {
		story = append(story, scene.Letter(seat)+" has no submarine left, and is out.")
	}
	return story
}
