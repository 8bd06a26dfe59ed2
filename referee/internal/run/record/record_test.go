package record

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/replays"
)

// sample returns a game that has stderr and a fault.
func sample(t *testing.T) *replays.Replay {
	replay, err := replays.ReadFile("../../../../replays/testdata/version1.json.gz")
	require.NoError(t, err)
	return replay
}

func headerOf(replay *replays.Replay) Header {
	return Header{League: &replay.League, Seed: replay.Seed, Players: replay.Players, PlayedAt: replay.PlayedAt}
}

func everySeat(int) bool { return true }

func roundTrip(t *testing.T, replay *replays.Replay, header Header, showStderr func(int) bool) *replays.Replay {
	record, err := New(replay)
	require.NoError(t, err)
	again, err := record.Replay(header, showStderr)
	require.NoError(t, err)
	return again
}

func encode(t *testing.T, replay *replays.Replay) string {
	text, err := replay.Encode()
	require.NoError(t, err)
	return string(text)
}

func TestAGameComesBackWhole(t *testing.T) {
	original := sample(t)
	original.Turns[2].Warnings = []game.Warning{{Code: replays.OverrunCode, Text: "late"}}
	// These repeat other fields in the form of the CodinGame SDK, and a record leaves them out.
	original.Scores = nil
	original.Errors = nil
	original.Agents = nil

	again := roundTrip(t, original, headerOf(original), everySeat)
	require.NoError(t, again.Verify())
	assert.JSONEq(t, encode(t, original), encode(t, again))
}

func TestACustomMapComesBack(t *testing.T) {
	original := sample(t)
	header := headerOf(original)
	header.Seed++ // This seed would generate another map.
	header.CustomMap = true

	again := roundTrip(t, original, header, everySeat)
	assert.True(t, again.CustomMap)
	assert.NoError(t, again.Verify())
}

func TestTheStoredFormStaysAsReleased(t *testing.T) {
	record, err := New(&replays.Replay{
		Game:    sample(t).Game,
		Map:     []string{"..", ".x"},
		Players: make([]replays.Player, 2),
		Turns: []replays.Turn{
			{Turn: 1, Seat: 0, Line: "MOVE N", MS: 1.5, Warnings: []game.Warning{{Code: replays.OverrunCode, Text: "late"}}},
			{Turn: 2, Seat: 1, MS: 50, Forfeit: "timeout", Stderr: "thinking"},
		},
		Result: game.Result{
			Cause:  "timeout",
			Turn:   2,
			Scores: []int{6, -1},
			Faults: []game.Fault{{Seat: 1, Turn: 2, Kind: "timeout", Text: "too slow", Stderr: "last words"}},
		},
	})
	require.NoError(t, err)

	var text json.RawMessage
	require.NoError(t, decompress(record.Transcript, &text))
	assert.JSONEq(t, `{
		"map": ["..", ".x"],
		"turns": [1, 1], "seats": [0, 1], "lines": ["MOVE N", ""], "microseconds": [1500, 50000],
		"forfeits": {"1": "timeout"}, "overruns": {"0": "late"},
		"result": {
			"cause": "timeout", "turn": 2, "scores": [6, -1], "counters": null,
			"faults": [{"seat": 1, "turn": 2, "kind": "timeout", "text": "too slow"}]
		}
	}`, string(text))
	require.NoError(t, decompress(record.StderrLog, &text))
	assert.JSONEq(t, `{"by_turn": {"1": "thinking"}, "by_fault": {"0": "last words"}}`, string(text))
}

func TestOnlyTheChosenSeatsShowTheirStderr(t *testing.T) {
	original := sample(t)
	for i := range original.Turns {
		original.Turns[i].Stderr = "secret"
	}
	original.Result.Faults[0].Stderr = "secret"

	for shown := range original.Players {
		again := roundTrip(t, original, headerOf(original), func(seat int) bool { return seat == shown })
		for _, turn := range again.Turns {
			assert.Equal(t, turn.Seat == shown, turn.Stderr == "secret")
		}
		fault := again.Result.Faults[0]
		assert.Equal(t, fault.Seat == shown, fault.Stderr == "secret")
	}
}

func TestASilentGameHasNoStderrLog(t *testing.T) {
	original := sample(t)
	silent := roundTrip(t, original, headerOf(original), func(int) bool { return false })
	record, err := New(silent)
	require.NoError(t, err)
	assert.Empty(t, record.StderrLog)
}

func TestOnlyTheEndOfALongStderrIsKept(t *testing.T) {
	half := strings.Repeat("x", maxStderrBytes/2)
	log := stderrLogOf(&replays.Replay{
		Players: make([]replays.Player, 2),
		Turns: []replays.Turn{
			{Seat: 1, Stderr: "the other seat"},
			{Seat: 0, Stderr: "dropped"},
			{Seat: 0, Stderr: "one too many"},
			{Seat: 0, Stderr: half},
			{Seat: 0, Stderr: half},
		},
	}, maxStderrBytes)
	assert.Equal(t, map[int]string{0: "the other seat", 2: cutNotice(), 3: half, 4: half}, log.ByTurn)
}

func TestLinesThatTheRulesNoLongerTakeStayWithoutEvents(t *testing.T) {
	original := sample(t)
	shorter, err := leagues.Load("wood2", leagues.Overrides{Set: []leagues.Override{{Key: "rules.max_turns", Value: "4"}}})
	require.NoError(t, err)
	header := headerOf(original)
	header.League = shorter

	again := roundTrip(t, original, header, everySeat)
	assert.Equal(t, original.Result, again.Result)
	require.Len(t, again.Turns, len(original.Turns))
	for i, turn := range again.Turns {
		assert.Equal(t, original.Turns[i].Line, turn.Line)
	}
	tooLate := slices.IndexFunc(again.Turns, func(turn replays.Turn) bool { return turn.Turn > 4 })
	assert.NotEmpty(t, original.Turns[tooLate].Events)
	assert.Empty(t, again.Turns[tooLate].Events)
}

func TestADamagedRecordIsAnError(t *testing.T) {
	original := sample(t)
	sound, err := New(original)
	require.NoError(t, err)
	ragged, err := compress(transcript{Seats: []int{0}})
	require.NoError(t, err)

	damaged := map[string]Record{
		"read the transcript": {Transcript: sound.Transcript[:len(sound.Transcript)/2]},
		"differ in length":    {Transcript: ragged},
		"read the stderr log": {Transcript: sound.Transcript, StderrLog: []byte("not gzip")},
	}
	for message, record := range damaged {
		_, err := record.Replay(headerOf(original), everySeat)
		assert.ErrorContains(t, err, message)
	}
}
