// Package progress shows how far a run of games has come: as a live bar on a terminal, and as plain lines anywhere
// else.
package progress

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/periscope-referee/periscope/referee/internal/show/termtext"
)

// A State is how far a run has come.
type State struct {
	// Games is how many have been played. Total is 0 if the run has no fixed end.
	Games int
	Total int
	// Describe says in a few words what the games show so far.
	Describe func() string
}

func (s State) count() string {
	if s.Total == 0 {
		return fmt.Sprintf("%d games", s.Games)
	}
	return fmt.Sprintf("%d/%d games", s.Games, s.Total)
}

// A Display shows one run.
type Display interface {
	// Show takes the latest state. It may skip it, if it has only just shown another.
	Show(State)
	// Say prints a line that stays.
	Say(message string)
	// Interrupted answers a Ctrl-C with a message, which may be empty.
	Interrupted(message string)
	Close()
}

// New returns the display that suits the output.
func New(out io.Writer) Display {
	if termtext.TakesControlCodes(out) {
		return newLiveBar(out)
	}
	return &plainLines{out: out, shownAt: time.Now()}
}

type liveBar struct {
	terminal  io.Writer
	container *mpb.Progress
	bar       *mpb.Bar
	// count and estimate are read by the goroutine that draws the bar.
	count    atomic.Pointer[string]
	estimate atomic.Pointer[string]
	shownAt  time.Time
	// hasGames is set once a game has been shown.
	hasGames bool
}

func newLiveBar(terminal io.Writer) *liveBar {
	live := &liveBar{terminal: terminal, container: mpb.New(mpb.WithOutput(terminal))}
	live.count.Store(new(""))
	live.estimate.Store(new(""))
	count := decor.Any(func(decor.Statistics) string { return *live.count.Load() })
	estimate := decor.Any(func(decor.Statistics) string { return *live.estimate.Load() })
	live.bar = live.container.New(0, openEndedStyle{},
		mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(count),
		mpb.AppendDecorators(estimate),
	)
	return live
}

// openEndedStyle is the usual bar, which it leaves out while there is no total.
type openEndedStyle struct{}

func (openEndedStyle) Build() mpb.BarFiller {
	usual := mpb.BarStyle().Build()
	return mpb.BarFillerFunc(func(out io.Writer, now decor.Statistics) error {
		if now.Total == 0 {
			return nil
		}
		return usual.Fill(out, now)
	})
}

func (l *liveBar) Show(now State) {
	const shortestPause = 100 * time.Millisecond
	if l.hasGames && time.Since(l.shownAt) < shortestPause {
		return
	}
	l.count.Store(new(now.count()))
	l.estimate.Store(new(termtext.Line(now.Describe())))
	l.bar.SetTotal(int64(now.Total), false)
	l.bar.SetCurrent(int64(now.Games))
	l.shownAt = time.Now()
	l.hasGames = now.Games > 0
}

func (l *liveBar) Interrupted(message string) {
	// The terminal has echoed ^C, which would shift the bar.
	const eraseLine = "\r\x1b[K"
	fmt.Fprint(l.terminal, eraseLine)
	if message != "" {
		l.Say(message)
	}
}

func (l *liveBar) Say(message string) { fmt.Fprint(l.container, termtext.Block("", message)) }

func (l *liveBar) Close() {
	l.bar.Abort(true)
	l.container.Wait()
}

type plainLines struct {
	out        io.Writer
	shownAt    time.Time
	shownGames int
}

// Show prints a line for each tenth of the run, or sooner if that takes long.
func (p *plainLines) Show(now State) {
	const (
		longestPause = 10 * time.Second
		linesPerRun  = 10
	)
	newGames := now.Games - p.shownGames
	isDue := time.Since(p.shownAt) > longestPause || (now.Total > 0 && linesPerRun*newGames >= now.Total)
	if newGames == 0 || !isDue {
		return
	}
	fmt.Fprintf(p.out, "%s  %s\n", now.count(), termtext.Line(now.Describe()))
	p.shownAt = time.Now()
	p.shownGames = now.Games
}

func (p *plainLines) Interrupted(message string) {
	if message != "" {
		p.Say(message)
	}
}

func (p *plainLines) Say(message string) { fmt.Fprint(p.out, termtext.Block("", message)) }

func (p *plainLines) Close() {}
