package needs

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/run/frozen"
)

func pairOf(t *testing.T, leagueName string, bots ...Bot) Pair {
	league, err := leagues.Load(leagueName, leagues.Overrides{})
	require.NoError(t, err)
	text, err := Encode(league, [2]Bot(append(bots, Bot{}, Bot{})))
	require.NoError(t, err)
	pair, err := Decode(text)
	require.NoError(t, err)
	return pair
}

func TestABotsNeedsFollowFromWhatItStarts(t *testing.T) {
	t.Setenv("PERISCOPE_CACHE", t.TempDir())
	files := map[string]frozen.File{
		"bot.c":  {Content: []byte("int main() {}")},
		"script": {Content: []byte("#!/usr/bin/env -S A=1 tclsh -x\n")},
		"built":  {Content: []byte("\x7fELF")},
	}
	for program, want := range map[string]Bot{
		"{frozen}/bot.c":  {Language: "c"},
		"{frozen}/script": {Program: "tclsh"},
		"{frozen}/built":  {System: thisSystem},
		"java":            {Program: "java"},
	} {
		got, err := OfBot(t.Context(), &frozen.Bot{Recipe: frozen.Recipe{Args: []string{program}}, Files: files})
		require.NoError(t, err)
		assert.Equal(t, want, got, program)
	}
}

func TestAHostNamesWhatItLacks(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for lack, needs := range map[string]Bot{
		"a sandbox":         {Sandbox: true},
		"--trusted":         {Network: true},
		"the system plan9":  {System: "plan9/386"},
		"the tools for c":   {Language: "c"},
		"the tools for apl": {Language: "apl"},
		"the program tclsh": {Program: "tclsh"},
	} {
		assert.Contains(t, Host{}.Lacks(pairOf(t, "wood2", needs)), lack)
	}

	pair := pairOf(t, "wood2", Bot{IsBoss: true}, Bot{System: thisSystem, Sandbox: true})
	host := Host{HasSandbox: true}
	assert.Empty(t, host.Lacks(pair))
	pair.BossRevision = 99
	assert.Equal(t, "revision 99 of the bosses", host.Lacks(pair))
	pair.Revision = 98
	assert.Contains(t, host.Lacks(pair), "revision 98 of the game")
}

func TestALeagueIsCheckedAsItArrives(t *testing.T) {
	for _, builtin := range leagues.Builtins() {
		league, err := pairOf(t, builtin.Name).Rules()
		require.NoError(t, err)
		assert.Equal(t, builtin.Name, league.Name)
	}
	pair := pairOf(t, "wood2")
	pair.League = bytes.Replace(pair.League, []byte(`"turn_ms":50`), []byte(`"turn_ms":-1`), 1)
	_, err := pair.Rules()
	assert.ErrorContains(t, err, "turn_ms")
}
