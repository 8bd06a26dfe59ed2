package replays

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
)

// An sdkLog is a game as the CodinGame SDK logs it. Outputs and Errors have an entry for each frame, keyed by seat.
// A turn has one frame for each of its orders, and only the first of them holds the bot's output.
type sdkLog struct {
	Outputs  map[string][]string
	Errors   map[string][]string
	Scores   map[string]int
	Settings []string `json:"uinput"`
	Agents   []Agent

	isFromSite bool
}

func decodeSDKLog(data []byte) (*sdkLog, error) {
	var log sdkLog
	err := json.Unmarshal(data, &log)
	if misfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("not a CodinGame SDK log: found an unexpected %s at %q", misfit.Value, misfit.Field)
	}
	if len(log.Outputs) == 0 || len(log.Scores) == 0 {
		return nil, errors.New(`not a CodinGame SDK log: it lacks "outputs" or "scores". ` +
			`Nor is it a game from the site, which has "refereeInput" and "frames"`)
	}
	return &log, nil
}

// replayUnder plays the log's seed and outputs again. With [ErrLogDisagrees], it returns the replay as well.
func (l *sdkLog) replayUnder(league *leagues.League) (*Replay, error) {
	seed, err := l.seed()
	if err != nil {
		return nil, err
	}
	var players []Player
	var loggedScores []int
	var answers [][]Turn
	for seat := range len(l.Scores) {
		players = append(players, Player{Name: l.name(seat)})
		loggedScores = append(loggedScores, l.Scores[strconv.Itoa(seat)])
		answers = append(answers, l.answers(seat))
	}
	replay, g, err := New(league, seed, nil, players)
	if err != nil {
		return nil, err
	}
	if err := replay.playAnswers(g, answers); err != nil {
		return nil, fmt.Errorf("play the log: %w", err)
	}

	hasLinesLeft := func(left []Turn) bool { return left[0].Forfeit == "" }
	goesOn := slices.ContainsFunc(answers, hasLinesLeft)
	if goesOn && l.isFromSite && endsAtOnce(replay) {
		fault := replay.Result.Faults[0]
		return nil, fmt.Errorf("%s: seat %d plays on after an answer that disqualifies, on turn %d: %s",
			ofAnotherGame, fault.Seat, fault.Turn, fault.Text)
	}
	if !slices.Equal(loggedScores, replay.Result.Scores) {
		return replay, fmt.Errorf("%w: the log has the scores %v, and playing it under league %s gives %v",
			ErrLogDisagrees, loggedScores, league.Name, replay.Result.Scores)
	}
	if goesOn {
		return replay, fmt.Errorf("%w: under league %s the game ends on turn %d, and the log goes on",
			ErrLogDisagrees, league.Name, replay.Result.Turn)
	}
	return replay, nil
}

// endsAtOnce reports whether a placement, or a seat's first orders, lost the game.
func endsAtOnce(replay *Replay) bool {
	return replay.Result.Cause == game.BadOrder && replay.Result.Turn <= len(replay.Players)
}

// playAnswers plays a game to its end and records it. It removes each line that it uses from its seat's answers.
func (r *Replay) playAnswers(g game.Game, answers [][]Turn) error {
	// Play looks in the result for the words that explain a forfeit.
	const noAnswer = "the log has no answer; the official referee does not tell a crash from a time-out"
	for seat := range answers {
		r.Result.Faults = append(r.Result.Faults, game.Fault{Seat: seat, Kind: game.Timeout, Text: noAnswer})
	}

	for waiting := g.Waiting(); len(waiting) > 0; waiting = g.Waiting() {
		seat := waiting[0]
		turn := answers[seat][0]
		if turn.Forfeit == "" {
			answers[seat] = answers[seat][1:]
		}
		turn.Turn = g.Turn()
		turn.Seat = seat
		step, err := r.Play(g, turn)
		if err != nil {
			return err
		}
		r.Record(turn, step)
	}
	r.Result = g.Result()
	return nil
}

func (l *sdkLog) seed() (int64, error) {
	for setting := range strings.FieldsSeq(strings.Join(l.Settings, "\n")) {
		text, isSeed := strings.CutPrefix(setting, "seed=")
		seed, err := strconv.ParseInt(text, 10, 64)
		if isSeed && err == nil {
			return seed, nil
		}
	}
	return 0, errors.New(`its "uinput" or "refereeInput" has no seed=N, so its map is unknown`)
}

func (l *sdkLog) name(seat int) string {
	for _, agent := range l.Agents {
		if agent.Index == seat && agent.Name != "" {
			return agent.Name
		}
	}
	return "Player " + strconv.Itoa(seat)
}

// answers returns a seat's lines with their stderr. The last entry is the forfeit that follows if the game wants more.
func (l *sdkLog) answers(seat int) []Turn {
	outputs := l.Outputs[strconv.Itoa(seat)]
	stderr := l.Errors[strconv.Itoa(seat)]
	lineEndings := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	var turns []Turn
	var next Turn
	for frame := range max(len(outputs), len(stderr)) {
		if frame < len(stderr) {
			next.Stderr += stderr[frame]
		}
		if frame >= len(outputs) {
			continue
		}
		for line := range strings.Lines(lineEndings.Replace(outputs[frame])) {
			if text, ended := strings.CutSuffix(line, "\n"); ended {
				next.Line = text
				turns = append(turns, next)
				next = Turn{}
			}
		}
	}
	next.Forfeit = game.Timeout
	return append(turns, next)
}
