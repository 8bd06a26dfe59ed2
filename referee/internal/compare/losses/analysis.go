// Package losses answers "Why do I lose?" by setting a bot's losses beside its wins. Its memory does not grow with the
// number of games.
package losses

import (
	"maps"
	"slices"

	"github.com/periscope-referee/periscope/leagues/game"
	"github.com/periscope-referee/periscope/referee/internal/compare/botdata"
	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/stats"
)

// The two groups of games. Draws are in neither.
const (
	inWins   = 0
	inLosses = 1
)

// maxLogged bounds the bots' own numbers that are compared: the bot's, its enemy's and the game's.
const maxLogged = 3 * botdata.MaxKeysOverGames

// An Analysis adds up one bot's games. The zero value has none.
type Analysis struct {
	games [2]int
	// endings counts the losses, and firstHits the games of each group.
	endings    map[game.Cause]int
	firstHits  map[string][2]int
	quantities map[string]*quantity
	logged     int
}

// A quantity is one number in wins and in losses.
type quantity struct {
	// origin is the first value, and is taken off all of them, so that a large number with a small spread stays exact.
	origin float64
	stats.TwoGroups
}

// Add takes games that share their luck, as those on one map do. Games of different calls must be independent.
func (a *Analysis) Add(games ...facts.Game) {
	if a.quantities == nil {
		a.endings = map[game.Cause]int{}
		a.firstHits = map[string][2]int{}
		a.quantities = map[string]*quantity{}
	}
	cluster := make(map[*quantity][2]stats.Sample, len(a.quantities))
	for _, played := range games {
		switch {
		case played.Won():
			a.addGame(played, inWins, cluster)
		case played.Lost():
			a.endings[played.Result.Cause]++
			a.addGame(played, inLosses, cluster)
		}
	}
	for measured, samples := range cluster {
		measured.Add(samples)
	}
}

func (a *Analysis) addGame(played facts.Game, group int, cluster map[*quantity][2]stats.Sample) {
	a.games[group]++
	hits := a.firstHits[played.FirstHitter()]
	hits[group]++
	a.firstHits[played.FirstHitter()] = hits

	add := func(measured *quantity, value float64) {
		samples := cluster[measured]
		samples[group].Add(value - measured.origin)
		cluster[measured] = samples
	}
	unknown := map[string]float64{}
	for name, value := range played.Quantities() {
		if measured, isKnown := a.quantities[name]; isKnown {
			add(measured, value)
		} else {
			unknown[name] = value
		}
	}
	// In sorted order, so that chance does not decide which names still fit.
	for _, name := range slices.Sorted(maps.Keys(unknown)) {
		if facts.IsLogged(name) {
			if a.logged == maxLogged {
				continue
			}
			a.logged++
		}
		a.quantities[name] = &quantity{origin: unknown[name]}
		add(a.quantities[name], unknown[name])
	}
}
