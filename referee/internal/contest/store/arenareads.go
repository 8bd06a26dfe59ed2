package store

import (
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/periscope-referee/periscope/referee/internal/contest/board"
	"github.com/periscope-referee/periscope/replays"
)

// Matchups returns the sums of all games, those of removed bots too. In each, the first version has the smaller ID.
func (a *Arena) Matchups(ctx context.Context) ([]board.Totals, error) {
	rows := rowType[board.Totals]{
		name: "the sums of the games",
		selection: `
			SELECT version0, version1, wins + draws + losses, wins, draws, losses, faults0, faults1, thinking0, thinking1
			FROM matchups`,
		fields: func(t *board.Totals) []any {
			return []any{
				&t.Versions[0], &t.Versions[1], &t.Games, &t.Wins, &t.Draws, &t.Losses,
				&t.Faults[0], &t.Faults[1], &t.ThinkingMS[0], &t.ThinkingMS[1],
			}
		},
	}
	return rows.all(ctx, a.store.reads, "")
}

// An OwnNumber adds up what a version has logged under one name.
type OwnNumber struct {
	Version  int64
	Name     string
	Games    int
	Total    float64
	Smallest float64
	Largest  float64
}

func (n OwnNumber) plus(value float64) OwnNumber {
	if n.Games == 0 {
		n.Smallest = value
		n.Largest = value
	}
	n.Games++
	n.Total += value
	n.Smallest = min(n.Smallest, value)
	n.Largest = max(n.Largest, value)
	return n
}

// OwnNumbers returns those of all bots.
func (a *Arena) OwnNumbers(ctx context.Context) ([]OwnNumber, error) {
	rows := rowType[OwnNumber]{
		name:      "the bots' own numbers",
		selection: "SELECT version_id, name, games, total, smallest, largest FROM own_numbers",
		fields: func(n *OwnNumber) []any {
			return []any{&n.Version, &n.Name, &n.Games, &n.Total, &n.Smallest, &n.Largest}
		},
	}
	return rows.all(ctx, a.store.reads, "")
}

// OwedGames returns the pairs of which only one game is stored. The versions are by seat in the missing one.
func (a *Arena) OwedGames(ctx context.Context) ([]board.Pair, error) {
	rows := rowType[board.Pair]{
		name:      "the unfinished pairs",
		selection: "SELECT version0, version1, seed FROM owed_games",
		fields:    func(p *board.Pair) []any { return []any{&p.Versions[0], &p.Versions[1], &p.Seed} },
	}
	return rows.all(ctx, a.store.reads, "")
}

// GameFacts is one game as filters read it.
type GameFacts struct {
	ID       int64
	Versions [2]int64
	Seed     int64
	JSON     []byte
}

// Facts yields the games a page at a time, the newest first. With an entrant's ID, it yields only that entrant's. An
// error is the last that it yields.
func (a *Arena) Facts(ctx context.Context, entrant int64) iter.Seq2[[]GameFacts, error] {
	const pageSize = 2000
	rows := rowType[GameFacts]{
		name:      "the games",
		selection: "SELECT m.id, m.version0, m.version1, m.seed, f.data FROM matches m JOIN facts f ON f.id = m.id",
		fields:    func(g *GameFacts) []any { return []any{&g.ID, &g.Versions[0], &g.Versions[1], &g.Seed, &g.JSON} },
	}
	clauses := "WHERE m.id < $1 ORDER BY m.id DESC LIMIT $2"
	if entrant != 0 {
		clauses = "WHERE m.id IN (" + MatchFilter{Entrant: entrant}.pageOfIDs(olderPage) + ") ORDER BY m.id DESC LIMIT $2"
	}
	return func(yield func([]GameFacts, error) bool) {
		before := int64(math.MaxInt64)
		for {
			page, err := rows.all(ctx, a.store.reads, clauses, before, pageSize)
			if !yield(page, err) || len(page) < pageSize {
				return
			}
			before = page[len(page)-1].ID
		}
	}
}

// Replay rebuilds a game from its record. It names the bots as they are called now, and gives as their commands what
// botOf makes of those names.
func (a *Arena) Replay(ctx context.Context, id int64, botOf func(name string) string) (*replays.Replay, error) {
	match, err := a.store.Match(ctx, id)
	if err != nil {
		return nil, fmt.Errorf("game %d: %w", id, err)
	}
	replay, err := a.store.Replay(ctx, match, [2]bool{true, true})
	if err != nil {
		return nil, err
	}
	for i, seat := range match.Seats {
		replay.Players[i] = replays.Player{Name: seat.Entrant, Command: botOf(seat.Entrant)}
	}
	return replay, nil
}
