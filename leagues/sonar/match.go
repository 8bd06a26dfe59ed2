package sonar

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

type match struct {
	rules *Rules
	sea   Sea
	dice  dice
	// subs has only those that are afloat.
	subs    []*vessel
	players []player
	// turn counts from 1, and seat is the one to fire.
	turn, seat int
	faults     []game.Fault
	end        game.Cause
	// events gathers the next step's, which for the first are the placements.
	events []game.Event
}

type vessel struct {
	Sub
	seat, number int
}

type player struct {
	// unread has the reports for its next turn.
	unread   []Report
	counters map[string]int
}

// NewGame places the fleets by the seed.
func (r *Rules) NewGame(setup game.Setup) (game.Game, error) {
	if err := game.CheckSeats(r, setup.Seats); err != nil {
		return nil, err
	} else if len(setup.Map) > 0 {
		return nil, errors.New("the game takes no map; rules.size sets its sea")
	}
	m := &match{rules: r, sea: Sea(r.Size), dice: newDice(setup.Seed, 2), turn: 1}
	fleets, err := deploy(m.sea, setup.Seats, r.lengths(setup.Seats), setup.Seed)
	if err != nil {
		return nil, err
	}
	for seat, fleet := range fleets {
		m.players = append(m.players, player{counters: game.Counters("shots", "hits", "own_hits", "subs_sunk", "subs_lost")})
		for _, sub := range fleet {
			m.subs = append(m.subs, &vessel{sub, seat, len(m.subs)})
			m.events = append(m.events, &Event{Type: "place", Seat: new(seat), Heading: sub.Heading.String(), Cells: m.names(sub.Cells)})
		}
	}
	return m, nil
}

func (m *match) names(cells []Cell) (names []string) {
	for _, cell := range cells {
		names = append(names, m.sea.Name(cell))
	}
	return names
}

func (m *match) Map() []string {
	return slices.Repeat([]string{strings.Repeat(".", 2*m.rules.Size)}, m.rules.Size)
}

func (m *match) Start() (messages []game.Message) {
	for seat := range m.players {
		messages = append(messages, game.Message{Seat: seat, Text: Opening{m.sea, len(m.players), seat, m.rules.HideHits}.String()})
	}
	return append(messages, m.prompt())
}

func (m *match) Turn() int { return m.turn }

func (m *match) Waiting() []int {
	if m.end != "" {
		return nil
	}
	return []int{m.seat}
}

func (m *match) fleet(seat int) (subs []Sub) {
	for _, v := range m.subs {
		if v.seat == seat {
			subs = append(subs, v.Sub)
		}
	}
	return subs
}

// allowance is a shot for each submarine afloat, halved for the opening.
func (m *match) allowance() int {
	shots := len(m.fleet(m.seat))
	if m.rules.OneShot {
		return 1
	} else if m.turn == 1 {
		return max(shots/2, 1)
	}
	return shots
}

func (m *match) prompt() game.Message {
	return game.Message{Seat: m.seat, Text: m.sea.format(Sight{m.turn, m.allowance(), m.fleet(m.seat), m.players[m.seat].unread})}
}

func (m *match) Answer(seat int, line string) game.Step {
	allowance := m.allowance()
	targets, err := m.sea.ParseMove(line, allowance)
	if err != nil {
		return m.Forfeit(game.Fault{Seat: seat, Kind: game.BadOrder, Order: game.Excerpt(line), Text: fmt.Sprintf("%q: %v", game.Excerpt(line), err)})
	}
	m.advance()
	random := targets == nil
	if random {
		targets = m.drawTargets(allowance)
	}
	var shots []Shot
	for _, target := range targets {
		shots = append(shots, m.fire(target, random))
	}
	return m.endTurn(shots, random)
}

func (m *match) Forfeit(fault game.Fault) game.Step {
	fault.Turn = m.turn
	m.faults = append(m.faults, fault)
	m.advance()
	m.subs = slices.DeleteFunc(m.subs, func(v *vessel) bool { return v.seat == fault.Seat })
	m.events = append(m.events, &Event{Type: "leave", Seat: new(fault.Seat)})
	step := m.endTurn(nil, false)
	if m.end == game.Sunk {
		m.end = fault.Kind
	}
	return step
}

// advance moves every submarine one step.
func (m *match) advance() {
	var bows []Cell
	for _, v := range m.subs {
		v.Sub = v.Moved(m.sea, 1)
		bows = append(bows, v.Cells[0])
	}
	m.events = append(m.events, &Event{Type: "advance", Cells: m.names(bows)})
}

func (m *match) drawTargets(count int) (targets []Cell) {
	own := m.fleet(m.seat)
	for len(targets) < count {
		cell := Cell(m.dice.below(m.sea.Cells()))
		if !slices.Contains(targets, cell) && !slices.ContainsFunc(own, func(s Sub) bool { return slices.Contains(s.Cells, cell) }) {
			targets = append(targets, cell)
		}
	}
	return targets
}

func (m *match) fire(target Cell, random bool) Shot {
	shot, event := Shot{Cell: target}, &Event{Type: "miss", Cell: m.sea.Name(target), Random: random}
	m.events = append(m.events, event)
	counters := m.players[m.seat].counters
	counters["shots"]++
	i := slices.IndexFunc(m.subs, func(v *vessel) bool { return slices.Contains(v.Cells, target) })
	if i < 0 {
		shot.Distance = m.nearest(target)
		event.Distance = shot.Distance
		return shot
	}

	v := m.subs[i]
	segment := slices.Index(v.Cells, target)
	if !v.Damaged[segment] {
		counters[map[bool]string{true: "own_hits", false: "hits"}[v.seat == m.seat]]++
	}
	v.Damaged[segment] = true
	shot.Hit, shot.Sunk = true, !slices.Contains(v.Damaged, false)
	event.Type, event.Seat, event.Sub, event.Segment = strings.ToLower(shot.Result()), new(v.seat), new(v.number), &segment
	if shot.Sunk {
		m.subs = slices.Delete(m.subs, i, i+1)
		if m.players[v.seat].counters["subs_lost"]++; v.seat != m.seat {
			counters["subs_sunk"]++
		}
	}
	return shot
}

// nearest is 0 if the sea is empty.
func (m *match) nearest(from Cell) (least int) {
	for _, v := range m.subs {
		for _, cell := range v.Cells {
			if distance := m.sea.Distance(from, cell); least == 0 || distance < least {
				least = distance
			}
		}
	}
	return least
}

// visibleDamage is sorted, so that it does not show which segments belong together, or to whom.
func (m *match) visibleDamage(seat int) (cells []Cell) {
	for _, v := range m.subs {
		for i, cell := range v.Cells {
			if v.Damaged[i] && v.seat != seat && !m.rules.HideHits {
				cells = append(cells, cell)
			}
		}
	}
	slices.Sort(cells)
	return cells
}

// endTurn tells everyone of the shots, and passes to the next player who is afloat.
func (m *match) endTurn(shots []Shot, random bool) game.Step {
	step := game.Step{Events: m.events}
	m.events, m.players[m.seat].unread = nil, nil
	var afloat []int
	for i := range m.players {
		if seat := (m.seat + 1 + i) % len(m.players); len(m.fleet(seat)) > 0 {
			afloat = append(afloat, seat)
			m.players[seat].unread = append(m.players[seat].unread, Report{m.turn, m.seat, shots, m.visibleDamage(seat), random})
		}
	}
	switch {
	case len(afloat) <= 1:
		m.end = game.Sunk
	case m.turn == m.rules.MaxTurns:
		m.end = game.TurnLimit
	default:
		m.turn, m.seat = m.turn+1, afloat[0]
		step.Send = []game.Message{m.prompt()}
	}
	return step
}

// Result scores the undamaged segments afloat, so the last player afloat wins.
func (m *match) Result() game.Result {
	result := game.Result{Cause: m.end, Turn: m.turn, Scores: make([]int, len(m.players)), Faults: m.faults}
	for _, v := range m.subs {
		for _, damaged := range v.Damaged {
			if !damaged {
				result.Scores[v.seat]++
			}
		}
	}
	for _, fault := range m.faults {
		result.Scores[fault.Seat] = -1
	}
	for _, p := range m.players {
		result.Counters = append(result.Counters, p.counters)
	}
	result.Winner = game.Winner(result.Scores)
	return result
}
