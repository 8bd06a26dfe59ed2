package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/replays"
)

func (b *browser) attributes(selector, name string) []string {
	return evaluate[[]string](b, fmt.Sprintf("[...document.querySelectorAll(`#board %s`)].map(e => e.getAttribute(%q))", selector, name))
}

// inputOf returns the lines that a seat read before its first answer of a turn.
func inputOf(t *testing.T, replay *replays.Replay, seat, turn int) []string {
	inputs, err := replay.Inputs()
	require.NoError(t, err)
	i := slices.IndexFunc(replay.Turns, func(entry replays.Turn) bool { return entry.Seat == seat && entry.Turn == turn })
	if i < 0 {
		return nil
	}
	return strings.Split(strings.TrimSpace(inputs[i]), "\n")
}

// What a seat's view draws is held against what that seat was sent.
func TestSubSimIsDrawnAsEachSeatKnewIt(t *testing.T) {
	t.Parallel()
	const path = "../replays/examples/subsim.json"
	replay, err := replays.ReadFile(path)
	require.NoError(t, err)
	b, contacts := newBrowser(t), 0
	b.open(exported(t, path) + "#seat=1")
	for turn := range min(replay.Result.Turn, 80) {
		lines := inputOf(t, replay, 1, turn+1)
		if lines == nil {
			continue
		}
		b.scrubTo(turn)
		want := map[string][]string{}
		for _, line := range lines {
			switch f := strings.Split(line, "|"); {
			case len(f) < 4 || f[1] != fmt.Sprint(turn):
			case f[0] == "I" && !strings.Contains(line, "dead"):
				want["I"] = append(want["I"], f[3]+"|"+f[4])
			case f[0] == "D" || (f[0] == "O" && len(f[4]) < 9):
				want[f[0]] = append(want[f[0]], f[2]+"|"+f[3])
			}
		}
		assert.ElementsMatch(t, want["I"], b.attributes(".vessel", "data-at"), "turn %d", turn)
		assert.ElementsMatch(t, want["D"], b.attributes("[data-effect=blast] g", "data-at"), "turn %d", turn)
		assert.ElementsMatch(t, want["O"], b.attributes(`.heard[opacity="1"]`, "data-at"), "turn %d", turn)
		contacts += len(want["O"])
	}
	assert.Positive(t, contacts)
	assert.Contains(t, b.text(".player.seat-0"), "Hidden from this seat")
	b.scrubTo(0)
	b.click("#views button")
	assert.Len(t, b.attributes(".vessel", "data-at"), 2*len(replay.Players))
}

func TestTheLargestSubSimMapCanBeZoomed(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "big.json")
	b := newBrowser(t)
	referee(t, slices.Concat([]string{"play", "--league=subsim", "--clock=none", "--seed=1", "--replay", path, "--set=rules.width=200", "--set=rules.height=200",
		"--set=rules.random_obstacles=3000", "--set=rules.subs_per_player=8", "--set=rules.max_turns=100"}, slices.Repeat([]string{"boss:subsim"}, 6))...)
	page := exported(t, path) + "#turn=100"
	b.checkLayouts(map[string]string{"subsim-large": page})
	assert.Equal(t, []string{"0.5 0.5 200 200"}, b.attributes("svg", "viewBox"))
	b.click("#board")
	assert.Regexp(t, `^\S+ \S+ 28\.5\d+ 28\.5\d+$`, b.attributes("svg", "viewBox")[0])
}

func TestSonarIsDrawnAsEachSeatKnewIt(t *testing.T) {
	t.Parallel()
	const path = "../replays/examples/sonar.json"
	replay, err := replays.ReadFile(path)
	require.NoError(t, err)
	b, wounds := newBrowser(t), 0
	b.open(exported(t, path) + "#seat=1")
	for turn := 1; turn < replay.Result.Turn; turn++ {
		lines := inputOf(t, replay, 1, turn+1)
		if lines == nil {
			continue
		}
		b.scrubTo(turn)
		var subs, shots []string
		for _, line := range lines {
			if f := strings.Fields(line); len(f) == 2 {
				subs = append(subs, strings.NewReplacer(",", " ", "*", "").Replace(f[1]))
			}
		}
		report := strings.Fields(lines[len(lines)-1])
		for shot := range strings.SplitSeq(report[2], ",") {
			shots = append(shots, shot[:strings.IndexByte(shot, '=')])
		}
		damaged := slices.DeleteFunc(strings.Split(report[3], ","), func(name string) bool { return name == "NA" })
		assert.Equal(t, subs, b.attributes(".vessel", "data-cells"), "turn %d", turn)
		assert.Equal(t, shots, b.attributes("[data-shot]", "data-shot"), "turn %d", turn)
		assert.Equal(t, damaged, b.attributes("[data-wound]", "data-wound"), "turn %d", turn)
		wounds += len(damaged)
	}
	assert.Positive(t, wounds)
	b.scrubTo(0)
	b.click("#views button")
	assert.Len(t, b.attributes(".vessel", "data-cells"), 12)
}
