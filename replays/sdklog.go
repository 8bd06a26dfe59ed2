package replays

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

// An sdkLog is a game as the CodinGame SDK logs it. Outputs and Errors have an entry for each frame, keyed by seat.
// A turn takes a frame an order; only the first has the bot's output.
type sdkLog struct {
	Outputs, Errors map[string][]string
	Scores          map[string]int
	Settings        []string `json:"uinput"`
	Agents          []Agent
}

// ErrLogDisagrees marks an imported replay that did not end as its log did.
var ErrLogDisagrees = errors.New("the replay and the log disagree")

// ImportSDKLog makes a replay from a CodinGame SDK log, gzipped or not, by playing its seed and outputs again. Such a
// log names no league, and holds no times. If the error is [ErrLogDisagrees], the replay is returned as well.
func ImportSDKLog(source io.Reader, league *leagues.League) (*Replay, error) {
	log, err := readSDKLog(source)
	if err != nil {
		return nil, err
	}
	seed, err := log.seed()
	if err != nil {
		return nil, err
	}
	var players []Player
	var logged []int
	var answers [][]Turn
	for seat := range len(log.Scores) {
		players, logged = append(players, Player{Name: log.name(seat)}), append(logged, log.Scores[strconv.Itoa(seat)])
		answers = append(answers, log.answers(seat))
	}
	replay, g, err := New(league, seed, nil, players)
	if err != nil {
		return nil, err
	}

	for waiting := g.Waiting(); len(waiting) > 0; waiting = g.Waiting() {
		seat := waiting[0]
		turn := answers[seat][0]
		turn.Turn, turn.Seat, answers[seat] = g.Turn(), seat, answers[seat][min(1, len(answers[seat])-1):]
		if turn.Forfeit == "" {
			replay.Record(turn, g.Answer(seat, turn.Line))
			continue
		}
		const text = "the log has no answer; the official referee does not tell a crash from a time-out"
		replay.Record(turn, g.Forfeit(game.Fault{Seat: seat, Kind: turn.Forfeit, Text: text}))
	}
	replay.Result = g.Result()

	if !slices.Equal(logged, replay.Result.Scores) {
		return replay, fmt.Errorf("%w: the log has the scores %v, and playing it under league %s gives %v",
			ErrLogDisagrees, logged, league.Name, replay.Result.Scores)
	}
	if slices.ContainsFunc(answers, func(left []Turn) bool { return len(left) > 1 }) {
		return replay, fmt.Errorf("%w: under league %s the game ends on turn %d, and the log goes on", ErrLogDisagrees, league.Name, replay.Result.Turn)
	}
	return replay, nil
}

func readSDKLog(source io.Reader) (*sdkLog, error) {
	data, err := readAll(source)
	if err != nil {
		return nil, err
	}
	if countValues(data) > maxValues {
		return nil, errTooManyValues()
	}
	var log sdkLog
	err = json.Unmarshal(data, &log)
	if err := syntaxError(data, err); err != nil {
		return nil, err
	}
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a CodinGame SDK log: found an unexpected %s at %q", misfit.Value, misfit.Field)
	}
	if len(log.Outputs) == 0 || len(log.Scores) == 0 {
		return nil, errors.New(`not a CodinGame SDK log: it lacks "outputs" or "scores"`)
	}
	return &log, nil
}

func (l *sdkLog) seed() (int64, error) {
	for setting := range strings.FieldsSeq(strings.Join(l.Settings, "\n")) {
		if text, ok := strings.CutPrefix(setting, "seed="); ok {
			if seed, err := strconv.ParseInt(text, 10, 64); err == nil {
				return seed, nil
			}
		}
	}
	return 0, errors.New(`the log's "uinput" has no seed=N, so its map is unknown`)
}

func (l *sdkLog) name(seat int) string {
	for _, agent := range l.Agents {
		if agent.Index == seat && agent.Name != "" {
			return agent.Name
		}
	}
	return "Player " + strconv.Itoa(seat)
}

// answers returns a seat's lines with their stderr, and then the forfeit that follows if the game wants more.
func (l *sdkLog) answers(seat int) []Turn {
	outputs, stderr := l.Outputs[strconv.Itoa(seat)], l.Errors[strconv.Itoa(seat)]
	var turns []Turn
	var next Turn
	for frame := range max(len(outputs), len(stderr)) {
		if frame < len(stderr) {
			next.Stderr += stderr[frame]
		}
		if frame >= len(outputs) {
			continue
		}
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(outputs[frame])) {
			if text, ended := strings.CutSuffix(line, "\n"); ended {
				next.Line = text
				turns, next = append(turns, next), Turn{}
			}
		}
	}
	next.Forfeit = game.Timeout
	return append(turns, next)
}
