package facts

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/periscope-referee/periscope/leagues/game"
)

// The prefixes of names.
const (
	enemyPrefix    = "enemy."
	mapPrefix      = "map."
	playerPrefix   = "pdata."
	gamePrefix     = "tdata."
	trackingPrefix = "tracking."
)

const (
	landName      = mapPrefix + "land"
	positionsName = trackingPrefix + "positions"
	locatedName   = trackingPrefix + "located"
)

// The values of first_hit.
const (
	HitByMe     = "me"
	HitByEnemy  = "enemy"
	HitByBoth   = "both"
	HitByNobody = "nobody"
	HitUnknown  = "unknown"
)

// A Game is a match from the side of one seat.
type Game struct {
	*Match
	Seat int
}

func (g Game) enemy() Game { return Game{Match: g.Match, Seat: 1 - g.Seat} }

// Won reports whether the seat won.
func (g Game) Won() bool { return g.Result.Winner != nil && *g.Result.Winner == g.Seat }

// Lost reports whether the other seat won.
func (g Game) Lost() bool { return g.enemy().Won() }

// FirstHitter says who first damaged the other.
func (g Game) FirstHitter() string {
	switch {
	case g.FirstHit == nil:
		return HitUnknown
	case g.FirstHit[0] && g.FirstHit[1]:
		return HitByBoth
	case g.FirstHit[g.Seat]:
		return HitByMe
	case g.FirstHit[1-g.Seat]:
		return HitByEnemy
	}
	return HitByNobody
}

// Value returns a bool, a string, an int or a float64, and for one name always the same. A float64 is NaN if the game
// lacks it. Any name that is not otherwise known is taken for a counter.
func (g Game) Value(name string) any {
	switch name {
	case "won":
		return g.Won()
	case "lost":
		return g.Lost()
	case "drawn":
		return g.Result.Winner == nil
	case "cause":
		return string(g.Result.Cause)
	case "first_hit":
		return g.FirstHitter()
	case "bot":
		return g.Names[g.Seat]
	case "opponent":
		return g.Names[1-g.Seat]
	case "game":
		return g.Number
	case "seed":
		return int(g.Seed)
	case "seat":
		return g.Seat
	case "turns":
		return g.Result.Turn
	}
	if IsAboutMap(name) {
		return g.mapValue(name)
	}
	if key, isLogged := strings.CutPrefix(name, gamePrefix); isLogged {
		return valueOrNaN(g.Numbers.AboutGame, key)
	}
	if rest, isEnemys := strings.CutPrefix(name, enemyPrefix); isEnemys {
		return g.enemy().seatValue(rest)
	}
	return g.seatValue(name)
}

func (g Game) mapValue(name string) float64 {
	switch {
	case g.Map == nil:
		return math.NaN()
	case name == landName:
		return g.Map.landShare()
	case name == mapPrefix+"width":
		return float64(g.Map.Width)
	}
	return float64(g.Map.Height)
}

// seatValue is for the names that the enemy has too.
func (g Game) seatValue(name string) any {
	if key, isLogged := strings.CutPrefix(name, playerPrefix); isLogged {
		return valueOrNaN(g.Numbers.Player(g.Seat), key)
	}
	switch {
	case name == "score":
		return g.Result.Scores[g.Seat]
	case name == "faulted":
		return slices.ContainsFunc(g.Result.Faults, func(fault game.Fault) bool { return fault.Seat == g.Seat })
	case !IsTracking(name):
		return g.Result.Counters[g.Seat][name]
	case !g.isTracked():
		return math.NaN()
	case name == positionsName:
		return g.Tracking[g.Seat].Positions
	}
	return g.Tracking[g.Seat].Located
}

func (g Game) isTracked() bool { return g.Tracking != nil && g.Tracking[g.Seat].Turns > 0 }

func valueOrNaN(values map[string]float64, key string) float64 {
	if value, isKnown := values[key]; isKnown {
		return value
	}
	return math.NaN()
}

// Quantities yields, in no order, the numbers that the game has and that may bear on its result.
func (g Game) Quantities() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		isWanted := true
		offer := func(name string, value float64) { isWanted = isWanted && yield(name, value) }
		offer("turns", float64(g.Result.Turn))
		offer("seat", float64(g.Seat))
		if g.Map != nil {
			offer(landName, g.Map.landShare())
		}
		for key, value := range g.Numbers.AboutGame {
			offer(gamePrefix+key, value)
		}
		g.offerSeat("", offer)
		g.enemy().offerSeat(enemyPrefix, offer)
	}
}

func (g Game) offerSeat(prefix string, offer func(string, float64)) {
	for name, count := range g.Result.Counters[g.Seat] {
		offer(prefix+name, float64(count))
	}
	for key, value := range g.Numbers.Player(g.Seat) {
		offer(prefix+playerPrefix+key, value)
	}
	if g.isTracked() {
		offer(prefix+positionsName, g.Tracking[g.Seat].Positions)
		offer(prefix+locatedName, g.Tracking[g.Seat].Located)
	}
}
