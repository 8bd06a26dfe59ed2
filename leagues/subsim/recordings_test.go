package subsim_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type recording struct {
	Name     string
	Settings struct{ Title string }
	Players  []struct{ Join string }
	Start    [][]string
	Turns    []struct{ Sent, Received [][]string }
}

// TestRecordedGames plays what the original server played. Its greeting must match in order, and the rest in any.
func TestRecordedGames(t *testing.T) {
	file, err := os.Open("testdata/games.jsonl.gz")
	require.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	require.NoError(t, err)
	played := 0
	for games := json.NewDecoder(unzipped); games.More(); played++ {
		var r recording
		require.NoError(t, games.Decode(&r))
		t.Run(r.Name, r.check)
	}
	require.Equal(t, 300, played)
}

func (r recording) check(t *testing.T) {
	rules := rulesOf(t, "subsim-classic")
	rules.Title, rules.MaxTurns = r.Settings.Title, 0
	for _, line := range r.Start[0] {
		if strings.HasPrefix(line, "V|") {
			_, err := rules.Set(line)
			require.NoError(t, err)
		}
	}
	b := newBout(t, rules, len(r.Players))
	for seat, player := range r.Players {
		b.say(seat, player.Join)
	}
	for seat, want := range r.Start {
		require.Equal(t, want, b.take(seat, len(want)))
	}
	counter := regexp.MustCompile(`surface_remain=\d+`)
	for i, turn := range r.Turns {
		for seat, lines := range turn.Sent {
			b.say(seat, lines...)
		}
		for seat, want := range turn.Received {
			got := b.take(seat, len(want))
			for j := range got {
				if !strings.HasPrefix(r.Name, "repaired") { // the original prints "true" for the counter
					got[j] = counter.ReplaceAllString(got[j], "surface_remain=true")
				}
			}
			require.ElementsMatch(t, want, got, "turn %d, seat %d, after %q", i+1, seat, turn.Sent)
		}
	}
	for seat := range r.Players {
		require.Empty(t, b.inboxes[seat])
	}
}
