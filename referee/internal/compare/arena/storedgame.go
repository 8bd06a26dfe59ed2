package arena

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/run/bot/crash"
	"github.com/periscope-referee/periscope/referee/internal/run/record"
	"github.com/periscope-referee/periscope/replays"
)

// storedFacts are what filters and reports need of a game, so that they need not play it again. Arenas have stored
// this form, so every later release must be able to read it.
type storedFacts struct {
	// Result has only the line that names the error from a fault's stderr.
	Result game.Result `json:"result"`
	botdata.Numbers
	Map      *facts.Map `json:"map"`
	FirstHit *[2]bool   `json:"first_hit,omitempty"`
}

// newStoredGame takes the versions by seat.
func newStoredGame(seated [2]int64, replay *replays.Replay, observer facts.Observer) (store.ArenaGame, error) {
	known := storedFacts{Result: replay.Result, Numbers: botdata.Of(replay), Map: facts.MapOf(replay.Map)}
	known.Result.Faults = slices.Clone(known.Result.Faults)
	for i, fault := range known.Result.Faults {
		known.Result.Faults[i].Stderr, _ = crash.ErrorLine(fault.Stderr)
	}
	if observer.FirstHit != nil {
		known.FirstHit = new(observer.FirstHit(replay))
	}
	encoded, err := json.Marshal(known)
	if err != nil {
		return store.ArenaGame{}, fmt.Errorf("encode the game's facts: %w", err)
	}
	compact, err := record.NewQuickly(replay)
	if err != nil {
		return store.ArenaGame{}, fmt.Errorf("make the game's record: %w", err)
	}
	return store.ArenaGame{
		Versions:   seated,
		Replay:     replay,
		Record:     compact,
		Facts:      encoded,
		OwnNumbers: [2]map[string]float64{known.Player(0), known.Player(1)},
	}, nil
}

// matchOf is for a game between two bots of the roster.
func (r roster) matchOf(stored store.GameFacts) (*facts.Match, error) {
	var known storedFacts
	if err := json.Unmarshal(stored.JSON, &known); err != nil {
		return nil, err
	}
	if !facts.HasTwoSeats(known.Result) {
		return nil, errors.New("its result is not that of two seats")
	}
	return &facts.Match{
		Number:   int(stored.ID),
		Seed:     stored.Seed,
		Names:    [2]string{r.bot(stored.Versions[0]).Name, r.bot(stored.Versions[1]).Name},
		Result:   known.Result,
		Numbers:  known.Numbers,
		Map:      known.Map,
		FirstHit: known.FirstHit,
	}, nil
}
