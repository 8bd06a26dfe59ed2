package sonar

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues/sonar"
	"github.com/periscope-referee/periscope/referee/internal/show/scene"
	"github.com/periscope-referee/periscope/replays"
)

// viewAt returns a turn from one point of view. The truth comes first among a frame's views.
func viewAt(t *testing.T, replay *replays.Replay, turn, eye int) scene.View {
	staged, err := Stage(replay)
	require.NoError(t, err)
	return staged.Frames[turn].Views[eye+1]
}

func TestTheTruthShowsEveryFleet(t *testing.T) {
	truth := viewAt(t, replayOf(t, firstHit), 1, scene.Truth)
	drawn := truth.Picture.(picture)
	assert.Len(t, drawn.Subs, 2)
	assert.Empty(t, drawn.Wounds)
	assert.Equal(t, []int{2, 1}, truth.Readings[segmentsChart])
	assert.Equal(t, []int{1, 1}, truth.Readings[subsChart])
	assert.Equal(t, []int{1}, truth.Hurt)
}

func TestASeatSeesOnlyTheDamagedSegmentsOfOthers(t *testing.T) {
	replay := replayOf(t, firstHit, miss)
	view := viewAt(t, replay, 2, 0)
	drawn := view.Picture.(picture)
	require.Len(t, drawn.Subs, 1)
	assert.Equal(t, 0, drawn.Subs[0].Seat)
	require.Len(t, drawn.Wounds, 1)
	assert.Equal(t, "c3", sonar.Sea(4).Name(drawn.Wounds[0]), "the wound moves with its submarine")
	assert.Equal(t, []int{2, scene.Unknown}, view.Readings[segmentsChart])
	assert.Equal(t, []int{1, scene.Unknown}, view.Readings[subsChart])
	assert.Empty(t, viewAt(t, replay, 1, 0).Hurt, "nobody is told whom a shot has hit")
}

func TestHiddenHitsAreSeenOnlyByTheirOwner(t *testing.T) {
	replay := replayOf(t, firstHit, miss)
	replay.League.Rules.(*sonar.Rules).HideHits = true
	assert.Empty(t, viewAt(t, replay, 2, 0).Picture.(picture).Wounds)
	assert.Equal(t, []bool{false, true}, viewAt(t, replay, 2, 1).Picture.(picture).Subs[0].Damaged)
}

func TestEverySeatIsToldOfShotsAndFailures(t *testing.T) {
	replay := replayOf(t, firstHit, miss, `[{"type": "leave", "seat": 0}]`)
	for _, eye := range []int{scene.Truth, 0, 1} {
		assert.Empty(t, viewAt(t, replay, 0, eye).Story)
		assert.Equal(t, "A fires. c2: hit", viewAt(t, replay, 1, eye).Story[0])
		assert.Equal(t, []string{"B fires at random. b5: 1"}, viewAt(t, replay, 2, eye).Story)
		assert.Equal(t, []string{"A is put out, with its fleet."}, viewAt(t, replay, 3, eye).Story)
		assert.Equal(t, []int{0}, viewAt(t, replay, 3, eye).Picture.(picture).Out)
	}
}

func TestOnlyTheTruthAndTheOwnerKnowWhoWasHitAndIsOut(t *testing.T) {
	replay := replayOf(t, firstHit, miss, `[{"type": "sunk", "cell": "c4", "seat": 1, "sub": 1, "segment": 0}]`)
	for _, eye := range []int{scene.Truth, 1} {
		assert.Equal(t, []string{"A fires. c2: hit", "B's submarine is hit at c2."}, viewAt(t, replay, 1, eye).Story)
		assert.Equal(t,
			[]string{"A fires. c4: sunk", "B's submarine is sunk at c4.", "B has no submarine left, and is out."},
			viewAt(t, replay, 3, eye).Story)
		assert.Equal(t, []int{1}, viewAt(t, replay, 3, eye).Picture.(picture).Out)
	}
	assert.Equal(t, []string{"A fires. c2: hit"}, viewAt(t, replay, 1, 0).Story)
	assert.Equal(t, []string{"A fires. c4: sunk"}, viewAt(t, replay, 3, 0).Story)
	assert.Empty(t, viewAt(t, replay, 3, 0).Picture.(picture).Out)
}

func TestARingHasExactlyTheCellsAtItsDistance(t *testing.T) {
	const centre = 5
	for _, sea := range []sonar.Sea{4, 6, 16} {
		cellsByDistance := map[int][]sonar.Cell{}
		for cell := range sonar.Cell(sea.Cells()) {
			if cell != centre {
				distance := sea.Distance(centre, cell)
				cellsByDistance[distance] = append(cellsByDistance[distance], cell)
			}
		}
		for distance, want := range cellsByDistance {
			assert.ElementsMatch(t, want, ringAround(sea, centre, distance), "size %d, distance %d", sea, distance)
		}
	}
}

func TestAReplayBeyondItsOwnRulesIsRefused(t *testing.T) {
	replay := replayOf(t, firstHit, miss)
	rules := replay.League.Rules.(*sonar.Rules)
	rules.MaxTurns = 1
	_, err := Stage(replay)
	assert.EqualError(t, err, "turns: it has 2 entries, and a match at most 1")

	rules.Size = 5
	_, err = Stage(replay)
	assert.ErrorContains(t, err, "league: ")
}
