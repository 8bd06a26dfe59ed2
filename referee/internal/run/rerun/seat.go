package rerun

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/replays"
)

// A ChoiceError is a choice of a seat or a turn that does not fit a replay.
type ChoiceError struct {
	problem string
	// isAbsent is set if the wanted player took no part in the match.
	isAbsent bool
}

func (e *ChoiceError) Error() string { return e.problem }

func choiceErrorf(format string, args ...any) error {
	return &ChoiceError{problem: fmt.Sprintf(format, args...)}
}

// A SeatChoice says whose input is wanted. The zero value means the player that the bot itself was.
type SeatChoice struct {
	// Number, if set, is the seat.
	Number *int
	// Player, if set, is a name in the replay.
	Player string
}

// find returns the chosen seat. The botText is the BOT as it was typed.
func (c SeatChoice) find(replay *replays.Replay, botText string) (int, error) {
	if c.Number != nil {
		return *c.Number, checkSeat(replay, *c.Number)
	}
	wanted := c.Player
	fits := func(player replays.Player) bool { return player.Name == c.Player }
	if c.Player == "" {
		wanted = botText
		fits = func(player replays.Player) bool { return isPlayedBy(player, botText) }
	}

	if c.Player == "" && !slices.ContainsFunc(replay.Players, fits) {
		// A project may be given as its folder, or as the file that starts it.
		fits = func(player replays.Player) bool {
			return isFolderOf(botText, player.Command) || isFolderOf(player.Command, botText)
		}
	}

	var seats []int
	for seat, player := range replay.Players {
		if fits(player) {
			seats = append(seats, seat)
		}
	}
	if len(seats) == 1 {
		return seats[0], nil
	}
	advice := fmt.Sprintf("the match has %s; choose with --player NAME or --seat N", listPlayers(replay))
	if len(seats) == 0 {
		return 0, &ChoiceError{problem: fmt.Sprintf("no player is called %q: %s", wanted, advice), isAbsent: true}
	}
	return 0, choiceErrorf("%q fits %d players: %s", wanted, len(seats), advice)
}

func checkSeat(replay *replays.Replay, seat int) error {
	if seat < 0 || seat >= len(replay.Players) {
		return choiceErrorf("there is no seat %d; the match has seats 0 to %d", seat, len(replay.Players)-1)
	}
	return nil
}

// isPlayedBy looks at the command too, since a name may have been chosen, shortened or numbered. It takes ./bot and
// bot/ for bot.
func isPlayedBy(player replays.Player, botText string) bool {
	plain := func(text string) string { return filepath.Clean(strings.TrimSpace(text)) }
	isSame := func(recorded string) bool { return recorded != "" && plain(recorded) == plain(botText) }
	return isSame(player.Name) || isSame(player.Command)
}

func isFolderOf(dir, file string) bool {
	return dir != "" && filepath.Clean(dir) != "." && filepath.Clean(dir) == filepath.Dir(file)
}

func listPlayers(replay *replays.Replay) string {
	var players []string
	for seat, player := range replay.Players {
		players = append(players, fmt.Sprintf("%.100q in seat %d", player.Name, seat))
	}
	return strings.Join(players, ", ")
}
