package subsim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// A match is one game. Turn 0 is the joining.
type match struct {
	*Lobby
	rules   *Rules
	seed    int64
	players []*player
	// mines has the owners of each mine that rests.
	mines map[square][]int
	paths pathfinder

	turn int
	// phase grows through the whole game.
	phase int
	end   game.Cause

	// step gathers what comes of one line, which came on stepTurn.
	step     game.Step
	stepTurn int
}

type player struct {
	seat int
	// name is empty until the player has joined.
	name          string
	subs          []*submarine
	score, errors int
	// fault is set once the player is removed.
	fault    *game.Fault
	counters map[string]int

	report report
	// unsent is what the current step has for the player.
	unsent strings.Builder
}

// NewGame sets up a match on the league's map, or on a hand-made one.
func (r *Rules) NewGame(setup game.Setup) (game.Game, error) {
	if err := game.CheckSeats(r, setup.Seats); err != nil {
		return nil, err
	}
	lobby, err := r.open(setup.Seed, setup.Map)
	if err != nil {
		return nil, err
	}
	m := &match{Lobby: lobby, rules: r, seed: setup.Seed, mines: map[square][]int{}, paths: pathfinder{sea: lobby.sea}}
	for seat := range setup.Seats {
		m.players = append(m.players, &player{seat: seat, counters: game.Counters("pings", "sprints", "surfacings", "mines_laid",
			"torpedoes_fired", "torpedo_hits", "torpedo_damage_dealt", "mine_damage_dealt", "damage_taken", "meltdowns", "errors")})
	}
	return m, nil
}

func (m *match) Map() []string { return m.sea.rows() }

func (m *match) Start() (messages []game.Message) {
	for seat := range m.players {
		title := cmp.Or(m.rules.Title, fmt.Sprintf("Game %d-%d", uint64(m.seed)%1e12, seat))
		messages = append(messages, game.Message{Seat: seat, Text: m.Greeting(title)})
	}
	return messages
}

func (m *match) Turn() int { return m.turn }

func (m *match) Playing(seat int) bool { return m.end == "" && m.players[seat].fault == nil }

func (m *match) Waiting() (seats []int) {
	owes := func(s *submarine) bool { return m.turn > 0 && s.isActive() && s.command == nil }
	for seat, p := range m.players {
		if m.Playing(seat) && (p.name == "" || slices.ContainsFunc(p.subs, owes)) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// remaining yields the players who have not been removed.
func (m *match) remaining(yield func(*player) bool) {
	for _, p := range m.players {
		if p.fault == nil && !yield(p) {
			return
		}
	}
}

// onMap yields every submarine that takes up a square, wrecks included.
func (m *match) onMap(yield func(*submarine) bool) {
	for p := range m.remaining {
		for _, s := range p.subs {
			if s.fate < vanished && !yield(s) {
				return
			}
		}
	}
}

func (m *match) Answer(seat int, line string) game.Step {
	m.stepTurn = m.turn
	switch p := m.players[seat]; {
	case strings.TrimSpace(line) == "":
		m.remove(p, game.Fault{Kind: game.BadOrder, Text: "sent an empty line, which leaves the game"})
	case m.turn == 0:
		m.join(p, line)
	default:
		if invalid := m.accept(p, line); invalid != "" {
			m.reprove(p, "invalid", line, invalid)
			m.forgo(p, line)
		}
	}
	return m.advance()
}

func (m *match) Forfeit(fault game.Fault) game.Step {
	if m.stepTurn = m.turn; fault.Kind == game.Aborted {
		m.finish(game.Aborted)
	} else {
		m.remove(m.players[fault.Seat], fault)
	}
	return m.advance()
}

// join lets names repeat, since a bot may play itself. A host refuses that before the game begins.
func (m *match) join(p *player, line string) {
	name, starts, refusal := m.admit(line, nil)
	if p.name != "" {
		refusal = "Game has not started"
	}
	if refusal != "" {
		p.tell(refusal)
		m.remove(p, badOrder(line, refusal+`; expected one "J|name|x|y", with a pair for each submarine`))
		return
	}
	p.name = name
	p.tell("J|" + name)
	for id, at := range starts {
		design := m.designs[id].Sub
		s := &submarine{Sub: design, seat: p.seat, id: id, at: at, shields: design.MaxShields}
		p.subs = append(p.subs, s)
		m.note(s.event("place").at(at).with(s.shields))
	}
}

func badOrder(line, why string) game.Fault {
	return game.Fault{Kind: game.BadOrder, Order: game.Excerpt(line), Text: fmt.Sprintf("%q earned: %s", game.Excerpt(line), why)}
}

// reprove answers an error, which may be the player's last.
func (m *match) reprove(p *player, code, line, text string) {
	p.tell(text[:min(len(text), maxLine-1)])
	p.counters["errors"]++
	fault := badOrder(line, game.Excerpt(text))
	if p.errors++; p.errors >= m.rules.Errors.ToRemoval {
		m.remove(p, fault)
	} else if code == "invalid" {
		m.step.Warnings = append(m.step.Warnings, game.Warning{Code: code, Text: fault.Text})
	} else {
		m.note(Event{Type: "illegal", Seat: new(p.seat)})
	}
}

// remove takes a player's submarines off the map. Their mines stay.
func (m *match) remove(p *player, fault game.Fault) {
	fault.Seat, fault.Turn = p.seat, m.turn
	p.fault = &fault
	m.note(Event{Type: "leave", Seat: new(p.seat)})
}

// advance plays every turn for which nothing more is owed, and hands over the step.
func (m *match) advance() game.Step {
	for m.end == "" && len(m.Waiting()) == 0 {
		m.playTurn()
	}
	for _, p := range m.players {
		if p.unsent.Len() > 0 {
			m.step.Send = append(m.step.Send, game.Message{Seat: p.seat, Text: p.unsent.String()})
			p.unsent.Reset()
		}
	}
	step := m.step
	m.step = game.Step{}
	return step
}

func (m *match) Result() game.Result {
	result := game.Result{Cause: m.end, Turn: m.turn}
	for _, p := range m.players {
		score := p.score
		if p.fault != nil {
			score, result.Faults = -1, append(result.Faults, *p.fault)
		}
		result.Scores, result.Counters = append(result.Scores, score), append(result.Counters, p.counters)
	}
	slices.SortStableFunc(result.Faults, func(a, b game.Fault) int { return cmp.Compare(a.Turn, b.Turn) })
	if len(result.Faults) >= len(m.players)-1 && m.end != game.Aborted {
		result.Cause = result.Faults[0].Kind
	}
	result.Winner = game.Winner(result.Scores)
	return result
}
