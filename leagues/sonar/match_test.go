package sonar

import (
	"bufio"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/game"
)

// staged is a game on a sea of size 16 with fleets of the test's own: submarines are parted by commas, each a heading and cells.
func staged(t *testing.T, rules Rules, fleets ...string) *match {
	rules.Size, rules.Ships = 16, 1
	g, err := rules.NewGame(game.Setup{Seats: len(fleets)})
	require.NoError(t, err)
	m := g.(*match)
	m.subs = nil
	for seat, fleet := range fleets {
		for text := range strings.SplitSeq(fleet, ", ") {
			name, cells, _ := strings.Cut(text, " ")
			heading, err := ParseHeading(name)
			require.NoError(t, err)
			sub := Sub{Heading: heading, Cells: cellsOf(t, m.sea, cells)}
			sub.Damaged = make([]bool, len(sub.Cells))
			m.subs = append(m.subs, &vessel{sub, seat, len(m.subs)})
		}
	}
	return m
}

// inputs plays moves, and returns what each was followed by.
func inputs(m *match, moves ...string) (all []string) {
	for _, move := range moves {
		text := ""
		for _, message := range m.Answer(m.seat, move).Send {
			text += message.Text
		}
		all = append(all, text)
	}
	return all
}

const two, other = "E a11 a10, E c11 c10", "E k11 k10, W m20 m21"

func TestAGame(t *testing.T) {
	m := staged(t, Rules{}, two, other)
	assert.Equal(t, []game.Message{{Seat: 0, Text: "16 2 0 0\n"}, {Seat: 1, Text: "16 2 1 0\n"}, {Seat: 0, Text: "1 1 2 0\nE a11,a10\nE c11,c10\n"}}, m.Start())
	assert.Equal(t, []string{
		// The shot falls after the step, and the damage sails on.
		"2 2 2 1\nE k12*,k11\nW m19,m20\n1 0 k12=HIT NA AIMED\n",
		"3 2 2 2\nE a13,a12\nE c13,c12\n1 0 k12=HIT k12 AIMED\n2 1 k15=2,e13=2 k13 AIMED\n",
		// A sunk submarine is gone at once: from the readings, and from the allowance.
		"4 1 1 2\nW m17,m18\n2 1 k15=2,e13=2 NA AIMED\n3 0 k13=SUNK,k14=5 NA AIMED\n",
		"5 2 2 2\nE a15,a14\nE c15,c14\n3 0 k13=SUNK,k14=5 NA AIMED\n4 1 m16=HIT m16 AIMED\n", "",
	}, inputs(m, "K12", " k15 , e13", "k13,k14", "m16", "m15,m16"))
	result := m.Result()
	assert.Equal(t, []any{game.Sunk, 5, []int{4, 0}, 1}, []any{result.Cause, result.Turn, result.Scores, result.Counters[1]["own_hits"]})
}

func TestOptions(t *testing.T) {
	assert.Equal(t, "3 1 2 2\nE a13,a12\nE c13,c12\n1 0 k12=HIT NA AIMED\n2 1 k15=2 NA AIMED\n",
		inputs(staged(t, Rules{OneShot: true, HideHits: true}, two, other), "k12", "k15")[1])
	for players, ships := range map[int]int{2: 6, 3: 4, 4: 3} {
		g, err := (&Rules{Size: 16}).NewGame(game.Setup{Seats: players})
		require.NoError(t, err)
		assert.Len(t, g.(*match).subs, players*ships)
		assert.Equal(t, ships/2, g.(*match).allowance(), "the opening is halved")
	}
	assert.ErrorContains(t, (&Rules{Size: 5}).Validate(), "size: must be even")
}

func TestEndings(t *testing.T) {
	m := staged(t, Rules{MaxTurns: 1}, two, other)
	inputs(m, "k12")
	assert.Equal(t, []any{game.TurnLimit, []int{4, 3}}, []any{m.Result().Cause, m.Result().Scores})

	m = staged(t, Rules{}, "E a11 a10", "E k11 k10, E m11 m10")
	inputs(m, "a12", "m13,m12", "k14", "k14")
	assert.Equal(t, []int{1, 0}, m.Result().Scores, "a player can sink their own last")

	m = staged(t, Rules{}, "E a11 a10", "E k11 k10, E m11 m10")
	inputs(m, "k12", "a13,a12")
	assert.Equal(t, []any{game.Sunk, []int{0, 3}}, []any{m.Result().Cause, m.Result().Scores})
}

func TestABadMovePutsOnlyItsPlayerOut(t *testing.T) {
	for move, want := range map[string]string{
		"": "a player must fire", "a7": "row a has the columns 8 to 39", "q9": "expected a row from a to p", "a9,": "is no cell",
		"a9 a10": "is no cell", "a9,a10": "that is 2 shots, and this turn has 1", "random,a9": "is no cell", "a+9": "is no cell", "a 9": "commas go between",
	} {
		m := staged(t, Rules{}, "E a11 a10", "E k11 k10", "E m11 m10")
		after := inputs(m, move, "k12", "k13")
		assert.Equal(t, "2 1 1 1\nE k12,k11\n1 0 OUT NA AIMED\n", after[0])
		assert.True(t, strings.HasPrefix(after[2], "4 1 1 2\nE k14,k13*\n"), "the seat is skipped: %s", after[2])
		assert.Contains(t, m.faults[0].Text, want)
	}
}

func TestRandomFiresEveryShotAndSparesOnesOwn(t *testing.T) {
	for seed := range int64(30) {
		g, err := (&Rules{Size: 8, Ships: 2, MaxTurns: 300}).NewGame(game.Setup{Seats: 3, Seed: seed})
		require.NoError(t, err)
		for m := g.(*match); len(m.Waiting()) > 0; {
			counters, shots := m.players[m.seat].counters, m.allowance()
			shots += counters["shots"]
			m.Answer(m.seat, "Random")
			require.Equal(t, []int{shots, 0}, []int{counters["shots"], counters["own_hits"]})
		}
	}
}

// Two games that differ only in what seat 0 may not know must give it the same input.
func TestAPlayerLearnsOnlyWhatTheRulesAllow(t *testing.T) {
	heard := func(rules Rules, fleets ...string) string {
		return inputs(staged(t, rules, append([]string{"E a18 a17"}, fleets...)...), "k12", "b20", "c20")[2]
	}
	// Whose submarine was hit, how long it is, how many there are, and where the others sail.
	assert.Equal(t, heard(Rules{}, "E k11 k10", "E h30 h29"), heard(Rules{}, "W i34 i35", "E k11 k10 k9 k8, E h30 h29"))
	// With hits hidden, even which way it went.
	assert.Equal(t, heard(Rules{HideHits: true}, "E k11 k10", "E h30 h29"), heard(Rules{HideHits: true}, "W k13 k14", "E h30 h29"))
	assert.NotEqual(t, heard(Rules{}, "E k11 k10", "E h30 h29"), heard(Rules{}, "W k13 k14", "E h30 h29"))
}

func TestASightReadsBackAsItWasWritten(t *testing.T) {
	m := staged(t, Rules{}, two, other, "E f20 f19")
	for _, text := range slices.DeleteFunc(inputs(m, "k12", "a13", "", "random", "k14,k15"), func(s string) bool { return s == "" }) {
		sight, err := m.sea.ReadSight(bufio.NewReader(strings.NewReader(text)))
		require.NoError(t, err)
		assert.Equal(t, text, m.sea.format(sight))
	}
}
