package players

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/referee/internal/run/sandbox"
	"github.com/periscope-referee/periscope/referee/internal/run/toolchain"
	"github.com/periscope-referee/periscope/replays"
)

// human is the BOT that stands for the person at the terminal.
const human = "human"

// A Lineup is who the user wants to play.
type Lineup struct {
	League *leagues.League
	// Bots has the text of each BOT.
	Bots []string
	// Names has a name for each bot, or is nil for the default ones.
	Names []string
	// Sandboxed has the bots built and run in a sandbox with the default limits.
	Sandboxed bool
	// Keyboard and Screen, if set, let one of the Bots be a person.
	Keyboard io.Reader
	Screen   io.Writer
}

// A SeatError is a choice of players, or of their names, that does not fit the seats.
type SeatError struct{ problem string }

func (e *SeatError) Error() string { return e.problem }

func seatErrorf(format string, args ...any) error {
	return &SeatError{problem: fmt.Sprintf(format, args...)}
}

// CheckSeats makes sure that a league has seats for this number of players.
func CheckSeats(league *leagues.League, count int) error {
	err := game.CheckSeats(league.Rules, count)
	if err == nil {
		return nil
	}
	if _, most := league.Rules.Seats(); count > most {
		return seatErrorf("league %s: %v; put quotes around a command that has spaces", league.Name, err)
	}
	return seatErrorf("league %s: %v", league.Name, err)
}

// Players builds what needs building, and returns the players in the order of Bots.
func (l Lineup) Players(ctx context.Context) ([]match.Player, error) {
	if err := checkNames(l.Names, len(l.Bots)); err != nil {
		return nil, err
	}
	players, err := l.seat(ctx)
	if err != nil {
		return nil, err
	}
	nameAll(players, l.Names)
	return players, nil
}

func (l Lineup) seat(ctx context.Context) ([]match.Player, error) {
	humanSeat := slices.IndexFunc(l.Bots, isHuman)
	if humanSeat < 0 || l.Keyboard == nil {
		return l.resolve(ctx, l.Bots)
	}

	newPerson := games.Of(l.League.Game).Person
	if newPerson == nil {
		return nil, seatErrorf("league %s has no seat for a person; try --league sonar", l.League.Name)
	}
	others := slices.Concat(l.Bots[:humanSeat], l.Bots[humanSeat+1:])
	if slices.ContainsFunc(others, isHuman) {
		return nil, seatErrorf("only one seat can be human, since the terminal shows its hidden fleet")
	}
	players, err := l.resolve(ctx, others)
	if err != nil {
		return nil, err
	}
	person := match.Player{Player: replays.Player{Name: human}, Person: newPerson(l.Keyboard, l.Screen)}
	return slices.Insert(players, humanSeat, person), nil
}

func (l Lineup) resolve(ctx context.Context, bots []string) ([]match.Player, error) {
	if !l.Sandboxed {
		return ResolveAll(ctx, l.League, bots, nil)
	}
	box, err := DefaultSandbox(ctx)
	if err != nil {
		return nil, err
	}
	return ResolveAll(ctx, l.League, bots, box)
}

// DefaultSandbox returns the sandbox that --sandbox asks for.
func DefaultSandbox(ctx context.Context) (*sandbox.Sandbox, error) {
	return toolchain.NewSandbox(ctx, sandbox.Options{
		Limits: sandbox.DefaultLimits(),
		Mounts: filepath.SplitList(os.Getenv("PERISCOPE_SANDBOX_MOUNTS")),
	})
}

func isHuman(text string) bool { return strings.EqualFold(strings.TrimSpace(text), human) }
