package sonar

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
	"github.com/periscope-referee/periscope/replays"
)

const prompt = "Turn %d, shots: up to %d. Cells with commas between them, random, or quit: "

// errQuit means that the person has typed quit, or that their input has ended.
var errQuit = errors.New("the person has quit")

// A Console is a person's seat. It draws from the input that a bot would get, so it can show no more than a bot knows.
type Console struct {
	keyboard *bufio.Reader
	screen   io.Writer
	palette  termtext.Palette
	// view is nil until the person's first turn.
	view *playerView
}

// NewConsole returns a seat that reads moves from a keyboard and draws on a screen.
func NewConsole(keyboard io.Reader, screen io.Writer) *Console {
	return &Console{keyboard: bufio.NewReader(keyboard), screen: screen, palette: termtext.PaletteFor(screen)}
}

// Answer shows a turn, and asks until it has a move that can be played.
func (c *Console) Answer(ctx context.Context, input string) (bot.Reply, error) {
	sight, err := c.readInput(input)
	if err != nil {
		return bot.Reply{}, err
	}
	fmt.Fprint(c.screen, c.view.showTurn(sight))

	start := time.Now()
	move, err := c.askForMove(ctx, sight)
	took := time.Since(start)
	if errors.Is(err, errQuit) {
		return bot.Reply{Took: took, Fault: &game.Fault{Kind: game.Crash, Text: game.Left}}, nil
	}
	if err != nil {
		return bot.Reply{}, err
	}
	return bot.Reply{Line: move, Took: took}, nil
}

// Recall follows a turn without showing it, since each screen is drawn from the one before.
func (c *Console) Recall(input string) error {
	sight, err := c.readInput(input)
	if err != nil {
		return err
	}
	c.view.lastFleet = sight.Subs
	return nil
}

// readInput parses what the game has sent to the seat. The first input starts with the game's opening line.
func (c *Console) readInput(input string) (sonar.Sight, error) {
	lines := bufio.NewReader(strings.NewReader(input))
	if c.view == nil {
		opening, err := sonar.ReadOpening(lines)
		if err != nil {
			return sonar.Sight{}, fmt.Errorf("read the game's opening line: %w", err)
		}
		c.view = &playerView{sea: opening.Sea, seat: opening.Seat, palette: c.palette}
	}
	sight, err := c.view.sea.ReadSight(lines)
	if err != nil {
		return sonar.Sight{}, fmt.Errorf("read the turn's input: %w", err)
	}
	return sight, nil
}

// askForMove explains each typo, and asks again.
func (c *Console) askForMove(ctx context.Context, sight sonar.Sight) (string, error) {
	for {
		fmt.Fprintf(c.screen, prompt, sight.Turn, sight.Shots)
		line, err := c.awaitLine(ctx)
		if err != nil {
			return "", err
		}
		if strings.EqualFold(line, "quit") {
			return "", errQuit
		}
		_, err = c.view.sea.ParseMove(line, sight.Shots)
		if err == nil {
			return line, nil
		}
		fmt.Fprintln(c.screen, c.palette.Paint(err.Error(), termtext.Bad))
	}
}

// awaitLine waits for a line from the keyboard. If the context ends first, the goroutine that reads is left behind,
// since a read from a terminal cannot be cancelled.
func (c *Console) awaitLine(ctx context.Context) (string, error) {
	typed := make(chan string, 1)
	go func() {
		defer close(typed)
		if line, err := readLine(c.keyboard); err == nil {
			typed <- line
		}
	}()
	select {
	case line, open := <-typed:
		if !open {
			return "", errQuit
		}
		return line, nil
	case <-ctx.Done():
		// The cursor is still after the prompt.
		fmt.Fprintln(c.screen)
		return "", context.Cause(ctx)
	}
}

// readLine cuts off a line that overflows the reader's buffer, and ends it with "...". No move is that long, and the
// dots make sure that its start is not taken for one.
func readLine(keyboard *bufio.Reader) (string, error) {
	start, hasMore, err := keyboard.ReadLine()
	if err != nil {
		return "", err
	}
	line := strings.TrimSpace(strings.ReplaceAll(string(start), "\r", " "))
	if !hasMore {
		return line, nil
	}
	for hasMore {
		// An error ends this loop too, and the next read meets it again.
		_, hasMore, _ = keyboard.ReadLine()
	}
	return strings.TrimSuffix(line, "...") + "...", nil
}

// Farewell tells what happened from the person's last turn to the end of their fleet, and then reveals every fleet.
func (c *Console) Farewell(replay *replays.Replay, seat int) {
	story := lastTurnsOf(replay, seat)
	board := BoardAt(replay, replay.Result.Turn)
	fmt.Fprintf(c.screen, "\n%sThe game is over. This is how all stood:\n\n%s\n", story, board.Render(c.palette))
}

// lastTurnsOf tells the turns that a seat has not been shown: its own last one, and those that followed while it had a
// fleet. It works from the replay, since the seat may have been sunk before it got any input.
func lastTurnsOf(replay *replays.Replay, seat int) string {
	board := newBoard(replay)
	view := playerView{sea: board.sea, seat: seat}
	story := ""
	for _, turn := range replay.Turns {
		if !board.hasFleet(seat) {
			return story + "That was the end of your fleet.\n"
		}
		if turn.Seat == seat {
			story = ""
		}
		board.play(turn)
		report := sonar.Report{Turn: turn.Turn, Seat: turn.Seat, Shots: board.shots}
		story += view.describeTurn(report, board.hitsOn(seat))
	}
	return story
}
