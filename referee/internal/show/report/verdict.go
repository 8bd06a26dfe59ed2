package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/replays"
)

// A namer says how a verdict refers to a seat.
type namer func(seat int) string

// Verdict says who won, and why. After each player's name it puts that seat's label, in brackets.
func Verdict(replay *replays.Replay, label func(seat int) string) string {
	name := func(seat int) string { return fmt.Sprintf("%s (%s)", replay.Players[seat].Name, label(seat)) }
	var reasons []string
	for _, fault := range replay.Result.Faults {
		reasons = append(reasons, fmt.Sprintf("%s %s on turn %d", name(fault.Seat), describeFault(fault), fault.Turn))
	}
	// With more than two seats, a game may go on after a fault, and then end in another way.
	if endedByFault(replay.Result) {
		return describeScores(replay, name) + ": " + strings.Join(reasons, ", and ") + "."
	}
	ending := describeEnding(replay, name)
	scoring := games.Of(replay.Game).Scoring
	if scoring == nil {
		return describeScores(replay, name) + ": " + strings.Join(append(reasons, ending), ", and ") + "."
	}
	// How such a game ended says nothing about who won it, so the two get a sentence each.
	outcome := describeScores(replay, name) + " on " + scoring(replay.League.Rules)
	sentences := slices.Concat([]string{outcome}, reasons, []string{"The game ended because " + ending})
	return strings.Join(sentences, ". ") + "."
}

func seatNumber(seat int) string { return fmt.Sprintf("seat %d", seat) }

// describeScores names the winner, and gives the scores from highest to lowest.
func describeScores(replay *replays.Replay, name namer) string {
	ascending := slices.Sorted(slices.Values(replay.Result.Scores))
	var descending []string
	for _, score := range slices.Backward(ascending) {
		descending = append(descending, strconv.Itoa(score))
	}
	scores := strings.Join(descending, " to ")
	if replay.Result.Winner == nil {
		return "A draw, " + scores
	}
	return name(*replay.Result.Winner) + " wins " + scores
}

func describeFault(fault game.Fault) string {
	switch {
	case fault.Kind == game.Timeout:
		return "timed out"
	case fault.Kind == game.Crash && fault.Text == game.Left:
		return "dropped out"
	case fault.Kind == game.Crash:
		return "crashed"
	}
	return "gave a bad order"
}

func endedByFault(result game.Result) bool {
	return slices.ContainsFunc(result.Faults, func(fault game.Fault) bool { return fault.Kind == result.Cause })
}

// describeEnding says in a clause how a match ended, if not by a fault.
func describeEnding(replay *replays.Replay, name namer) string {
	switch replay.Result.Cause {
	case game.Aborted:
		return fmt.Sprintf("the operator stopped the game on turn %d", replay.Result.Turn)
	case game.TurnLimit:
		return fmt.Sprintf("the limit of %d turns was reached", replay.Result.Turn)
	}
	return games.Of(replay.Game).Ending(replay, name)
}
