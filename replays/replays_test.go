package replays_test

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/leagues/ocean/testdata/recordings"
	"github.com/periscope-referee/periscope/replays"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // -rapid.seed=0 draws a new one
	os.Exit(m.Run())
}

// record plays lines for as long as the game wants them. Whoever owes a line after that crashes.
func record(t require.TestingT, league *leagues.League, seed int64, turns ...replays.Turn) *replays.Replay {
	replay, g, err := replays.New(league, seed, nil, []replays.Player{{Name: "a"}, {Name: "</script>"}})
	require.NoError(t, err)
	replay.PlayedAt = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)
	for ; len(g.Waiting()) > 0; turns = turns[min(1, len(turns)):] {
		turn := replays.Turn{Turn: g.Turn(), Seat: g.Waiting()[0]}
		if len(turns) == 0 {
			turn.Forfeit = game.Crash
			replay.Record(turn, g.Forfeit(game.Fault{Seat: turn.Seat, Kind: game.Crash, Text: "exited", ExitStatus: new(0)}))
			continue
		}
		turn.Line = turns[0].Line
		turn.MS = turns[0].MS
		turn.Stderr = turns[0].Stderr
		replay.Record(turn, g.Answer(turn.Seat, turn.Line))
	}
	replay.Result = g.Result()
	return replay
}

func sample(t require.TestingT) *replays.Replay {
	league, err := leagues.Load("bronze", leagues.Overrides{})
	require.NoError(t, err)
	return record(t, league, 1337, replays.Turn{Line: "7 5", Stderr: "[TDATA] a"}, replays.Turn{Line: "8 6"},
		replays.Turn{Line: "MOVE E TORPEDO|MSG hi", Stderr: " = 1\nmore"}, replays.Turn{Line: "SONAR 1"})
}

func encode(t require.TestingT, replay *replays.Replay) string {
	data, err := replay.Encode()
	require.NoError(t, err)
	return string(data)
}

func zipped(t require.TestingT, source io.Reader) string {
	var out bytes.Buffer
	writer, err := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	require.NoError(t, err)
	_, err = io.Copy(writer, source)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return out.String()
}

func TestReplaysSurviveARoundTripAndVerify(t *testing.T) {
	games := recordings.Generated(t)
	rapid.Check(t, func(t *rapid.T) {
		recorded := games[rapid.IntRange(0, len(games)-1).Draw(t, "game")]
		var turns []replays.Turn
		for _, turn := range recorded.Turns[:max(len(recorded.Turns)-rapid.IntRange(0, 3).Draw(t, "cut"), 0)] {
			turns = append(turns, replays.Turn{
				Line:   turn.Output,
				MS:     rapid.Float64Range(0, 1e4).Draw(t, "ms"),
				Stderr: rapid.String().Draw(t, "stderr"),
			})
		}
		if len(turns) > 0 && rapid.Bool().Draw(t, "garbled") {
			turns[len(turns)-1].Line += rapid.StringMatching(`[^\r\n]*`).Draw(t, "junk")
		}
		replay := record(t, recorded.League, recorded.Seed, turns...)
		if rapid.Bool().Draw(t, "log") {
			replay = replay.RunnerLog()
		}

		read, err := replays.Read(strings.NewReader(encode(t, replay)))
		require.NoError(t, err)
		require.Equal(t, replay, read)
		require.NoError(t, read.Verify())
	})
}

// The files in testdata are replays as earlier releases wrote them. They are never rewritten.
func TestExamplesAndStoredReplaysVerify(t *testing.T) {
	paths, err := filepath.Glob("testdata/version*")
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(paths), replays.Version)
	for _, builtin := range leagues.Builtins() {
		paths = append(paths, filepath.Join("examples", builtin.Name+".json"))
	}
	for _, path := range paths {
		replay, err := replays.ReadFile(path)
		require.NoError(t, err)
		assert.NoError(t, replay.Verify(), path)
	}
}

func TestVerifyNamesTheFirstDifference(t *testing.T) {
	text := encode(t, sample(t).RunnerLog())
	for _, c := range []struct{ old, edited, want string }{
		{`"seed":"1337"`, `"seed":"1"`, "the map is not that of seed 1: map[0]: the file has"},
		{`"line":"MOVE E`, `"line":"MOVE W`,
			`turn 1, seat 0: turns[2].events[0].direction: the file has "E", the rules give "W"`},
		{`"life":6,"surface`, `"life":5,"surface`,
			"turn 0, seat 0: turns[0].events[0].life: the file has 6, the rules give 5"},
		{`"message":"hi",`, "", `turns[2].message: the file has nothing, the rules give "hi"`},
		{`"code":"uncharged"`, `"code":"no-mine"`, "turns[3].warnings[0].code"},
		{`"turn":1,"seat":0`, `"turn":1,"seat":1`, "turns[2].seat: the game waits for seat 0"},
		{`"turn":1,"seat":0`, `"turn":7,"seat":0`, "turns[2].turn: the file has 7, the rules give 1"},
		{`,{"turn":3,"seat":0,"line":"","forfeit":"crash","ms":0}`, "",
			"the turns end too soon: the game waits for seat 0 on turn 3"},
		{`"forfeit":"crash","ms":0}`, `"forfeit":"crash","ms":0},{"turn":4,"seat":1,"line":"","ms":0}`,
			"turns[5]: the game was already over"},
		{`"winner":1`, `"winner":0`, "result.winner: the file has 0, the rules give 1"},
		{`"scores":[-1,5]`, `"scores":[-1,6]`, "result.scores[1]: the file has 6, the rules give 5"},
		{`"cause":"crash"`, `"cause":"sunk"`, "result.cause"},
		{`"surfacings":1`, `"surfacings":0`, "result.counters[1].surfacings"},
		{`"mine_damage_dealt":0,`, "", "result.counters[0].mine_damage_dealt: the file has nothing"},
		{`"line":"SONAR 1"`, `"line":"SONAR 1\n"`, "turns[3].line: it holds a line ending"},
		{`"scores":{"0":-1`, `"scores":{"0":6`, "scores.0: the file has 6, the rules give -1"},
		{`"torpedo":{`, `"unknown":{`, "the match cannot be set up: orders: TORPEDO is allowed, but"},
	} {
		require.Contains(t, text, c.old)
		replay, err := replays.Read(strings.NewReader(strings.Replace(text, c.old, c.edited, 1)))
		require.NoError(t, err, c.edited)
		assert.ErrorContains(t, replay.Verify(), c.want)
	}
}

func TestNewFieldsAndOtherEncodingsAreAccepted(t *testing.T) {
	text := encode(t, sample(t))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	require.NoError(t, err)
	withNewFields := strings.ReplaceAll(text, "{", `{"added_later":7,`)
	for _, variant := range []string{withNewFields, "\ufeff" + text, wide, zipped(t, strings.NewReader(text))} {
		replay, err := replays.Read(strings.NewReader(variant))
		require.NoError(t, err)
		assert.NoError(t, replay.Verify())
	}
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte(" "), len(p))), nil }

func TestReadNamesWhatIsWrong(t *testing.T) {
	text := encode(t, sample(t))
	edit := func(old, edited string) string { return strings.Replace(text, old, edited, 1) }
	for _, c := range []struct{ text, want string }{
		{" \n", "the file is empty"},
		{text[:len(text)/2], "the file is cut off"},
		{zipped(t, strings.NewReader(text))[:300], "the file is cut off"},
		{text + "}", "not JSON: line 2: invalid character '}'"},
		{`{"scores": {}}`, "not a Periscope replay"},
		{`[1]`, "not a Periscope replay"},
		{`{"format": "periscope-replay", "version": 2}`, "format version 2, and this referee reads up to version 1"},
		{edit(`"game":"ocean"`, `"game":"chess"`), `unknown game "chess"`},
		{edit(`"x":8`, `"x":15`), "turns[1].events[0].x: must be <= 14 but found 15"},
		{edit(`"x":8,`, ""), `turns[1].events[0]: an event of type place needs "x"`},
		{`{"gameResult": {}}`, "a game from CodinGame; `referee replay import`"},
		{edit(`"x":8`, `"x":1e999999999`), "cannot unmarshal number 1e999999999"},
		{edit(`"seed":"1337"`, `"seed":1337`), "seed: expected string, but got number"},
		{edit(`"seed":"1337"`, `"seed":"9223372036854775808"`), "seed: number 9223372036854775808 does not fit"},
		{edit(`"2026-01-02`, `"2026-13-02`), "played_at: "},
		{edit(`"turn":1,"seat":0`, `"turn":1,"seat":2`), "turns[2].seat: there is no seat 2"},
		{edit(`"winner":1`, `"winner":9`), "result.winner: there is no seat 9"},
		{edit(`"scores":[-1,5]`, `"scores":[-1,5,0]`), "result: it needs scores and counters for 2 players"},
		{edit(`"turns":[`, `"turns":[`+strings.Repeat("{},", 600_000)), "more than the limit of 1000000 JSON values"},
		{strings.Repeat(zipped(t, io.LimitReader(spaces{}, 1<<20)), 129), "larger than the limit of 128 MiB"},
	} {
		_, err := replays.Read(strings.NewReader(c.text))
		assert.ErrorContains(t, err, c.want)
	}
	_, err := replays.Read(spaces{})
	assert.ErrorContains(t, err, "larger than the limit of 128 MiB")
}

func TestSaveNeverReplacesAFile(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	replay := sample(t)
	var writers sync.WaitGroup
	for range 3 {
		writers.Go(func() {
			path, err := replay.Save(filepath.Join(dir, "a.json.gz"))
			assert.NoError(t, err)
			assert.FileExists(t, path)
		})
	}
	writers.Wait()

	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		assert.Equal(t, "\x1f\x8b", string(data[:2]))
		read, err := replays.Read(bytes.NewReader(data))
		require.NoError(t, err)
		assert.Equal(t, replay, read)
	}
	assert.Equal(t, []string{"a-2.json.gz", "a-3.json.gz", "a.json.gz"}, names)
}

func TestAnInvalidReplayIsNotWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.json")
	replay := sample(t)
	require.NoError(t, replay.Overwrite(path))
	replay.Result.Cause = "boredom"
	assert.ErrorContains(t, replay.Overwrite(path), "result.cause")
	kept, err := replays.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, game.Crash, kept.Result.Cause)
}

func TestOverwriteFollowsALink(t *testing.T) {
	dir := t.TempDir()
	target := filepath.Join(dir, "target.json")
	link := filepath.Join(dir, "link.json")
	require.NoError(t, os.WriteFile(target, nil, 0o666))
	if err := os.Symlink(target, link); err != nil {
		t.Skip("cannot make a symbolic link here:", err)
	}
	require.NoError(t, sample(t).Overwrite(link))
	_, err := replays.ReadFile(target)
	assert.NoError(t, err)
}

func TestRunnerLogKeepsLinesWhole(t *testing.T) {
	log := sample(t).RunnerLog()
	assert.Equal(t, map[string][]string{"0": {"[TDATA] a = 1\n", "more"}, "1": {}}, log.Errors)
	assert.Equal(t, map[string]int{"0": -1, "1": 5}, log.Scores)
	assert.Len(t, log.Agents, 2)
	assert.NotContains(t, encode(t, log), "</script>")
}

func FuzzRead(f *testing.F) {
	text := encode(f, sample(f).RunnerLog())
	f.Add([]byte(text))
	f.Add([]byte(zipped(f, strings.NewReader(text))))
	f.Add([]byte(strings.Replace(text, `"turns":`, `"LEAGUE":{"game":"ocean","rules":null},"turns":`, 1)))
	f.Fuzz(func(t *testing.T, data []byte) {
		replay, err := replays.Read(bytes.NewReader(data))
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		verdict := replay.Verify()
		if data, err := replay.Encode(); err == nil {
			again, err := replays.Read(bytes.NewReader(data))
			require.NoError(t, err)
			require.Equal(t, verdict == nil, again.Verify() == nil)
		}
	})
}
