// Package duel plays bots over the protocol within a test's own process.
package duel

import (
	"bufio"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A Bot plays one game.
type Bot func(input io.Reader, output io.Writer) error

// inbox never makes the game wait for a bot to read.
type inbox struct {
	texts chan string
	rest  string
}

func (b *inbox) Read(buffer []byte) (int, error) {
	for b.rest == "" {
		var open bool
		if b.rest, open = <-b.texts; !open {
			return 0, io.EOF
		}
	}
	n := copy(buffer, b.rest)
	b.rest = b.rest[n:]
	return n, nil
}

// Play returns the result, and each seat's lines.
func Play(t testing.TB, rules game.Rules, setup game.Setup, bots ...Bot) (game.Result, [][]string) {
	g, err := rules.NewGame(setup)
	require.NoError(t, err)
	var inboxes []*inbox
	var answers []*bufio.Scanner
	for _, bot := range bots {
		in := &inbox{texts: make(chan string, 1000)}
		read, write := io.Pipe()
		inboxes, answers = append(inboxes, in), append(answers, bufio.NewScanner(read))
		go func() { write.CloseWithError(bot(in, write)) }()
		defer func() { close(in.texts); _ = read.Close() }()
	}
	lines := make([][]string, len(bots))
	for messages := g.Start(); len(g.Waiting()) > 0; {
		for _, message := range messages {
			inboxes[message.Seat].texts <- message.Text
		}
		seat := g.Waiting()[0]
		require.True(t, answers[seat].Scan(), answers[seat].Err())
		lines[seat] = append(lines[seat], answers[seat].Text())
		messages = g.Answer(seat, answers[seat].Text()).Send
	}
	return g.Result(), lines
}
