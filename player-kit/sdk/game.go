package sdk

import (
	"fmt"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/ocean"
	"github.com/periscope-referee/periscope/maps"
)

// A Game is all that a bot knows. The run loop keeps it up to date; a bot only reads it.
type Game struct {
	Rules  *ocean.Rules
	Engine *ocean.Engine
	Seat   int
	// Turn is the referee's number for this turn, which counts both seats'. It is 0 for the placement.
	Turn int
	// Me has the bot's own cell, life, charges, trail and mines, and the answer to its last sonar.
	Me ocean.Submarine

	EnemyLife int
	// EnemyOrders are what the enemy's last turn revealed.
	EnemyOrders []ocean.Order
	// Enemy tracks the enemy. Self tracks the bot itself, and so shows what the enemy can know.
	Enemy, Self *Tracker

	// swept is the sector of the last sonar.
	swept int
}

// Water returns the cells that are not land.
func (g *Game) Water() maps.Set { return g.Engine.Map().Water() }

// Ready reports whether the league has a device, and it is fully charged.
func (g *Game) Ready(device ocean.Verb) bool { return g.Engine.Missing(&g.Me, device) == 0 }

// Moves lists the directions that a MOVE may take. If there is none, it is time to surface.
func (g *Game) Moves() []maps.Direction {
	var legal []maps.Direction
	for _, direction := range maps.Directions() {
		if g.Engine.Check(&g.Me, Move(direction, ocean.NoVerb)) == ocean.Runs {
			legal = append(legal, direction)
		}
	}
	return legal
}

// Targets returns the cells that a torpedo reaches from here.
func (g *Game) Targets() maps.Set { return g.Engine.TorpedoRange(g.Me.At) }

// After returns the bot's submarine as it would be after these orders.
func (g *Game) After(orders ...ocean.Order) ocean.Submarine {
	if len(orders) == 0 {
		return g.Me
	}
	return g.try(orders, nil)
}

func (g *Game) try(orders []ocean.Order, outcomes *[]ocean.Outcome) ocean.Submarine {
	// The enemy is out of sight, so it is given a stand-in that cannot sink.
	state := ocean.State{Subs: [2]ocean.Submarine{g.Me, {Life: 1 << 30}}}
	g.Engine.Play(&state, orders, outcomes)
	state.Subs[0].Echo = ocean.NoSonar
	return state.Subs[0]
}

func newGame(rules *ocean.Rules, opening []string) (*Game, error) {
	g := &Game{EnemyLife: rules.Life}
	var width, height int
	if _, err := fmt.Sscan(opening[0], &width, &height, &g.Seat); err != nil {
		return nil, fmt.Errorf("expected \"15 15 SEAT\", read %q", opening[0])
	}
	sea, err := maps.Parse(strings.Join(opening[1:], "\n"))
	if err != nil {
		return nil, fmt.Errorf("the map: %w", err)
	}
	return g, g.setRules(rules, sea)
}

func (g *Game) setRules(rules *ocean.Rules, sea maps.Map) error {
	engine, err := ocean.NewEngine(rules, sea)
	if err != nil {
		return err
	}
	g.Rules, g.Engine, g.Enemy, g.Self = rules, engine, NewTracker(rules, engine), NewTracker(rules, engine)
	return nil
}

func (g *Game) place(at maps.Cell) string {
	g.Me = g.Engine.Start(at, at).Subs[0]
	return at.String()
}

// read takes in a turn's three lines.
func (g *Game) read(lines []string) error {
	var x, y int
	var missing [4]int
	if _, err := fmt.Sscan(lines[0], &x, &y, &g.Me.Life, &g.EnemyLife, &missing[0], &missing[1], &missing[2], &missing[3]); err != nil {
		return fmt.Errorf("expected eight numbers, read %q", lines[0])
	}
	if g.Turn == 0 {
		g.Turn = g.Seat - 1
		if err := g.dropAbsentDevices(missing); err != nil {
			return err
		}
	}
	g.Turn += 2
	// The input is the truth, even where it contradicts the bot's own orders, as in a rerun of another bot's game.
	g.Me.At, _ = maps.At(x, y)
	g.Me.Visited.Add(g.Me.At)
	for i, device := range ocean.Devices() {
		if missing[i] >= 0 {
			g.Me.Charges[device] += g.Engine.Missing(&g.Me, device) - missing[i]
		}
	}

	if lines[1] != "NA" {
		g.Me.Echo = ocean.NotFound
		if lines[1] == "Y" {
			g.Me.Echo = ocean.Found
		}
		g.Enemy.Swept(g.swept, g.Me.Echo == ocean.Found)
	}
	g.EnemyOrders = nil
	if lines[2] != "NA" {
		g.EnemyOrders = ocean.AppendOrders(nil, lines[2])
	}
	for _, order := range g.EnemyOrders {
		g.Enemy.Acted(order)
		g.Self.Attacked(order)
		if order.Verb == ocean.Sonar {
			g.Self.Swept(order.N, g.Me.At.Sector() == order.N)
		}
	}
	g.Enemy.SawLife(g.EnemyLife)
	g.Self.SawLife(g.Me.Life)
	return nil
}

// dropAbsentDevices learns the league from the first turn's input, which is all that CodinGame says of it.
func (g *Game) dropAbsentDevices(missing [4]int) error {
	rules := *g.Rules
	for i, device := range ocean.Devices() {
		if missing[i] < 0 {
			rules.Orders = slices.DeleteFunc(slices.Clone(rules.Orders), func(name string) bool {
				return name == device.String() || (device == ocean.Mine && name == ocean.Trigger.String())
			})
		}
	}
	if len(rules.Orders) == len(g.Rules.Orders) {
		return nil
	}
	return g.setRules(&rules, g.Engine.Map())
}

// give notes what a turn's orders will do and reveal, and returns their line.
func (g *Game) give(orders []ocean.Order) string {
	if len(orders) == 0 {
		orders = []ocean.Order{Surface()}
	}
	var outcomes []ocean.Outcome
	g.Me = g.try(orders, &outcomes)
	for _, outcome := range outcomes {
		order := outcome.Order
		if outcome.Verdict != ocean.Runs {
			continue
		}
		switch order.Verb {
		case ocean.Surface:
			order.N = outcome.Cell.Sector()
		case ocean.Sonar:
			g.swept = order.N
		}
		g.Self.Acted(order)
		g.Enemy.Attacked(order)
	}

	pieces := make([]string, len(orders))
	for i, order := range orders {
		pieces[i] = order.String()
	}
	return strings.Join(pieces, "|")
}
