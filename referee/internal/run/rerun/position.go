package rerun

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/periscope-referee/periscope/leagues"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/imported"
	"github.com/periscope-referee/periscope/referee/internal/run/match"
	"github.com/periscope-referee/periscope/replays"
)

// A Position is the start of a turn in a recorded match, from which other bots can play on.
type Position struct {
	file   string
	replay *replays.Replay
	// entries counts the entries of the replay's Turns that lead to the position.
	entries int
	// answers has what the new bots said to those entries, by index.
	answers map[int]string
}

// ReadPosition finds a turn in a replay file. The seat matters only for a turn of the bot's own.
func ReadPosition(file string, turn TurnChoice, seat int) (*Position, error) {
	replay, err := imported.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if err := replay.Verify(); err != nil {
		return nil, fmt.Errorf("%s does not verify, so its positions cannot be trusted: %w", file, err)
	}
	entries, err := entriesBefore(replay, turn, seat)
	if err != nil {
		return nil, err
	}
	return &Position{file: file, replay: replay, entries: entries, answers: map[int]string{}}, nil
}

func entriesBefore(replay *replays.Replay, turn TurnChoice, seat int) (int, error) {
	if turn.IsOwn {
		if err := checkSeat(replay, seat); err != nil {
			return 0, err
		}
		turns := turnsOf(replay, seat)
		index, err := turn.find(turns, seat)
		if err != nil {
			return 0, err
		}
		return turns[index].start, nil
	}

	// A replay that verifies has at least one entry.
	first := replay.Turns[0].Turn
	last := replay.Turns[len(replay.Turns)-1].Turn
	if turn.Number < first || turn.Number > last {
		return 0, choiceErrorf("there is no turn %d to play on from; the bots were asked on turns %d to %d",
			turn.Number, first, last)
	}
	// In SubSim a turn may pass by itself, and the next is then meant.
	return slices.IndexFunc(replay.Turns, func(entry replays.Turn) bool { return entry.Turn >= turn.Number }), nil
}

// League returns the replay's league, with the given changes to its time limits.
func (p *Position) League(timeOverrides []leagues.Override) (*leagues.League, error) {
	league := p.replay.League
	recorded := []leagues.Override{
		{Key: "time.clock", Value: league.Time.Clock},
		{Key: "time.first_turn_ms", Value: strconv.Itoa(league.Time.FirstTurnMS)},
		{Key: "time.startup_ms", Value: strconv.Itoa(league.Time.StartupMS)},
		{Key: "time.turn_ms", Value: strconv.Itoa(league.Time.TurnMS)},
		{Key: "time.forgiven_overruns", Value: strconv.Itoa(league.Time.ForgivenOverruns)},
	}
	// Only loading a league checks overrides. Any league will do, since all have the same keys for time.
	overrides := leagues.Overrides{Set: slices.Concat(recorded, timeOverrides)}
	loaded, err := leagues.Load(games.Of(league.Game).DefaultLeague, overrides)
	if err != nil {
		return nil, &ChoiceError{problem: err.Error()}
	}
	league.Time = loaded.Time
	league.Overrides = timeOverrides
	return &league, nil
}

// CheckBots makes sure that there is a bot for each recorded seat.
func (p *Position) CheckBots(count int) error {
	if count != len(p.replay.Players) {
		return choiceErrorf("give a BOT for each of the %d seats, and not %d: the match has %s",
			len(p.replay.Players), count, listPlayers(p.replay))
	}
	return nil
}

// Spec returns the match that starts at the position.
func (p *Position) Spec(league *leagues.League, seated []match.Player) match.Spec {
	note := func(entry int, line string) { p.answers[entry] = line }
	spec := match.Spec{
		League:  league,
		Seed:    p.replay.Seed,
		Players: seated,
		Opening: &match.Opening{Replay: p.replay, Entries: p.entries, OnAnswer: note},
	}
	if p.replay.CustomMap {
		spec.Map = p.replay.Map
	}
	return spec
}

// Origin describes the position, once the match has been played from it.
func (p *Position) Origin(played *replays.Replay) *Origin {
	origin := &Origin{File: p.file, Turn: p.replay.Turns[p.entries].Turn}
	for seat := range p.replay.Players {
		origin.Seats = append(origin.Seats, p.seatOrigin(seat, played))
	}
	return origin
}

func (p *Position) seatOrigin(seat int, played *replays.Replay) SeatOrigin {
	var origin SeatOrigin
	compare := comparer{replay: played}
	for _, turn := range turnsOf(played, seat) {
		if turn.start >= p.entries {
			origin.FirstTurn = &turn.TurnNumber
			break
		}
		if compare.isSame(turn, p.answersTo(turn)) {
			continue
		}
		origin.DifferingTurns++
		if origin.FirstDifference == nil {
			origin.FirstDifference = &turn.TurnNumber
		}
	}
	return origin
}

// answersTo is empty for a seat that was not asked, such as a person's.
func (p *Position) answersTo(turn seatTurn) []string {
	var lines []string
	for _, entry := range turn.entries {
		if line, wasAsked := p.answers[entry]; wasAsked {
			lines = append(lines, line)
		}
	}
	return lines
}
