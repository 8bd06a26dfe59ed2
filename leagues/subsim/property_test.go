package subsim_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// anyCommand is mostly sound, and aims near the submarine, so that much happens at once.
func anyCommand(random *rand.Rand, turn, id, x, y int) string {
	way := func() string { return string("NESW"[random.IntN(4)]) }
	equipment := func() string {
		return []string{"Sonar", "Torpedo", "Torpedo", "Sprint", "Sprint", "Mine", "None"}[random.IntN(7)]
	}
	kinds := []string{
		"S|" + equipment() + "|" + equipment(), "S|Sprint|Torpedo", "M|" + way() + "|" + equipment(), "M|" + way() + "|Mine", "R|" + way() + "|2",
		"D|" + way(), "D|" + way(), fmt.Sprintf("F|%d|%d", max(x+random.IntN(3)-1, 1), max(y+random.IntN(3)-1, 1)), "U", "P",
	}
	kind := kinds[random.IntN(len(kinds))]
	if random.IntN(400) == 0 {
		kind = "X"
	}
	return fmt.Sprintf("%s|%d|%d%s", kind[:1], turn, id, kind[1:])
}

// transcripts plays a seed's crowded game. Arrival shuffles the seats, each player's lines, and whose line comes next.
func transcripts(t *testing.T, league string, seed uint64, arrival *rand.Rand) (heard [4][]string, scores [4]int) {
	const subs = 3
	settings := []string{"MapSize|12|12", "MaxTurns|100", "Obstacle|9|6", fmt.Sprint("SubsPerPlayer|", subs)}
	for id := range subs {
		settings = append(settings, fmt.Sprintf("SubMaxMineCharge|%d|%d", id, id), fmt.Sprintf("SubMaxReactorDamage|%d|%d", id, 2+2*id), fmt.Sprintf("SubMaxShields|%d|9", id))
	}
	b, seatOf := newBout(t, rulesOf(t, league, settings...), len(heard)), arrival.Perm(len(heard))
	random := rand.New(rand.NewPCG(seed, 0))
	for len(b.Waiting()) > 0 {
		type entry struct {
			seat int
			line string
		}
		var queue []entry
		for player, seat := range seatOf {
			line := fmt.Sprint("J|P", player)
			for id := range subs {
				var turn, x, y, active int
				for _, info := range b.inboxes[seat] {
					_, _ = fmt.Sscanf(info, "I|%d|"+fmt.Sprint(id)+"|%d|%d|%d", &turn, &x, &y, &active) // most lines are others
				}
				if line += fmt.Sprintf("|%d|%d", 5+random.IntN(4), 5+random.IntN(4)); active == 1 && b.Playing(seat) {
					queue = append(queue, entry{seat, anyCommand(random, b.Turn(), id, x, y)})
				}
			}
			if b.Turn() == 0 {
				queue = append(queue, entry{seat, line})
			}
			heard[player] = append(heard[player], b.take(seat, 1<<30)...)
		}
		arrival.Shuffle(len(queue), func(i, j int) { queue[i], queue[j] = queue[j], queue[i] })
		for _, e := range queue {
			b.say(e.seat, e.line)
		}
	}
	for player, seat := range seatOf {
		last := b.inboxes[seat]
		if i := slices.IndexFunc(last, func(line string) bool { return strings.HasPrefix(line, "P|") }); i >= 0 {
			slices.Sort(last[i:]) // these alone come in seat order
		}
		heard[player], scores[player] = append(heard[player], last...), b.Result().Scores[seat]
	}
	return heard, scores
}

func TestNeitherArrivalNorSeatsChangeAnything(t *testing.T) {
	kinds := map[string]int{}
	for _, league := range []string{"subsim", "subsim-classic"} {
		for seed := range uint64(120) {
			arrival := rand.New(rand.NewPCG(seed, 1))
			heard, scores := transcripts(t, league, seed, arrival)
			again, scoresAgain := transcripts(t, league, seed, arrival)
			require.Equal(t, scores, scoresAgain, "%s, seed %d", league, seed)
			for player := range heard {
				if !slices.ContainsFunc(heard[player], func(line string) bool { return strings.HasPrefix(line, "Invalid") }) {
					require.Equal(t, heard[player], again[player], "%s, seed %d", league, seed)
				}
				for _, line := range heard[player] {
					kinds[line[:2]]++
				}
			}
		}
	}
	for _, kind := range []string{"D|", "S|", "R|", "O|", "T|", "M|", "Il", "In"} {
		require.Greater(t, kinds[kind], 20, "the games must be eventful: %s", kind)
	}
}

func FuzzLines(f *testing.F) {
	f.Add("J|Ada|1|1\nJ|Bo|2|1\nS|1|0|Sonar|None\nM|1|0|W|Mine\nF|2|0|1|1\nR|2|0|E|2")
	f.Fuzz(func(t *testing.T, text string) {
		for _, league := range []string{"subsim", "subsim-classic"} {
			b := newBout(t, rulesOf(t, league), 2)
			for i, line := range strings.Split(text, "\n") {
				b.say(i%2, line)
			}
			for _, line := range slices.Concat(b.inboxes...) {
				require.Less(t, len(line), 4096)
			}
		}
	})
}
