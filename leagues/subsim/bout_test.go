package subsim_test

import (
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/subsim"
)

func rulesOf(t require.TestingT, league string, settings ...string) *subsim.Rules {
	loaded, err := leagues.Load(league, leagues.Overrides{})
	require.NoError(t, err)
	rules := loaded.Rules.(*subsim.Rules)
	rules.Title = "Trial"
	for _, setting := range settings {
		_, err := rules.Set(setting)
		require.NoError(t, err)
	}
	return rules
}

// A bout is a game with the lines that each seat has yet to read.
type bout struct {
	game.Simultaneous
	inboxes [][]string
}

func newBout(t require.TestingT, rules *subsim.Rules, seats int) *bout {
	g, err := rules.NewGame(game.Setup{Seats: seats})
	require.NoError(t, err)
	b := &bout{g.(game.Simultaneous), make([][]string, seats)}
	b.deliver(g.Start())
	return b
}

func (b *bout) deliver(messages []game.Message) {
	for _, m := range messages {
		b.inboxes[m.Seat] = append(b.inboxes[m.Seat], strings.Split(strings.TrimSuffix(m.Text, "\n"), "\n")...)
	}
}

func (b *bout) say(seat int, lines ...string) {
	for _, line := range lines {
		if b.Playing(seat) {
			b.deliver(b.Answer(seat, line).Send)
		}
	}
}

func (b *bout) take(seat, most int) []string {
	lines := b.inboxes[seat][:min(most, len(b.inboxes[seat]))]
	b.inboxes[seat] = b.inboxes[seat][len(lines):]
	return lines
}
