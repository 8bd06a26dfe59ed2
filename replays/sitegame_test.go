package replays_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean/testdata/recordings"
	"github.com/periscope-referee/periscope/replays"
)

// siteGameOf writes a replay in the shape of a game from the site. No real one of Ocean of Code was to be had.
func siteGameOf(t *testing.T, replay *replays.Replay) string {
	frames := []map[string]any{{"agentId": -1, "keyframe": true, "view": "0"}}
	for _, turn := range replay.Turns {
		frame := map[string]any{"agentId": turn.Seat, "stderr": turn.Stderr}
		if turn.Forfeit == "" {
			frame["stdout"] = turn.Line + "\n"
		}
		// A turn's further orders have frames with no output.
		frames = append(frames, frame, map[string]any{"agentId": turn.Seat})
	}
	encoded, err := json.Marshal(frames)
	require.NoError(t, err)
	return fmt.Sprintf(`{"gameId": 7, "refereeInput": "seed=%d\n", "scores": [%d.0, %d.0], "frames": %s,
		"agents": [{"index": 1, "agentId": 9}, {"index": 0, "agentId": 8, "codingamer": {"pseudo": "Zoë"}}]}`,
		replay.Seed, replay.Result.Scores[0], replay.Result.Scores[1], encoded)
}

func TestRecordedGamesComeBackFromTheSitesShapeInALeagueThatFits(t *testing.T) {
	const mostGames = 120
	games := recordings.Generated(t)
	foundLeagues := map[string]int{}
	for i := 0; i < len(games); i += len(games) / mostGames {
		var turns []replays.Turn
		for _, turn := range games[i].Turns {
			turns = append(turns, replays.Turn{Line: turn.Output})
		}
		original := record(t, games[i].League, games[i].Seed, turns...)
		imported, alsoFitting, err := replays.Import(strings.NewReader(siteGameOf(t, original)))
		require.NoError(t, err, games[i].Name)
		require.NoError(t, imported.Verify())
		require.Equal(t, original.Result.Scores, imported.Result.Scores)
		require.Contains(t, append(alsoFitting, imported.League.Name), original.League.Name)
		if len(alsoFitting) == 0 {
			foundLeagues[imported.League.Name]++
		}
	}
	assert.Positive(t, foundLeagues["bronze"])
}

func TestAGameFromTheSite(t *testing.T) {
	text := siteGameOf(t, sample(t))
	for _, variant := range []string{text, `{"gameResult": ` + text + "}", "\ufeff" + text} {
		replay, alsoFitting, err := replays.Import(strings.NewReader(variant))
		require.NoError(t, err)
		assert.Equal(t, []replays.Player{{Name: "Zoë"}, {Name: "Boss"}}, replay.Players)
		assert.Equal(t, "wood1", replay.League.Name, "it has a SONAR")
		assert.Equal(t, []string{"bronze"}, alsoFitting)
		assert.Equal(t, " = 1\nmore", replay.Turns[2].Stderr)
		assert.Equal(t, game.Timeout, replay.Result.Cause)

		_, err = replays.Read(strings.NewReader(variant))
		assert.ErrorIs(t, err, replays.ErrNeedsImport)
	}

	bronze, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	replay, err := replays.ImportSDKLog(strings.NewReader(text), bronze)
	require.NoError(t, err)
	assert.Equal(t, "bronze", replay.League.Name)
}

func TestOtherFilesFromTheSiteAreRefusedWithTheCause(t *testing.T) {
	text := siteGameOf(t, sample(t))
	for _, c := range []struct{ old, edited, want string }{
		{"5.0]", "4.0]", "the log has the scores [-1 4], and playing it under league wood1 gives [-1 5]"},
		{"5.0]", "5.0, 3.0]", "not a game of Ocean of Code, which is for 2 players: it is for 3"},
		{"5.0]", "5.5]", "not a game of Ocean of Code, whose scores are lives: seat 1 has 5.5"},
		{"7 5", "WAIT", "not a game of Ocean of Code: seat 0 plays on after an answer that disqualifies, on turn 0"},
		{"MOVE E TORPEDO", "4 4", "seat 0 plays on after an answer that disqualifies, on turn 1"},
		{"seed=", "map=", "has no seed=N"},
		{`"frames"`, `"gone"`, `it lacks "frames" or "scores"`},
		{`"index": 1`, `"index": "1"`, `found an unexpected string at "agents.index"`},
	} {
		require.Contains(t, text, c.old)
		_, _, err := replays.Import(strings.NewReader(strings.Replace(text, c.old, c.edited, 1)))
		assert.ErrorContains(t, err, c.want)
	}
}
