package games

import (
	"encoding/xml"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/show/rulebook"
)

func loadWith(name string, settings ...string) (*leagues.League, error) {
	var overrides leagues.Overrides
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		overrides.Set = append(overrides.Set, leagues.Override{Key: key, Value: value})
	}
	return leagues.Load(name, overrides)
}

func mustLoad(t *testing.T, name string, settings ...string) *leagues.League {
	league, err := loadWith(name, settings...)
	require.NoError(t, err)
	return league
}

func mustWrite(t *testing.T, league, below *leagues.League) rulebook.Book {
	book, err := Rulebook(league, below)
	require.NoError(t, err)
	return book
}

func textOf(book rulebook.Book) string {
	texts := []string{book.Summary, book.Caption}
	for _, section := range book.Sections {
		texts = append(texts, section.Markdown)
	}
	return strings.Join(texts, "\n")
}

func isPlayable(league *leagues.League) bool {
	fewest, _ := league.Rules.Seats()
	_, err := league.Rules.NewGame(game.Setup{Seats: fewest})
	return err == nil
}

// checkBook holds a book to what a page relies on.
func checkBook(t *testing.T, book rulebook.Book) {
	assert.NotEmpty(t, book.Game)
	assert.NotEmpty(t, book.Summary)
	assert.NotEmpty(t, book.Caption)
	assert.NotNil(t, book.Changes)

	var ids []string
	for _, section := range book.Sections {
		assert.NotContains(t, ids, section.ID)
		ids = append(ids, section.ID)
		assert.Regexp(t, `^[A-Z][a-z ]+$`, section.Title)
	}
	assert.Subset(t, ids, []string{"protocol", "limits"})

	text := textOf(book) + strings.Join(book.Changes, "\n")
	slips := regexp.MustCompile(`(?m)^(#|##|####) |%!|<no value>|\{\{|^(Illegal|Invalid) ` +
		`|(^|\s)1 (lives|charges|steps|cells|turns|orders|shots|submarines|errors|obstacles|points)\b`)
	assert.Empty(t, slips.FindAllString(text, -1))
	assert.Contains(t, text, "You print:")

	var root struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		ViewBox string   `xml:"viewBox,attr"`
		Role    string   `xml:"role,attr"`
		Label   string   `xml:"aria-label,attr"`
	}
	require.NoError(t, xml.Unmarshal([]byte(book.Picture), &root))
	assert.NotEmpty(t, root.ViewBox)
	assert.NotEmpty(t, root.Label)
	assert.Equal(t, "img", root.Role)
	for _, forbidden := range []string{"style", "script", " id=", "href", "NaN", "%!"} {
		assert.False(t, strings.Contains(book.Picture, forbidden), "the picture has %q", forbidden)
	}
}

func TestEveryBuiltinLeagueHasARulebook(t *testing.T) {
	for _, builtin := range leagues.Builtins() {
		t.Run(builtin.Name, func(t *testing.T) {
			league := mustLoad(t, builtin.Name)
			book := mustWrite(t, league, nil)
			checkBook(t, book)
			assert.Empty(t, book.Changes)

			renamed := mustLoad(t, builtin.Name, "name=other")
			assert.Equal(t, book, mustWrite(t, renamed, league), "only a league's values may matter")
		})
	}
}

func TestARulebookFollowsEveryKey(t *testing.T) {
	for _, entry := range All() {
		base := mustLoad(t, entry.DefaultLeague)
		baseBook := mustWrite(t, base, nil)
		valuesByKey := map[string][]string{}
		otherValues(valuesByKey, "rules", reflect.ValueOf(base.Rules))
		otherValues(valuesByKey, "time", reflect.ValueOf(base.Time))

		for key, values := range valuesByKey {
			t.Run(entry.Name+"/"+key, func(t *testing.T) {
				t.Parallel()
				tried := 0
				for _, value := range values {
					changed, err := loadWith(entry.DefaultLeague, key+"="+value)
					if err != nil || !isPlayable(changed) {
						continue
					}
					tried++
					book := mustWrite(t, changed, base)
					checkBook(t, book)
					assert.False(t, reflect.DeepEqual(baseBook.Sections, book.Sections), "the sections ignore %s", value)
					assert.NotEmpty(t, book.Changes, "on the way to %s", value)
					assert.NotEmpty(t, mustWrite(t, base, changed).Changes, "on the way back from %s", value)
				}
				assert.NotZero(t, tried, "no other legal value is known; add one to sampleValues")
			})
		}
	}
}

func TestARulebookOffersOnlyWhatItsLeagueHas(t *testing.T) {
	cases := []struct {
		league   string
		settings []string
		absent   []string
	}{
		{league: "wood2", absent: []string{"SONAR", "sonar", "SILENCE", "silent", "MINE", "TRIGGER", " mine"}},
		{league: "wood1", absent: []string{"MINE", "TRIGGER", " mine"}},
		{
			league:   "bronze",
			settings: []string{"rules.orders=MOVE,SURFACE"},
			absent:   []string{"TORPEDO", "torpedo", "SONAR", "SILENCE", "MINE", "MSG", "charge"},
		},
		{league: "subsim", settings: []string{"rules.sub.mines=0"}, absent: []string{"D|t|id", "`Mine`"}},
		{league: "subsim", settings: []string{"rules.sub.torpedoes=0"}, absent: []string{"F|t|id", "Torpedo|"}},
		{league: "subsim", settings: []string{"rules.sub.max_torpedo_charge=1"}, absent: []string{"F|t|id"}},
		{league: "subsim", settings: []string{"rules.sub.max_sprint_charge=2"}, absent: []string{"R|t|id|direction"}},
		{league: "subsim-legacy", absent: []string{"R|t|id|count", "R|t|count"}},
		{league: "sonar", settings: []string{"time.clock=none"}, absent: []string{" ms", "is late"}},
	}
	for _, c := range cases {
		text := textOf(mustWrite(t, mustLoad(t, c.league, c.settings...), nil))
		for _, word := range c.absent {
			assert.False(t, strings.Contains(text, word), "%s %v has %q", c.league, c.settings, word)
		}
	}
}

func TestRulebooksOfUnusualLeagues(t *testing.T) {
	for _, settings := range [][]string{
		{"bronze", "rules.life=1", "rules.torpedo.charges=0", "rules.torpedo.range=224"},
		{"sonar", "rules.size=4", "rules.ships=1"},
		{"sonar", "rules.size=4", "rules.ships=2", "rules.max_turns=1"},
		{"subsim-classic", "rules.width=10", "rules.height=10", "rules.random_obstacles=25", "rules.subs_per_player=20"},
		{"subsim-classic", "rules.sub.max_sonar_charge=0", "rules.sub.max_reactor_damage=0", "rules.sub.max_shields=0"},
		{"subsim", "rules.subs_per_player=2", "rules.per_sub=SubStartLocation|1|5|5,SubTorpedoCount|0|0"},
	} {
		checkBook(t, mustWrite(t, mustLoad(t, settings[0], settings[1:]...), nil))
	}
}

func TestChangesAreInPlainWords(t *testing.T) {
	below := mustLoad(t, "wood2", "rules.life=1", "time.turn_ms=100")
	league := mustLoad(t, "wood1", "rules.orders=MOVE,SURFACE,SONAR,MSG")
	assert.Equal(t, []string{
		"TORPEDO is gone, and using it or charging it loses the game.",
		"New order: SONAR tells you whether your opponent is in a sector. It needs 4 charges.",
		"Submarines start with 6 lives, not 1.",
		"Each turn after your first answer may take 50 ms, not 100.",
	}, mustWrite(t, league, below).Changes)
}

func TestADifferenceThatNoBotMeetsIsNoChange(t *testing.T) {
	assert.Empty(t, mustWrite(t, mustLoad(t, "sonar", "rules.ships=6"), mustLoad(t, "sonar")).Changes)
	assert.Empty(t, mustWrite(t, mustLoad(t, "wood2", "rules.sonar.charges=2"), mustLoad(t, "wood2")).Changes)
}

func TestLeaguesOfTwoGamesAreNotCompared(t *testing.T) {
	_, err := Rulebook(mustLoad(t, "sonar"), mustLoad(t, "wood2"))
	assert.EqualError(t, err, "a league of sonar cannot follow one of ocean")
}

// TestARulebooksExampleReplays plays what the example prints, as a student would copy it, against its opponent.
func TestARulebooksExampleReplays(t *testing.T) {
	league := mustLoad(t, "wood2")
	text := textOf(mustWrite(t, league, nil))
	printed := regexp.MustCompile("You print:\n\n```\n(.*)\n").FindAllStringSubmatch(text, -1)
	require.Len(t, printed, 5)
	state, err := league.Rules.NewGame(game.Setup{Seats: 2, Seed: 5})
	require.NoError(t, err)
	for i, reply := range []string{"12 7", "MOVE W", "MOVE W", "MOVE W", "SURFACE"} {
		assert.Empty(t, state.Answer(0, printed[i][1]).Warnings)
		sent := state.Answer(1, reply).Send
		require.Len(t, sent, 1)
		assert.Contains(t, text, "You read:\n\n```\n"+sent[0].Text)
	}
}
