package subsim_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A scenario is data. Spaces part the players or lines, and each turn gives all players' lines, parted by slashes.
// In a line, t stands for the turn.
type scenario struct {
	name, settings, starts string
	turns                  []string
	// classic and published are what the first player hears from the last turn on, without any I line unless they have one.
	// If published is empty, the leagues agree.
	classic, published string
}

func (s scenario) check(t *testing.T) {
	for league, want := range map[string]string{"subsim-classic": s.classic, "subsim": s.published} {
		if want == "" {
			want = s.classic
		}
		starts := strings.Fields(s.starts)
		b := newBout(t, rulesOf(t, league, strings.Fields(s.settings)...), len(starts))
		for seat, start := range starts {
			b.say(seat, fmt.Sprintf("J|P%d|%s", seat, start))
		}
		for _, turn := range s.turns {
			b.inboxes[0] = nil
			for seat, lines := range strings.Split(strings.ReplaceAll(turn, "|t|", fmt.Sprintf("|%d|", b.Turn())), "/") {
				b.say(seat, strings.Fields(lines)...)
			}
		}
		heard := slices.DeleteFunc(b.inboxes[0], func(line string) bool { return strings.HasPrefix(line, "I|") && !strings.Contains(want, "I|") })
		assert.Equal(t, want, strings.Join(heard, ", "), "%s, in %s", s.name, league)
	}
}

const (
	torpedoes = "S|t|0|Torpedo|Torpedo"
	sonar     = "S|t|0|Sonar|Sonar"
	engine    = "S|t|0|Sprint|Sprint"
	ping      = "P|t|0"
	both      = torpedoes + "/" + torpedoes
)

func TestWhereThePublishedRulesDiffer(t *testing.T) {
	for _, s := range []scenario{
		{"the first invalid line", "", "1|1 9|9", []string{"X|t|0/" + sonar},
			"Invalid command type: X", "Invalid command type: X, H|1|0, B|2"},
		{"the second error", "", "1|1 9|9", []string{"P|t|7 M|t|0|N|Mine/" + sonar},
			"Invalid sub ID: 7", "Invalid sub ID: 7, H|1|0, Illegal move command"},
		{"an illegal command", "", "1|1 9|9", []string{"M|t|0|N|Mine/" + sonar},
			"H|1|0, B|2, Illegal move command", "H|1|0, Illegal move command, B|2"},
		{"an unknown word", "", "1|1 9|9", []string{"M|t|0|Q|Mine/" + sonar},
			"Invalid direction: Q", "H|1|0, Invalid direction: Q, B|2"},
		{"a removed player, and the last afloat", "", "1|1 9|9", []string{sonar + "/X X"},
			"H|1|0, F|1|1|finished, P|P0|1", "H|1|0, F|2|1|finished, P|P0|0, P|P1|0"},
		{"a removed player's points", "", "1|1 4|1", []string{both, both, sonar + "/F|t|0|1|1", sonar + "/X X"},
			"H|4|0, F|1|4|finished, P|P0|1", "H|4|0, F|2|4|finished, P|P0|0, P|P1|0"},
		{"pings", "", "1|1 3|1 20|20", []string{sonar + "/" + sonar + "/" + sonar, torpedoes + "/" + ping + "/" + ping},
			"S|2|0|2, H|2|0, B|3", "S|2|2, H|2|0, B|3"},
		{"a far sprint", "", "1|1 19|19", []string{sonar + "/" + engine, sonar + "/" + engine, sonar + "/R|t|0|N|2"},
			"H|3|0, B|4", "R|3|1, H|3|0, B|4"},
		{"a near sprint", "", "1|1 5|3", []string{sonar + "/" + engine, sonar + "/" + engine, sonar + "/R|t|0|N|2"},
			"R|3|0|1, H|3|0, B|4", "R|3|1, H|3|0, B|4"},
		{"ranges with no charge", "", "1|1 2|1", []string{ping + "/" + sonar},
			"I|1|0|1|1|1|shields=3, H|1|0, B|2", "S|1|1, O|1|2|1|100, I|1|0|1|1|1|shields=3|sonar_range=1|sprint_range=1, H|1|0, B|2"},
		{"a submarine in the way", "", "1|1 2|1 4|1", []string{both + "/" + sonar, both + "/" + sonar, "F|t|0|4|1/" + sonar + "/" + sonar},
			"H|3|0, B|4", "D|3|4|1|1, T|3|4|1|2, H|3|2, B|4"},
		{"an obstacle in the way", "Obstacle|2|1", "1|1 4|1", []string{both, both, "F|t|0|4|1/" + sonar}, "H|3|0, B|4", ""},
	} {
		s.check(t)
	}
}

func TestTheOriginalsDefectsAreMended(t *testing.T) {
	const frail, melts = "SubMaxShields|0|1", "S|t|0|None|None"
	for _, s := range []scenario{
		{"two lethal shots are both fired", frail, "1|1 4|1", []string{both, both, "F|t|0|4|1/F|t|0|1|1"},
			"D|3|1|1|1, D|3|4|1|1, T|3|4|1|2, H|3|2, F|2|3|finished, P|P0|2, P|P1|2", ""},
		{"a surfaced submarine evades sonar", "", "1|1 3|1", []string{sonar + "/U|t|0", ping},
			"H|2|0, B|3", "S|2|1, H|2|0, B|3"},
		{"turns with no active submarine pass", "", "1|1 9|9", []string{"U|t|0/U|t|0"}, "H|1|0, B|2, H|2|0, B|3, H|3|0, B|4", ""},
		{"a charge is capped", "SubMaxTorpedoCharge|0|3", "1|1 9|9", []string{both, both},
			"I|2|0|1|1|1|shields=3|torpedo_range=2|max_torpedo=1|reactor_damage=1, H|2|0, B|3",
			"I|2|0|1|1|1|shields=3|sonar_range=1|sprint_range=1|torpedo_range=2|max_torpedo=1|reactor_damage=1, H|2|0, B|3"},
		{"a wrong turn is invalid", "", "1|1 9|9", []string{"P|7|0"}, "Invalid turn number: 7", ""},
		{"the game ends though the winner has two submarines", "SubsPerPlayer|2 SubMaxReactorDamage|0|2 SubMaxReactorDamage|1|2", "1|1|2|2 9|9|9|9",
			[]string{sonar + " S|t|1|Mine|Mine/" + melts + " S|t|1|None|None"}, "D|1|9|9|2, D|1|9|9|2, H|1|0, F|2|1|finished, P|P0|0, P|P1|0", ""},
		{"mines laid together on one square make one blast", "SubMaxMineCharge|0|0", "1|1 3|1", []string{"D|t|0|E/D|t|0|W"},
			"D|1|2|1|1, M|1|2|1|1, H|1|1, B|2", ""},
	} {
		s.check(t)
	}
}

func TestJoining(t *testing.T) {
	lobby, err := rulesOf(t, "subsim", "Obstacle|2|2", "SubsPerPlayer|2", "SubStartLocation|1|5|5").Open(0)
	assert.NoError(t, err)
	for line, want := range map[string]string{
		"J | Ada | 1 | 1 | 2 |\t2": "", "J": "protocol error", "P|1|0": "protocol error", "J|A|1|1|1|1": "invalid name",
		"J|1st": "invalid name", "J|a(b": "invalid name", "J|SERVER": "invalid name", "J|a\x1bb": "invalid name", "J|abcdefghijklm": "name too long",
		"J|bO|1|1|1|1": "name in use", "J|Ada|1|1": "Missing or invalid coordinates for sub ID 1", "J|Ada|21|1": "Missing or invalid coordinates for sub ID 0",
		"J|Ada|2|2|1|1": "Coordinate 2|2 is blocked", "J|Ada|1|1|1|1|": "Incorrect number of submarine coordinate values",
	} {
		_, refusal := lobby.Admit(line, []string{"Bo"})
		assert.Equal(t, want, refusal, line)
	}
}

func TestOnlyThePublishedRulesTakeABareJoin(t *testing.T) {
	for league, want := range map[string]string{"subsim": "", "subsim-classic": "Missing or invalid coordinates for sub ID 0"} {
		lobby, err := rulesOf(t, league, "SubStartLocation|0|5|5").Open(0)
		assert.NoError(t, err)
		_, refusal := lobby.Admit("J|Ada", nil)
		assert.Equal(t, want, refusal)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		"V|Depth|1": `unknown setting "Depth"`, "MapSize|9|10": "from 10 to 200", "MapSize|10": "needs 2 numbers", "MaxTurns|99": "from 100 to",
		"SubSize|0": "expected the name, a submarine's ID and the value", "SubSize|1|75": `there is no submarine "1"`,
		"MinPlayers|3 MaxPlayers|2": "max_players: must be at least", "Obstacle|21|1": "is no square of the map", "Obstacle|1|1 Obstacle|1|1": "listed twice",
		"Obstacle|1|1 SubStartLocation|0|1|1": "off the map, or an obstacle",
	} {
		rules, problems := rulesOf(t, "subsim"), ""
		for setting := range strings.FieldsSeq(settings) {
			_, err := rules.Set(setting)
			problems += fmt.Sprint(err)
		}
		assert.Contains(t, problems+fmt.Sprint(rules.Validate()), want)
	}
}

func TestFaultsAndAborts(t *testing.T) {
	b := newBout(t, rulesOf(t, "subsim"), 3)
	for seat := range 3 {
		b.say(seat, "J|Same|5|5")
	}
	b.say(2, "P|1|0")
	b.deliver(b.Forfeit(game.Fault{Seat: 2, Kind: game.Crash}).Send)
	assert.Equal(t, []int{0, 1}, b.Waiting())
	b.deliver(b.Forfeit(game.Fault{Kind: game.Aborted}).Send)
	assert.Equal(t, []string{"F|3|1|aborted", "P|Same|0", "P|Same|0", "P|Same|0"}, b.inboxes[0][len(b.inboxes[0])-4:])
	result := b.Result()
	assert.Equal(t, []any{game.Aborted, []int{0, 0, -1}, 1}, []any{result.Cause, result.Scores, len(result.Faults)})
}
