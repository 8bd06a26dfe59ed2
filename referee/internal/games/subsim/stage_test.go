package subsim

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/show/scene"
)

// attack is a turn in which seat 0 torpedoes seat 1.
const attack = `[
	{"type": "torpedo", "seat": 0, "sub": 0, "x": 3, "y": 2},
	{"type": "move", "seat": 1, "sub": 0, "x": 4, "y": 2},
	{"type": "blast", "seat": 0, "x": 3, "y": 2, "device": "torpedo", "value": 1},
	{"type": "damage", "seat": 1, "sub": 0, "value": 2},
	{"type": "score", "seat": 0, "value": 1}
]`

func stageOf(t *testing.T, turns ...string) *scene.Scene {
	staged, err := Stage(replayOf(t, turns...))
	require.NoError(t, err)
	return staged
}

// viewAt returns a turn from one point of view. The truth comes first among a frame's views.
func viewAt(staged *scene.Scene, turn, eye int) scene.View {
	return staged.Frames[turn].Views[eye+1]
}

func pictureAt(staged *scene.Scene, turn, eye int) picture {
	return viewAt(staged, turn, eye).Picture.(picture)
}

func TestTheTruthShowsEverything(t *testing.T) {
	staged := stageOf(t, attack)
	truth := viewAt(staged, 1, scene.Truth)
	assert.Equal(t, []string{
		"A0 fires at 3|2.",
		"A torpedo explodes at 3|2.",
		"B0 is hit, and has 2 shields.",
		"A's score is 1.",
	}, truth.Story)
	assert.Equal(t, []int{1, 0}, truth.Readings[scoreChart])
	assert.Equal(t, []int{8, 3}, truth.Readings[strengthChart])
	assert.Equal(t, []int{1}, truth.Hurt)
	assert.Len(t, pictureAt(staged, 1, scene.Truth).Fleets, 2)
	assert.Len(t, pictureAt(staged, 1, scene.Truth).Effects, 3)
}

// The whole view is compared, so that nothing can leak unnoticed.
func TestASeatSeesOnlyItsOwnFleetAndWhereSomethingExploded(t *testing.T) {
	victim, err := json.Marshal(viewAt(stageOf(t, attack), 1, 1))
	require.NoError(t, err)
	assert.JSONEq(t, `{
		"picture": {
			"fleets": {"1": {"subs": [{"x": 4, "y": 2, "shields": 2, "charges": [0, 0, 0, 0]}], "score": 0}},
			"effects": [
				{"type": "move", "seat": 1, "sub": 0, "x": 4, "y": 2, "from": [4, 3]},
				{"type": "blast", "x": 3, "y": 2, "value": 1}
			]
		},
		"readings": [[-1, 0], [-1, 3]],
		"story": ["A torpedo or mine explodes at 3|2.", "B0 is hit, and has 2 shields."],
		"hurt": [1]
	}`, string(victim))
}

func TestAnAttackerIsNotToldWhomItHurt(t *testing.T) {
	attacker := viewAt(stageOf(t, attack), 1, 0)
	assert.Empty(t, attacker.Hurt)
	assert.Equal(t, scene.Unknown, attacker.Readings[strengthChart][1])
}

func TestASeatKnowsAMeltdownByItsRadius(t *testing.T) {
	staged := stageOf(t, `[
		{"type": "meltdown", "seat": 0, "sub": 0},
		{"type": "blast", "x": 1, "y": 1, "device": "reactor", "value": 2}
	]`)
	assert.Equal(t, []string{"A reactor explodes at 1|1."}, viewAt(staged, 1, 1).Story)
}

func TestContactsAgeAndAreReplaced(t *testing.T) {
	const twoContacts = `[
		{"type": "contact", "seat": 1, "x": 1, "y": 1, "value": 100},
		{"type": "contact", "seat": 1, "x": 1, "y": 3, "value": 100}
	]`
	const oneAgain = `[{"type": "contact", "seat": 1, "x": 1, "y": 3, "value": 110}]`
	silence := slices.Repeat([]string{"[]"}, contactTurns)
	staged := stageOf(t, append([]string{twoContacts, oneAgain}, silence...)...)

	fresh := Contact{X: 1, Y: 3, Size: 110}
	older := Contact{X: 1, Y: 1, Size: 100, Age: 1}
	assert.Equal(t, []Contact{fresh, older}, pictureAt(staged, 2, 1).Contacts)
	assert.Empty(t, pictureAt(staged, 2, 0).Contacts, "they are not the other seat's")
	assert.Len(t, pictureAt(staged, contactTurns, 1).Contacts, 2)
	assert.Len(t, pictureAt(staged, contactTurns+1, 1).Contacts, 1)
	assert.Empty(t, pictureAt(staged, contactTurns+2, 1).Contacts)
}

func TestABlastTakesAMineOutOfLaterFramesOnly(t *testing.T) {
	staged := stageOf(t,
		`[
			{"type": "mine", "seat": 0, "sub": 0, "x": 2, "y": 1},
			{"type": "mine", "seat": 0, "sub": 1, "x": 2, "y": 3}
		]`,
		`[{"type": "blast", "x": 2, "y": 1, "device": "mine", "value": 1}]`,
	)
	assert.Equal(t, []Square{{2, 1}, {2, 3}}, pictureAt(staged, 1, 0).Fleets[0].Mines)
	assert.Equal(t, []Square{{2, 3}}, pictureAt(staged, 2, 0).Fleets[0].Mines)
}

func TestAMatchTooLongForABrowserIsRefused(t *testing.T) {
	replay := replayOf(t)
	replay.Result.Turn = 1_000_000
	_, err := Stage(replay)
	assert.ErrorContains(t, err, "the viewer shows up to")
}
