package ocean

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/maps"
)

// Definition is the game as league files and replays name it.
func Definition() game.Definition {
	return game.Definition{
		Name:     "ocean",
		Revision: 1,
		NewRules: func() game.Rules { return &Rules{} },
		NewEvent: func() game.Event { return &Event{} },
	}
}

// NewGame sets up a match on the seed's map, or on a hand-made one.
func (r *Rules) NewGame(setup game.Setup) (game.Game, error) {
	if err := game.CheckSeats(r, setup.Seats); err != nil {
		return nil, err
	}
	sea, err := seaOf(setup)
	if err != nil {
		return nil, err
	}
	engine, err := NewEngine(r, sea)
	if err != nil {
		return nil, err
	}
	return &match{engine: engine, unplaced: []int{0, 1}}, nil
}

func seaOf(setup game.Setup) (maps.Map, error) {
	if len(setup.Map) == 0 {
		return maps.Generate(setup.Seed), nil
	}
	return maps.Parse(strings.Join(setup.Map, "\n"))
}

// A match is the engine as the referee sees it: lines in, and input, events and reasons out.
type match struct {
	engine *Engine
	state  State
	// unplaced lists the seats that still owe a placement, which is turn 0.
	unplaced []int
	starts   [2]maps.Cell
	faults   []game.Fault
	counters [2]counters

	// These are reused from turn to turn.
	orders   []Order
	outcomes []Outcome
}

func (m *match) Map() []string { return m.engine.sea.Rows() }

func (m *match) Start() []game.Message {
	return []game.Message{{Seat: 0, Text: openingInput(m.engine.sea, 0)}, {Seat: 1, Text: openingInput(m.engine.sea, 1)}}
}

func (m *match) placing() bool { return len(m.unplaced) > 0 }

func (m *match) Turn() int {
	if m.placing() {
		return 0
	}
	return m.state.Turns + 1
}

func (m *match) Waiting() []int {
	switch {
	case m.placing():
		return slices.Clone(m.unplaced)
	case m.state.Over():
		return nil
	}
	return []int{m.state.Seat()}
}

func (m *match) Answer(seat int, line string) game.Step {
	if m.placing() {
		return m.place(seat, line)
	}
	return m.play(seat, line)
}

func (m *match) Forfeit(fault game.Fault) game.Step {
	fault.Turn = m.Turn()
	m.faults = append(m.faults, fault)
	if m.placing() {
		return game.Step{Send: m.finishPlacement(fault.Seat)}
	}
	m.state.Turns++
	m.state.fail(fault.Seat, fault.Kind)
	return game.Step{}
}

func (m *match) place(seat int, line string) game.Step {
	x, y, wellFormed := parsePlacement(line)
	cell, onMap := maps.At(x, y)
	var why string
	switch {
	case !wellFormed:
		why = `is no placement; expected "X Y", with one space and nothing else`
	case !onMap:
		why = fmt.Sprintf("is off the map; expected X and Y from 0 to %d", maps.Size-1)
	case !m.engine.water.Has(cell):
		why = "is land; expected a water cell"
	default:
		m.starts[seat] = cell
		return game.Step{Events: []game.Event{placeEvent(cell, m.engine.life)}, Send: m.finishPlacement(seat)}
	}
	line = game.Excerpt(line)
	return m.Forfeit(game.Fault{Seat: seat, Kind: game.BadOrder, Order: line, Text: fmt.Sprintf("%q %s", line, why)})
}

// finishPlacement starts the game once both seats have had their say. Both are asked, so both can fail.
func (m *match) finishPlacement(seat int) []game.Message {
	if m.unplaced = slices.DeleteFunc(m.unplaced, func(s int) bool { return s == seat }); m.placing() {
		return nil
	}
	m.state = m.engine.Start(m.starts[0], m.starts[1])
	for _, fault := range slices.Backward(m.faults) {
		m.state.fail(fault.Seat, fault.Kind)
	}
	return m.prompt()
}

func (m *match) play(seat int, line string) game.Step {
	m.orders, m.outcomes = AppendOrders(m.orders[:0], line), m.outcomes[:0]
	m.engine.Play(&m.state, m.orders, &m.outcomes)

	step := game.Step{Send: m.prompt(), Said: said(m.orders)}
	for i := range m.outcomes {
		o := &m.outcomes[i]
		switch {
		case o.Verdict.Disqualifies():
			m.faults = append(m.faults, game.Fault{
				Seat: seat, Turn: m.state.Turns, Kind: game.BadOrder,
				Order: game.Excerpt(o.Order.Text), Text: m.engine.disqualification(o),
			})
			continue
		case o.Verdict != Runs:
			step.Warnings = append(step.Warnings, m.engine.warning(o))
		default:
			step.Events = appendEvents(step.Events, o, m.state.Subs[seat].Echo)
		}
		if o.Forced {
			step.Warnings = append(step.Warnings, forcedSurfaceWarning())
		}
		m.counters[seat].count(seat, o)
	}
	return step
}

// prompt is the input for the seat that is to move.
func (m *match) prompt() []game.Message {
	if m.state.Over() {
		return nil
	}
	return []game.Message{{Seat: m.state.Seat(), Text: m.engine.turnInput(&m.state, m.outcomes)}}
}

// said is the text of a line's last MSG.
func said(orders []Order) string {
	for _, order := range slices.Backward(orders) {
		if order.Verb == Msg {
			return order.Text
		}
	}
	return ""
}

func (m *match) Result() game.Result {
	scores := []int{m.state.Scores[0], m.state.Scores[1]}
	return game.Result{
		Cause: m.state.End, Turn: m.state.Turns, Scores: scores, Winner: game.Winner(scores), Faults: m.faults,
		Counters: []map[string]int{m.counters[0].named(&m.counters[1]), m.counters[1].named(&m.counters[0])},
	}
}
