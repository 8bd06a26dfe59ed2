// Package arena keeps every version of a contestant's bot, plays the games that tell most about their order, and
// reports on them.
//
// It is a ladder's store and board under another policy: there is one league with no boss, and nobody is promoted.
package arena

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/periscope-referee/periscope/referee/internal/compare/facts"
	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/referee/internal/contest/store"
	"github.com/periscope-referee/periscope/referee/internal/games"
	"github.com/periscope-referee/periscope/referee/internal/run/bot"
	"github.com/periscope-referee/periscope/referee/internal/run/players"
)

// policy says when a bot has played enough. It settles sooner if no other bot is near.
func policy() board.Policy {
	return board.Policy{PlacementGames: 40, Margin: 25, MaxGames: 4000}
}

// An Arena is an open folder. Goroutines may share it, and other processes may have it open too.
type Arena struct {
	*store.Arena
}

// Open fails if no bot has been added in the folder. The arena must be closed.
func Open(ctx context.Context, dir string) (*Arena, error) {
	opened, err := store.OpenArena(ctx, dir)
	if errors.Is(err, store.ErrNoArena) {
		return nil, fmt.Errorf("%w; `referee arena add NAME BOT` starts one, and --dir names another folder", err)
	}
	if err != nil {
		return nil, err
	}
	return &Arena{Arena: opened}, nil
}

func (a *Arena) observer() facts.Observer { return games.Observer(a.League.Rules.Game) }

// botOf returns the BOT that stands for one of the arena's.
func (a *Arena) botOf(name string) string { return players.InArena(a.Dir, name) }

// Command spells out a command that the user may want next.
func (a *Arena) Command(words string) string {
	if a.Dir != store.DefaultArena {
		words += " --dir " + bot.Quote(a.Dir)
	}
	return "`referee arena " + words + "`"
}

// A roster is the arena's bots at one moment.
type roster struct {
	// active are those that are not removed, from the oldest to the newest. indexes finds one by its ID.
	active  []store.ArenaBot
	indexes map[int64]int
	removed map[int64]bool
}

func (a *Arena) roster(ctx context.Context) (roster, error) {
	bots, err := a.Bots(ctx)
	if err != nil {
		return roster{}, err
	}
	return newRoster(bots), nil
}

func newRoster(bots []store.ArenaBot) roster {
	found := roster{indexes: map[int64]int{}, removed: map[int64]bool{}}
	for _, each := range bots {
		if each.IsRemoved {
			found.removed[each.ID] = true
			continue
		}
		found.indexes[each.ID] = len(found.active)
		found.active = append(found.active, each)
	}
	return found
}

func (r roster) has(version int64) bool {
	_, isActive := r.indexes[version]
	return isActive
}

func (r roster) hasBoth(versions [2]int64) bool { return r.has(versions[0]) && r.has(versions[1]) }

// bot is for a version that the roster has.
func (r roster) bot(version int64) store.ArenaBot { return r.active[r.indexes[version]] }

func (r roster) names() []string {
	var names []string
	for _, each := range r.active {
		names = append(names, each.Name)
	}
	return names
}

// seatOn tells a board who plays. The absent versions are rated, and are not paired.
func (r roster) seatOn(pairing *board.Board, league int64, absent ...int64) {
	var present []board.Player
	for _, each := range r.active {
		if !slices.Contains(absent, each.ID) {
			present = append(present, board.Player{Entrant: each.EntrantID, Name: each.Name, Version: each.ID, Number: 1})
		}
	}
	pairing.SetRoster(present, nil)
	pairing.Withdraw(league, r.removed)
}

// newBoard returns one that knows the games so far, and no players.
func newBoard(league int64, matchups []board.Totals, random *rand.Rand) *board.Board {
	pairing := board.New(policy(), []board.League{{ID: league, BossVersion: board.NoBoss}}, random)
	for _, totals := range matchups {
		pairing.AddTotals(league, totals)
	}
	return pairing
}
