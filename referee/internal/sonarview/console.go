package sonarview

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/bot"
	"github.com/periscope-referee/periscope/referee/internal/termtext"
)

// A Console is a person's seat. It draws from the input that a bot would get, so it can show no more than a bot knows.
type Console struct {
	keyboard *bufio.Reader
	screen   io.Writer
	sonar.Opening
}

// NewConsole reads moves from the keyboard.
func NewConsole(keyboard io.Reader, screen io.Writer) *Console {
	return &Console{keyboard: bufio.NewReader(keyboard), screen: screen}
}

// Answer shows a turn, and asks until it has a move that can be played.
func (c *Console) Answer(ctx context.Context, input string) (reply bot.Reply, err error) {
	lines := bufio.NewReader(strings.NewReader(input))
	if c.Sea == 0 {
		if c.Opening, err = sonar.ReadOpening(lines); err != nil {
			return reply, err
		}
	}
	sight, err := c.Sea.ReadSight(lines)
	if err != nil {
		return reply, err
	}
	fmt.Fprint(c.screen, c.view(sight))
	for start := time.Now(); ; {
		fmt.Fprintf(c.screen, "Turn %d, shots: up to %d. Cells with commas between them, random, or quit: ", sight.Turn, sight.Shots)
		line, open, err := c.readLine(ctx)
		if reply.Took = time.Since(start); err != nil {
			return reply, err
		} else if !open || strings.EqualFold(line, "quit") {
			reply.Fault = &game.Fault{Kind: game.Crash, Text: game.Left}
			return reply, nil
		}
		if _, err = c.Sea.ParseMove(line, sight.Shots); err == nil {
			reply.Line = line
			return reply, nil
		}
		fmt.Fprintln(c.screen, termtext.Line(err.Error()))
	}
}

// readLine leaves its reader behind if the context ends, since a read from a terminal cannot be called off.
func (c *Console) readLine(ctx context.Context) (line string, open bool, err error) {
	typed := make(chan string, 1)
	go func() {
		defer close(typed)
		start, more, err := c.keyboard.ReadLine()
		text := strings.TrimSpace(strings.ReplaceAll(string(start), "\r", " "))
		for more { // no move is this long, and its start will say so
			_, more, _ = c.keyboard.ReadLine()
			text = strings.TrimSuffix(text, "...") + "..."
		}
		if err == nil {
			typed <- text
		}
	}()
	select {
	case line, open = <-typed:
		return line, open, nil
	case <-ctx.Done():
		return "", false, context.Cause(ctx)
	}
}

// view puts the previous position first, so that the current one stays on the screen.
func (c *Console) view(sight sonar.Sight) string {
	var out strings.Builder
	if sight.Turn > 1 {
		fmt.Fprintf(&out, "\nPREVIOUS position, %s\n%v", after(sight.Turn-2), c.position(sight, 1))
	}
	fmt.Fprintf(&out, "\nCURRENT position, %s\n%v", after(sight.Turn-1), c.position(sight, 0))
	out.WriteString("o: yours (the bow in capitals)  x: yours, hit  #: an enemy, hit  *: sunk\nA number is a miss, so far from the nearest submarine.\n")
	for _, report := range sight.Reports {
		who, what := fmt.Sprint("seat ", report.Seat), "fired at "+describeShots(c.Sea, report.Shots)
		if report.Seat == c.Seat {
			who = "you"
		} else if len(report.Shots) == 0 {
			what = "was put out"
		}
		fmt.Fprintf(&out, "On turn %d, %s %s\n", report.Turn, who, what)
	}
	out.WriteString("Every submarine moves a step before your shots fall. Yours will be on:\n")
	for _, sub := range sight.Subs {
		fmt.Fprintf(&out, "  %s\n", describe(c.Sea, sub.Moved(c.Sea, 1)))
	}
	return out.String()
}

func after(turn int) string {
	if turn == 0 {
		return "at the start"
	}
	return fmt.Sprint("after turn ", turn)
}

// position goes back no steps, or one.
func (c *Console) position(sight sonar.Sight, back int) chart {
	sea := newChart(c.Sea)
	for _, now := range sight.Subs {
		sub := now.Moved(c.Sea, -back)
		for i, cell := range now.Cells {
			struckLast := back == 1 && slices.ContainsFunc(sight.Reports[len(sight.Reports)-1].Shots, func(s sonar.Shot) bool { return s.Cell == cell })
			sub.Damaged[i] = sub.Damaged[i] && !struckLast
		}
		sea.markSub(sub, "o")
	}
	if i := len(sight.Reports) - 1 - back; i >= 0 {
		for _, cell := range sight.Reports[i].Damaged {
			sea.marks[cell] = "#"
		}
		sea.markShots(sight.Reports[i].Shots)
	}
	return sea
}
