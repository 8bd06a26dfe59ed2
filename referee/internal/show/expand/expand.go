// Package expand works a replay out in full, for programs that know no rules.
package expand

import (
	"fmt"
	"time"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/replays"
)

const (
	// Format is what every expanded match calls itself.
	Format = "periscope-expanded"
	// Version is that of the format.
	Version = 1
	// maxSeatTurns limits the turns times the seats, and so the memory.
	maxSeatTurns = 100_000
)

// A Match is a replay with each turn worked out in full.
type Match struct {
	// Tells an expanded match from other JSON.
	Format string `json:"format"`
	// The format's version. New fields may appear without a new version.
	Version int `json:"version"`
	// The game that was played. It decides the shape of the rules, the events, the state and the knowledge.
	Game string `json:"game"`
	// The file, or the game of a series, that the match came from.
	Source string `json:"source"`
	// When the match began.
	PlayedAt time.Time `json:"played_at"`
	// The league's full rules, with every override applied.
	League leagues.League `json:"league"`
	// A signed 64-bit number, written as a string because JavaScript would round it.
	Seed int64 `json:"seed,string"`
	// The sea, one string a row, from the north.
	Map []string `json:"map"`
	// The players, in seat order.
	Players []replays.Player `json:"players"`
	// How the match ended.
	Result game.Result `json:"result"`
	// Every turn from turn 0, so a turn's number is its index.
	Frames []Frame `json:"frames"`
}

// A Frame is one turn, and the position at its end.
type Frame struct {
	// The turn's number.
	Turn int `json:"turn"`
	// The lines that were played in this turn, in order.
	Answers []Answer `json:"answers"`
	// The truth at the end of the turn.
	State State `json:"state"`
	// What each seat could know at the end of the turn.
	Knowledge []Knowledge `json:"knowledge"`
}

// An Answer is an entry of a replay's turns, with the input that led to it.
type Answer struct {
	replays.Turn
	// Exactly what the seat was sent since its previous answer, with its line endings.
	Input string `json:"input"`
}

// State is a value of the game's own type.
type State any

// Knowledge is a value of the game's own type.
type Knowledge any

// Of expands a replay. The source only labels it.
func Of(replay *replays.Replay, source string) (*Match, error) {
	if err := replay.Verify(); err != nil {
		return nil, fmt.Errorf("it does not verify, so its positions cannot be trusted: %w", err)
	}
	if mostTurns := maxSeatTurns / len(replay.Players); replay.Result.Turn > mostTurns {
		return nil, fmt.Errorf("a match of %d players can be expanded up to %d turns", len(replay.Players), mostTurns)
	}
	frames, err := framesOf(replay)
	if err != nil {
		return nil, err
	}
	return &Match{
		Format:   Format,
		Version:  Version,
		Game:     replay.Game,
		Source:   source,
		PlayedAt: replay.PlayedAt,
		League:   replay.League,
		Seed:     replay.Seed,
		Map:      replay.Map,
		Players:  replay.Players,
		Result:   replay.Result,
		Frames:   frames,
	}, nil
}

func framesOf(replay *replays.Replay) ([]Frame, error) {
	positions, err := games.Of(replay.Game).Positions(replay)
	if err != nil {
		return nil, err
	}
	var frames []Frame
	for position := range positions {
		frame := Frame{Turn: len(frames), Answers: []Answer{}, State: position.State}
		for _, known := range position.Knowledge {
			frame.Knowledge = append(frame.Knowledge, known)
		}
		frames = append(frames, frame)
	}

	answers, err := Answers(replay)
	if err != nil {
		return nil, err
	}
	for _, answer := range answers {
		frame := &frames[answer.Turn.Turn]
		frame.Answers = append(frame.Answers, answer)
	}
	return frames, nil
}

// Answers returns all the entries of a replay's turns, with their inputs.
func Answers(replay *replays.Replay) ([]Answer, error) {
	inputs, err := replay.Inputs()
	if err != nil {
		return nil, err
	}
	answers := make([]Answer, len(inputs))
	for i, input := range inputs {
		answers[i] = Answer{Turn: replay.Turns[i], Input: input}
	}
	return answers, nil
}
