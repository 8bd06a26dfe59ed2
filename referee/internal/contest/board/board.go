// Package board turns results into ratings and standings, and decides who is promoted and who plays next. It serves
// ladders and arenas.
//
// It does no I/O and has no clock. Its caller tells it who plays and what the results were, and acts on its answers.
// What is rated is a version, which is one bot of one entrant.
package board

import (
	"math/rand/v2"
	"slices"
	"time"
)

// A Board holds every result, added up. It is for one goroutine.
type Board struct {
	// LastResult is the ID of the result that was added last.
	LastResult int64

	policy  Policy
	leagues []League
	random  *rand.Rand

	players      []Player
	finals       []Final
	competitions map[competitionKey]*competition

	// picks counts the pairs that have been chosen. lastPicked has, for each version, what that count was when a pair
	// was last chosen for its sake.
	picks      int64
	lastPicked map[int64]int64
	// waitCredit is the cost of the games that were chosen by urgency, less what the longest waiting got in return.
	waitCredit time.Duration
	// paces are by version.
	paces map[int64]pace
}

// New returns a board with no players or results. The leagues go from the lowest to the highest.
func New(policy Policy, leagues []League, random *rand.Rand) *Board {
	return &Board{
		policy:       policy,
		leagues:      leagues,
		random:       random,
		competitions: map[competitionKey]*competition{},
		lastPicked:   map[int64]int64{},
		paces:        map[int64]pace{},
	}
}

// SetRoster says who plays where, and which finals there have been.
func (b *Board) SetRoster(players []Player, finals []Final) {
	b.players = players
	b.finals = finals
	for _, final := range finals {
		for _, group := range final.Groups {
			b.competition(group.League, final.ID).setWithdrawn(group.withdrawnVersions())
		}
	}
}

// Add counts a result. A final's games count in their league's running competition too.
func (b *Board) Add(result Result) {
	b.LastResult = result.ID
	for seat, version := range result.Versions {
		b.paces[version] = b.paces[version].plusGame(time.Duration(result.ThinkingMS[seat]) * time.Millisecond)
	}
	b.competition(result.League, NoFinal).add(result)
	if result.Final != NoFinal {
		b.competition(result.League, result.Final).add(result)
	}
}

// AddTotals counts at once all the games that two versions have played in a league, outside any final.
func (b *Board) AddTotals(league int64, totals Totals) {
	for side, version := range totals.Versions {
		sofar := b.paces[version]
		thinking := time.Duration(totals.ThinkingMS[side]) * time.Millisecond
		b.paces[version] = pace{games: sofar.games + totals.Games, thinking: sofar.thinking + thinking}
	}
	b.competition(league, NoFinal).addTotals(totals)
}

// Refit brings the ratings of every competition up to date with its results.
func (b *Board) Refit() {
	for _, league := range b.leagues {
		b.competition(league.ID, NoFinal).fit(league.BossVersion)
	}
	for _, final := range b.finals {
		for _, group := range final.Groups {
			b.competition(group.League, final.ID).fit(group.Finalists[bossIndex].Version)
		}
	}
}

// competition returns a league's group in a final, or with NoFinal its running competition. A new one starts empty.
func (b *Board) competition(league, final int64) *competition {
	key := competitionKey{league: league, final: final}
	found, exists := b.competitions[key]
	if !exists {
		found = newCompetition()
		b.competitions[key] = found
	}
	return found
}

// isTop reports whether the league at an index is the highest.
func (b *Board) isTop(level int) bool {
	return level == len(b.leagues)-1
}

// levelOf returns the index of a player's league.
func levelOf(leagues []League, player Player) int {
	level := slices.IndexFunc(leagues, func(league League) bool { return league.Name == player.League })
	if level < 0 {
		// The player has never moved up, or is in a league that is no longer configured.
		return 0
	}
	return level
}

// playersByLeague returns one list of players for each league.
func playersByLeague(leagues []League, players []Player) [][]Player {
	byLeague := make([][]Player, len(leagues))
	for _, player := range players {
		level := levelOf(leagues, player)
		byLeague[level] = append(byLeague[level], player)
	}
	return byLeague
}
