package expand

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/referee/internal/games/ocean"
	"github.com/periscope-referee/periscope/referee/internal/games/sonar"
	"github.com/periscope-referee/periscope/referee/internal/games/subsim"
	"github.com/periscope-referee/periscope/replays"
	"github.com/periscope-referee/periscope/schemas"
)

func expanded(t *testing.T, example string) *Match {
	t.Parallel()
	replay, err := replays.ReadFile("../../../../replays/examples/" + example + ".json")
	require.NoError(t, err)
	match, err := Of(replay, example)
	require.NoError(t, err)
	require.Len(t, match.Frames, replay.Result.Turn+1)

	encoded, err := json.Marshal(match)
	require.NoError(t, err)
	require.NoError(t, schemas.Expanded().Validate(encoded))
	return match
}

// Each of these tests compares a frame with the input that follows it.

func TestOceansFramesAgreeWithTheInputs(t *testing.T) {
	match := expanded(t, "bronze")
	echoes := 0
	for _, frame := range match.Frames[1:] {
		answer := frame.Answers[0]
		before := match.Frames[frame.Turn-1]
		known := before.Knowledge[answer.Seat].(*ocean.Knowledge)
		at := known.Own.Trail[len(known.Own.Trail)-1]
		lines := strings.Split(answer.Input, "\n")
		numbers := fmt.Sprintf("%d %d %d %d %d ", at.X, at.Y, known.Own.Life, known.EnemyLife, 3-known.Own.Charges["torpedo"])
		require.True(t, strings.HasPrefix(lines[0], numbers), "%q, not %q", lines[0], numbers)
		if lines[1] != "NA" {
			echoes++
			assert.Equal(t, lines[1] == "Y", known.Sonar.Found)
		}

		enemy := before.State.(*ocean.State).Submarines[1-answer.Seat]
		enemyAt := enemy.Trail[len(enemy.Trail)-1]
		assert.NotEqual(t, byte('0'), known.EnemyCells[enemyAt.Y][enemyAt.X])
		for _, mine := range enemy.Mines {
			assert.NotEqual(t, byte('0'), known.EnemyMines[mine.Y][mine.X])
		}
	}
	assert.Positive(t, echoes)
}

func TestSubSimsFramesAgreeWithTheInputs(t *testing.T) {
	match := expanded(t, "subsim")
	blasts := 0
	for _, frame := range match.Frames[1:] {
		for _, answer := range frame.Answers {
			if answer.Input == "" {
				continue
			}
			turn := frame.Turn - 1
			known := match.Frames[turn].Knowledge[answer.Seat].(*subsim.Knowledge)
			for id, sub := range known.Own.Subs {
				if !sub.Sunk {
					assert.Contains(t, answer.Input, fmt.Sprintf("I|%d|%d|%d|%d|", turn, id, sub.X, sub.Y))
				}
			}
			for _, blast := range known.Blasts {
				blasts++
				assert.Contains(t, answer.Input, fmt.Sprintf("D|%d|%d|%d|%d\n", turn, blast.X, blast.Y, blast.Radius))
			}
		}
	}
	assert.Positive(t, blasts)
}

func TestSonarsFramesAgreeWithTheInputs(t *testing.T) {
	match := expanded(t, "sonar")
	wounds := 0
	for _, frame := range match.Frames[2:] {
		answer := frame.Answers[0]
		known := match.Frames[frame.Turn-1].Knowledge[answer.Seat].(*sonar.Knowledge)
		for _, sub := range known.Own {
			cells := ""
			for segment, cell := range sub.Cells {
				cells += "," + cell
				if sub.Damaged[segment] {
					cells += "*"
				}
			}
			assert.Contains(t, answer.Input, sub.Heading+" "+cells[1:]+"\n")
		}
		lines := strings.Split(strings.TrimSpace(answer.Input), "\n")
		if damaged := strings.Fields(lines[len(lines)-1])[3]; damaged != "NA" {
			wounds++
			assert.ElementsMatch(t, strings.Split(damaged, ","), known.Wounds)
		}
	}
	assert.Positive(t, wounds)
}
